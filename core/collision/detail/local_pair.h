#pragma once

#include "core/collision/detail/local.h"
#include "core/collision/pair_query.h"
#include "core/collision/pair_result.h"

#include <algorithm>
#include <limits>

namespace hitscope::detail {

inline constexpr double epsilon = std::numeric_limits<double>::epsilon();
// Of the pair's size: what our own arithmetic can be off by. Without it, rounding would break ties at random.
inline constexpr double noiseRatio = 16 * epsilon;
// Of the distance from the origin: what typing a coordinate can be off by. Without it, a far touch would be a miss.
inline constexpr double placementRatio = 2 * epsilon;
// Of the smaller shape: contacts closer than this would give a solver two copies of one constraint.
inline constexpr double mergeRatio = 1e-7;
// Height over length, squared. Under it a plain cross product loses the normal, and edge planes lose the tips.
inline constexpr double sliverRatioSquared = 1e-6;

// Turns from the world's axes to the box's.
class IntoBox {
public:
    explicit IntoBox(const Mat3& axes)
        : x_(axes(0, 0), axes(0, 1), axes(0, 2)), y_(axes(1, 0), axes(1, 1), axes(1, 2)),
          z_(axes(2, 0), axes(2, 1), axes(2, 2)) {}

    Local operator()(const Vec3& point, const Vec3& origin) const {
        return x_ * (point.x() - origin.x()) + y_ * (point.y() - origin.y()) + z_ * (point.z() - origin.z());
    }

private:
    Local x_, y_, z_;
};

inline Local outOfBox(const Box& box, const Local& v) {
    const Mat3& axes = box.axes;
    const auto part = [&](int k, double length) { return Local(axes(0, k), axes(1, k), axes(2, k)) * length; };
    return part(0, v.x()) + part(1, v.y()) + part(2, v.z());
}

inline Local placed(const Box& box, const Local& point) {
    return Local::of(box.center) + outOfBox(box, point);
}
inline Vec3 worldPoint(const Box& box, const Local& point) {
    return placed(box, point).vector();
}

// The pair in the box's own frame, where the box is an AABB about the origin and crossing with a box axis is a shuffle.
struct LocalPair {
    Local half;
    std::array<Local, 3> vertices;
    Local front; // Along the triangle's normal, at any length. Zero when it has collapsed.
    double spanSquared;
    double noise;
    double touch;
    bool sliver;

    LocalPair(const Box& box, const Triangle& triangle) : half(Local::of(box.halfExtents)) {
        // Subtract first: far from the origin, a small gap would not survive the rotation.
        const IntoBox intoBox(box.axes);
        const Local a = vertices[0] = intoBox(triangle[0], box.center);
        const Local b = vertices[1] = intoBox(triangle[1], box.center);
        const Local c = vertices[2] = intoBox(triangle[2], box.center);
        noise = noiseRatio * (a.abs().max(b.abs()).max(c.abs()) + half).largest();
        touch = noise + placementRatio * std::max(std::max(std::abs(box.center.x()), std::abs(box.center.y())),
                                                  std::abs(box.center.z()));
        front = (b - a).cross(c - b);
        spanSquared = ((b - a) * (b - a) + (c - b) * (c - b)).sum();
        sliver =
            front.squared() <= sliverRatioSquared * spanSquared * spanSquared || spanSquared <= sliverSpanSquared();
        if (sliver) [[unlikely]] {
            front = sliverFront();
        }
    }

    [[nodiscard]] Local edge(int index) const { return vertices[index == 2 ? 0 : index + 1] - vertices[index]; }
    [[nodiscard]] double beyondNoise(double depth) const { return depth > noise ? depth : 0; }
    [[nodiscard]] double mergeDistance() const {
        return mergeRatio * std::min(half.largest(), std::sqrt(spanSquared)) + 4 * touch;
    }

    [[nodiscard]] int longestEdge() const {
        return std::ranges::max({0, 1, 2}, {}, [&](int index) { return edge(index).squared(); });
    }

private:
    // A triangle this small could have a height under the noise without being thin.
    [[nodiscard]] double sliverSpanSquared() const { return noise * noise * (1 / sliverRatioSquared); }

    // Crossing the long edge with the height keeps the normal square to that edge however thin the triangle is.
    [[nodiscard, gnu::noinline]] Local sliverFront() const {
        const Local along = edge(longestEdge());
        if (along.squared() <= noise * noise) {
            return Local::zero();
        }
        const Local next = edge((longestEdge() + 1) % 3);
        const Local height = next - along * (next.dot(along) / along.squared());
        return height.squared() <= noise * noise ? Local::zero() : along.cross(height);
    }
};

} // namespace hitscope::detail
