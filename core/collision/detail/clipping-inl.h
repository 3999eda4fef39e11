#include "core/collision/detail/axis_search-inl.h"

// Clipping, after Sutherland and Hodgman: a convex polygon is cut by one plane after another.
HWY_BEFORE_NAMESPACE();
namespace hitscope::detail::HWY_NAMESPACE {

struct Corner {
    Local position;
    Features features;
};

using Polygon = FixedList<Corner, maxPolygonSize>;

struct ClipPlane {
    ClipPlaneKind kind;
    Features feature; // What a corner that is made on this plane lies on.
    Local normal;     // Points to the side that is cut away. Its length scales the next two.
    double offset;
    double slack; // A corner that is this far outside still stays, so that an exact touch survives rounding.

    [[nodiscard]] double heightOf(const Local& point) const { return dot(normal, point) - offset; }
};

// A plane of the box, where a height takes only one coordinate.
struct BoxPlane : ClipPlane {
    int axis;
    double side; // 1 or -1.

    [[nodiscard]] double heightOf(const Local& point) const { return side * point[axis] - offset; }
};

// Corners that follow one another around a polygon. They may wrap past its last corner to its first.
struct Run {
    int first;
    int end; // Just past the last.

    // `outside` has a bit for each of `count` corners, and some are set. The run is of those that are not.
    static Run inside(unsigned outside, int count) {
        // Go round twice: on to a corner that is outside, then to the next that is inside, then to the next that is
        // not.
        const unsigned twoLaps = outside | outside << count;
        const int lost = std::countr_zero(twoLaps);
        const int first = lost + std::countr_one(twoLaps >> lost);
        return first == 2 * count ? Run{0, 0} : Run{first, first + std::countr_zero(twoLaps >> first)};
    }
};

class Clipper {
public:
    Clipper() {} // NOLINT(modernize-use-equals-default): that would zero both polygons
    Clipper(const Clipper&) = delete;
    Clipper& operator=(const Clipper&) = delete;

    void add(const Local& position, Features features) { now_->add({position, features}); }
    void addTriangle(const std::array<Local, 3>& vertices) {
        for (int i = 0; i < 3; ++i) {
            add(vertices[i], Features::triangleVertex(i));
        }
    }
    [[nodiscard]] const Polygon& polygon() const { return *now_; }

    template <class Plane, class Observer>
    void clip(const Plane& plane, Observer& observer) {
        const Polygon& before = *now_;
        Heights heights;
        unsigned outside = 0; // A bit for each corner.
        for (std::size_t i = 0; i < before.size(); ++i) {
            heights[i] = plane.heightOf(before[i].position);
            outside |= static_cast<unsigned>(heights[i] > plane.slack) << i;
            observer.cornerJudged(before[i].position, heights[i], heights[i] <= plane.slack);
        }
        if (outside != 0) {
            std::swap(now_, spare_);
            now_->clear();
            keepInside(before, heights, outside, plane.feature, observer);
        }
        observer.clipped(plane, before, *now_);
    }

private:
    using Heights = std::array<double, maxPolygonSize>;

    // What stays of a convex polygon is one run of corners, with a new corner at each end, where a side crosses the
    // plane.
    template <class Observer>
    void keepInside(const Polygon& before, const Heights& heights, unsigned outside, Features plane,
                    Observer& observer) {
        const int count = static_cast<int>(before.size());
        const auto [first, end] = Run::inside(outside, count);
        if (first == end) {
            return;
        }
        const auto at = [count](int i) { return i < count ? i : i - count; };
        const auto addCrossing = [&](int kept, int cut) {
            // A corner that stays only by the slack is its own crossing.
            if (heights[kept] < 0) {
                const Corner &from = before[kept], &to = before[cut];
                const double fraction = heights[kept] / (heights[kept] - heights[cut]);
                const Local crossing = from.position + (to.position - from.position) * fraction;
                add(crossing, (from.features & to.features) | plane);
                observer.cornerMade(crossing);
            }
        };
        addCrossing(at(first), at(first - 1));
        for (int i = first; i < end; ++i) {
            add(before[at(i)].position, before[at(i)].features);
        }
        addCrossing(at(end - 1), at(end));
    }

    std::array<Polygon, 2> polygons_; // Each cut reads one and writes the other.
    Polygon* now_ = polygons_.data();
    Polygon* spare_ = now_ + 1;
};

struct BoxFace {
    int axis;
    bool positive;

    // The face that leads when the box goes against `push`.
    static BoxFace mostOpposedTo(const Local& push) {
        const int axis = laneOfGreatest(push.abs());
        return {axis, push[axis] < 0};
    }

    [[nodiscard]] double side() const { return std::array{-1.0, 1.0}[static_cast<std::size_t>(positive)]; }
    [[nodiscard]] Local outward() const { return unitAlong(axis) * side(); }
    [[nodiscard]] Features feature() const { return Features::boxFace(axis, positive); }
    [[nodiscard]] BoxPlane plane(ClipPlaneKind kind, const Local& half, double slack) const {
        return {{kind, feature(), outward(), half[axis], slack}, axis, side()};
    }
};

template <class Observer>
void clipToWholeBox(Clipper& clipper, const Local& half, double slack, Observer& observer) {
    for (const bool positive : {true, false}) {
        for (int axis = 0; axis < 3; ++axis) {
            clipper.clip(BoxFace{axis, positive}.plane(ClipPlaneKind::BoxSide, half, slack), observer);
        }
    }
}

} // namespace hitscope::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
