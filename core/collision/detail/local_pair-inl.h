#include "core/collision/detail/axis_column-inl.h"
#include "core/collision/pair_query.h"
#include "core/collision/pair_trace.h"
#include "core/collision/tolerances.h"

#include <algorithm>
#include <span>
#include <utility>

// All of the work is done in box space, where the box's center is the origin and its axes are X, Y and Z.
HWY_BEFORE_NAMESPACE();
namespace hitscope::detail::HWY_NAMESPACE {

inline constexpr double infinity = std::numeric_limits<double>::infinity();
// Of the smaller shape: contacts closer than this would give a solver two copies of one constraint.
inline constexpr double mergeRatio = 1e-7;
// Height over length, squared. Under it a plain cross product loses the normal, and edge planes lose the tips.
inline constexpr double sliverRatioSquared = 1e-6;

class BoxSpace {
public:
    explicit BoxSpace(const Box& box) : box_(box) {}

    [[nodiscard]] Local half() const { return lanesOf(box_.halfExtents); }
    // How far the box is from the world's origin.
    [[nodiscard]] double farness() const { return greatest(lanesOf(box_.center).abs()); }

    [[nodiscard]] Local localDirection(const Vec3& world) const {
        return row(0) * world.x() + row(1) * world.y() + row(2) * world.z();
    }
    // It subtracts first: far from the origin, a small gap would not survive the rotation.
    [[nodiscard]] Local localPoint(const Vec3& world) const {
        const auto offset = [&](int k) { return Lanes(world[k]) - box_.center[k]; };
        return row(0) * offset(0) + row(1) * offset(1) + row(2) * offset(2);
    }

    [[nodiscard]] Vec3 worldDirection(const Local& local) const { return vectorOf(turned(local)); }
    [[nodiscard]] Vec3 worldPoint(const Local& local) const { return vectorOf(lanesOf(box_.center) + turned(local)); }

private:
    static Lanes lanesOf(const Vec3& vector) { return {vector.x(), vector.y(), vector.z()}; }
    static Vec3 vectorOf(const Lanes& lanes) { return {lanes[0], lanes[1], lanes[2]}; }

    [[nodiscard]] Lanes row(int k) const { return {box_.axes(k, 0), box_.axes(k, 1), box_.axes(k, 2)}; }
    [[nodiscard]] Lanes column(int k) const { return {box_.axes(0, k), box_.axes(1, k), box_.axes(2, k)}; }
    [[nodiscard]] Lanes turned(const Local& local) const {
        return column(0) * local[0] + column(1) * local[1] + column(2) * local[2];
    }

    const Box& box_;
};

// A box and a triangle in box space, with the tolerances that suit their size.
struct LocalPair {
    Local half; // The box reaches from -half to half.
    std::array<Local, 3> vertices;
    Local front;  // Along the triangle's normal, at any length. Zero when the triangle has no area.
    double noise; // Lengths that differ by less than this are equal.
    double touch; // An overlap or a gap under this is a touch.
    bool sliver;  // The triangle is so thin that it needs extra care.

    LocalPair(const BoxSpace& space, const Triangle& triangle)
        : half(space.half()),
          vertices{space.localPoint(triangle[0]), space.localPoint(triangle[1]), space.localPoint(triangle[2])},
          front(cross(edge(0), edge(1))),
          noise(noiseRatio * greatest(max(max(vertices[0].abs(), vertices[1].abs()), vertices[2].abs()) + half)),
          touch(noise + placementRatio * space.farness()) {
        const double span = spanSquared();
        // A triangle under the second limit could have a height under the noise without being thin.
        sliver = dot(front, front) <= sliverRatioSquared * span * span || sliverRatioSquared * span <= noise * noise;
        if (sliver) [[unlikely]] {
            front = sliverFront();
        }
    }

    [[nodiscard]] Local edge(int index) const { return vertices[nextOfThree(index)] - vertices[index]; }
    [[nodiscard]] int longestEdge() const {
        return std::ranges::max({0, 1, 2}, {}, [&](int index) { return dot(edge(index), edge(index)); });
    }

    // A point that a cut has just put on a surface is off it by rounding. That is not reported as depth.
    [[nodiscard]] double beyondNoise(double depth) const { return ifBelow(noise, depth, depth, 0); }
    // How far a contact may be from where its depth and the normal put it.
    [[nodiscard]] double contactTolerance() const { return 8 * touch; }
    [[nodiscard]] double mergeDistance() const {
        return mergeRatio * std::min(greatest(half), std::sqrt(spanSquared())) + 4 * touch;
    }

private:
    [[nodiscard]] double spanSquared() const { return sum(edge(0) * edge(0) + edge(1) * edge(1)); }

    // Crossing the long edge with the height keeps the normal square to that edge however thin the triangle is.
    [[nodiscard]] Local sliverFront() const {
        const Local along = edge(longestEdge());
        if (dot(along, along) <= noise * noise) {
            return 0;
        }
        const Local next = edge(nextOfThree(longestEdge()));
        const Local height = next - along * (dot(next, along) / dot(along, along));
        return dot(height, height) <= noise * noise ? Local(0) : cross(along, height);
    }
};

} // namespace hitscope::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
