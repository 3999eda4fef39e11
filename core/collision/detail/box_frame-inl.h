#include "core/collision/detail/quad-inl.h"
#include "core/geometry/box.h"

HWY_BEFORE_NAMESPACE();
namespace hitscope::detail::HWY_NAMESPACE {

// A point or a direction in world space. Its spare lane is the last, so that it is loaded and stored as it is.
struct World {
    Quad parts;

    void storeIn(Vec3& target) const {
        std::memcpy(target.data(), parts.data(), 2 * sizeof(double));
        target.z() = parts.lane(2);
    }
    [[nodiscard]] Vec3 vector() const { return {parts.lane(0), parts.lane(1), parts.lane(2)}; }
    World operator+(const World& b) const { return {parts + b.parts}; }
    World operator*(double factor) const { return {parts * factor}; }
};

// A box is 15 numbers: its center, its half extents and the columns of its axes. Four at a time is the quick way to
// load.
template <std::size_t First>
Quad fourOf(const Box& box) {
    static_assert(sizeof(Box) == 15 * sizeof(double) && First + 4 <= 15);
    return Quad::load(reinterpret_cast<const double*>(&box) + First);
}

inline World centerOf(const Box& box) {
    return {fourOf<0>(box)};
}
inline Local halfExtentsOf(const Box& box) {
    return fourOf<2>(box).withoutSpare();
}

// From the world's axes to the box's.
class IntoBox {
public:
    IntoBox(const Box& box, const World& origin)
        : rows_{row<0>(box), row<1>(box), row<2>(box)},
          origin_{origin.parts.spread<0>(), origin.parts.spread<1>(), origin.parts.spread<2>()} {}

    // The origin's greatest coordinate, without its sign.
    [[nodiscard]] double farness() const {
        return lanes::max(lanes::max(origin_.x.abs(), origin_.y.abs()), origin_.z.abs()).lane(0);
    }

    // It subtracts first: far from the origin, a small gap would not survive the rotation.
    Local operator()(const Vec3& point) const {
        return rows_.dot(FourVectors{Quad::all(point.x()) - origin_.x, Quad::all(point.y()) - origin_.y,
                                     Quad::all(point.z()) - origin_.z});
    }

private:
    template <std::size_t Row>
    static Local row(const Box& box) {
        const Quad xy = Quad::mix<0, 1, 6, 3>(fourOf<5 + Row>(box), fourOf<7 + Row>(box));
        return Quad::mix<0, 1, 2, 7>(xy, fourOf<9 + Row>(box)).withoutSpare();
    }
    FourVectors rows_;
    FourVectors origin_;
};

class OutOfBox {
public:
    explicit OutOfBox(const Box& box)
        : columns_{fourOf<6>(box), fourOf<9>(box), fourOf<11>(box).shuffled<1, 2, 3, 3>()}, center_(centerOf(box)) {}

    [[nodiscard]] World direction(const Local& local) const { return {columns_.dot(local)}; }
    [[nodiscard]] const World& center() const { return center_; }
    [[nodiscard]] Vec3 point(const Local& local) const { return (center_ + direction(local)).vector(); }

private:
    FourVectors columns_;
    World center_;
};

} // namespace hitscope::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
