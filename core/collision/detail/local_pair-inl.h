#include "core/collision/detail/box_frame-inl.h"
#include "core/collision/pair_query.h"
#include "core/collision/pair_result.h"

#include <algorithm>
#include <limits>

HWY_BEFORE_NAMESPACE();
namespace hitscope::detail::HWY_NAMESPACE {

inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr double epsilon = std::numeric_limits<double>::epsilon();
// Of the pair's size: what our own arithmetic can be off by. Without it, rounding would break ties at random.
inline constexpr double noiseRatio = 16 * epsilon;
// Of the distance from the origin: what typing a coordinate can be off by. Without it, a far touch would be a miss.
inline constexpr double placementRatio = 2 * epsilon;
// Of the smaller shape: contacts closer than this would give a solver two copies of one constraint.
inline constexpr double mergeRatio = 1e-7;
// Height over length, squared. Under it a plain cross product loses the normal, and edge planes lose the tips.
inline constexpr double sliverRatioSquared = 1e-6;

struct LocalTriangle {
    std::array<Local, 3> vertices;

    const Local& operator[](std::size_t index) const { return vertices[index]; }
    [[nodiscard]] Local edge(int index) const { return vertices[nextOfThree(index)] - vertices[index]; }
    [[nodiscard]] int longestEdge() const {
        return std::ranges::max({0, 1, 2}, {}, [&](int index) { return edge(index).squared(); });
    }
};

// Crossing the long edge with the height keeps the normal square to that edge however thin the triangle is.
inline Local sliverFront(const LocalTriangle& triangle, double noise) {
    const Local along = triangle.edge(triangle.longestEdge());
    if (along.squared() <= noise * noise) {
        return Local::zero();
    }
    const Local next = triangle.edge(nextOfThree(triangle.longestEdge()));
    const Local height = next - along * (next.dot(along) / along.squared());
    return height.squared() <= noise * noise ? Local::zero() : along.cross(height);
}

// The pair in the box's own frame, where the box is an AABB about the origin and crossing with a box axis is a shuffle.
struct LocalPair {
    Local half;
    LocalTriangle triangle;
    Local front; // Along the triangle's normal, at any length. Zero when it has collapsed.
    double frontSquared;
    double spanSquared;
    double noise;
    double touch;
    bool sliver;

    void place(const Box& box, const Triangle& inWorld) {
        half = halfExtentsOf(box);
        const IntoBox intoBox(box, centerOf(box));
        const Local a = intoBox(inWorld[0]);
        const Local b = intoBox(inWorld[1]);
        const Local c = intoBox(inWorld[2]);
        triangle = {{a, b, c}};
        noise = noiseRatio * lanes::greatest(lanes::max(lanes::max(a.abs(), b.abs()), c.abs()) + half).lane(0);
        touch = noise + placementRatio * intoBox.farness();
        front = (b - a).cross(c - b);
        frontSquared = front.squared();
        spanSquared = ((b - a) * (b - a) + (c - b) * (c - b)).sum().lane(0);
        // A triangle under the second limit could have a height under the noise without being thin.
        sliver = frontSquared <= sliverRatioSquared * spanSquared * spanSquared ||
                 sliverRatioSquared * spanSquared <= noise * noise;
        if (sliver) [[unlikely]] {
            front = sliverFront({{a, b, c}}, noise);
            frontSquared = front.squared();
        }
    }

    // How far a contact may be from where its depth and the normal put it.
    [[nodiscard]] double contactTolerance() const { return 8 * touch; }
    // No less than mergeDistance, and quicker.
    [[nodiscard]] double mergeDistanceBound() const { return noise * (mergeRatio / noiseRatio) + 8 * touch; }
    [[nodiscard]] double mergeDistance() const {
        return mergeRatio * std::min(std::max({half.x(), half.y(), half.z()}), std::sqrt(spanSquared)) + 4 * touch;
    }
};

} // namespace hitscope::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
