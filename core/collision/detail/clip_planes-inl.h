#include "core/collision/detail/axis_choice-inl.h"

// The two sets of planes that a polygon is clipped by. Each numbers its planes from 0, holds a point against all of
// them at once, and names the stages in which they are applied, with a bit for each plane.
HWY_BEFORE_NAMESPACE();
namespace hitscope::detail::HWY_NAMESPACE {

// How far outside each plane a point is, times the length of that plane's normal.
using Excesses = std::array<double, 8>;

inline Quad between(const Quad& from, const Quad& to, const Quad& fraction) {
    return from + (to - from) * fraction;
}

struct ClipPlane {
    ClipPlaneKind kind;
    Local normal; // Points to the side that is cut away.
    double offset;
};

// The faces +X, +Y, +Z, -X, -Y and -Z.
class BoxPlanes {
public:
    // A point that is `slack` outside still stays, so that an exact touch survives rounding.
    BoxPlanes(const Local& half, double slack) : half_(half), slack_(Quad::all(slack)) {}
    // One face first, then its four sides.
    BoxPlanes(const LocalPair& pair, int axis, bool positive)
        : half_(pair.half), slack_(lanes::max(Quad::all(pair.noise), unitAlong(axis) * pair.touch)),
          face_(axis + 3 * static_cast<unsigned>(!positive)), stages_{1U << face_, all & ~(0b1001U << axis)} {}

    [[nodiscard]] unsigned face() const { return face_; }
    [[nodiscard]] const std::array<unsigned, 2>& stages() const { return stages_; }

    // Returns a bit for each plane that would cut the point away.
    unsigned measure(const Local& point, Excesses& excesses) const {
        const Quad over = point - half_;
        const Quad under = -half_ - point;
        over.store(excesses.data());
        under.store(&excesses[4]);
        return (lanes::less(slack_, over) >> 1U) | (lanes::less(slack_, under) << 2U);
    }
    unsigned measureCrossing(const Local& point, const Excesses&, const Excesses&, const Quad&,
                             Excesses& excesses) const {
        return measure(point, excesses);
    }
    static double excess(const Excesses& excesses, unsigned plane) { return excesses[0x765321U >> 4 * plane & 7U]; }

    static Local outward(unsigned plane) {
        alignas(32) static constexpr std::array<std::array<double, 4>, 6> normals{
            {{0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}, {0, -1, 0, 0}, {0, 0, -1, 0}, {0, 0, 0, -1}}};
        return Quad::load(normals[plane].data());
    }
    static Features feature(unsigned plane) {
        static constexpr std::array faces{Features::boxFace(0, true),  Features::boxFace(1, true),
                                          Features::boxFace(2, true),  Features::boxFace(0, false),
                                          Features::boxFace(1, false), Features::boxFace(2, false)};
        return faces[plane];
    }
    // Without the rounding that left a crossing beside its plane.
    [[nodiscard]] Local exactlyOn(unsigned plane, const Local& point) const {
        return lanes::ifLess(Quad::zero(), outward(plane).abs(), half_ * outward(plane), point);
    }
    [[nodiscard]] ClipPlane describe(unsigned plane) const {
        return {plane == face_ ? ClipPlaneKind::BoxFace : ClipPlaneKind::BoxSide, outward(plane),
                half_.dot(outward(plane).abs())};
    }

private:
    static constexpr unsigned all = 0b111'111;

    Local half_;
    Quad slack_;
    unsigned face_ = ~0U;
    std::array<unsigned, 2> stages_{0, all};
};

// The triangle's plane, then one through each edge. A sliver's edge planes are so nearly parallel that they would let
// points pass far beyond its tips, so it gets two more to cap them.
template <bool Capped>
class PrismPlanes {
public:
    PrismPlanes(const LocalPair& pair, const Projection& normal) {
        const LocalTriangle& triangle = pair.triangle;
        const auto side = [&](int i) { return triangle.edge(i).cross(pair.front); };
        Row& row = rows_[0] =
            Row::through(FourVectors::of(normal.direction, side(0), side(1), side(2)),
                         FourVectors::of(triangle[0], triangle[0], triangle[1], triangle[2]), pair.noise);
        row.offsets = row.offsets.withSpareOf(Quad::all(normal.high));
        row.slacks = row.slacks.withSpareOf(Quad::all(pair.touch));
        if constexpr (Capped) {
            longestEdge_ = triangle.longestEdge();
            const Local along = triangle.edge(longestEdge_);
            const Local none = Local::zero();
            rows_[1] = Row::through(
                FourVectors::of(-along, along, none, none),
                FourVectors::of(triangle[longestEdge_], triangle[nextOfThree(longestEdge_)], none, none), pair.noise);
        }
    }

    static constexpr std::array<unsigned, 1> stages() { return {Capped ? 0b111'111U : 0b1111U}; }

    unsigned measure(const Local& point, Excesses& excesses) const {
        return record(excesses, [&](std::size_t i) { return rows_[i].normals.dot(point) - rows_[i].offsets; });
    }
    // From those of its edge's ends, which need not wait for the point itself.
    unsigned measureCrossing(const Local&, const Excesses& from, const Excesses& to, const Quad& fraction,
                             Excesses& excesses) const {
        return record(excesses, [&](std::size_t i) {
            return between(Quad::load(&from[4 * i]), Quad::load(&to[4 * i]), fraction);
        });
    }
    static double excess(const Excesses& excesses, unsigned plane) { return excesses[plane]; }

    [[nodiscard]] Features feature(unsigned plane) const {
        static constexpr std::array<Features, 4> sides{
            {{}, Features::triangleEdge(0), Features::triangleEdge(1), Features::triangleEdge(2)}};
        return Capped && plane >= 4 ? Features::triangleVertex(nextOfThree(longestEdge_, plane - 4)) : sides[plane];
    }
    static Local exactlyOn(unsigned, const Local& point) { return point; }
    [[nodiscard]] ClipPlane describe(unsigned plane) const {
        const auto& [normals, offsets, slacks] = rows_[plane / 4];
        const unsigned lane = plane % 4;
        const ClipPlaneKind kind = plane < 4 ? ClipPlaneKind::TriangleEdge : ClipPlaneKind::SliverEnd;
        return {plane == 0 ? ClipPlaneKind::TrianglePlane : kind,
                {normals.x.lane(lane), normals.y.lane(lane), normals.z.lane(lane)},
                offsets.lane(lane)};
    }

private:
    struct Row {
        FourVectors normals;
        Quad offsets;
        Quad slacks;

        static Row through(const FourVectors& normals, const FourVectors& points, double slack) {
            return {normals, normals.dot(points), (normals.x.abs() + normals.y.abs() + normals.z.abs()) * slack};
        }
    };

    unsigned record(Excesses& excesses, const auto& ofRow) const {
        unsigned outside = 0;
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            const Quad excess = ofRow(i);
            excess.store(&excesses[4 * i]);
            outside |= lanes::less(rows_[i].slacks, excess) << 4 * i;
        }
        return outside;
    }

    std::array<Row, Capped ? 2 : 1> rows_;
    int longestEdge_ = 0;
};

} // namespace hitscope::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
