#pragma once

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

// Three numbers that stay in registers. Eigen keeps a Vector3d as a pair and a single, and in this inner loop loading
// the pair after storing the singles stalls the processor.
struct Local {
    double x, y, z;

    static Local of(const Vec3& vector) { return {vector.x(), vector.y(), vector.z()}; }
    
    [[nodiscard]] Vec3 vector() const { return {x, y, z}; }

    double operator[](int axis) const { return this->*members[axis]; }
    double& operator[](int axis) { return this->*members[axis]; }
    Local operator+(const Local& b) const { return {x + b.x, y + b.y, z + b.z}; }
    Local operator-(const Local& b) const { return {x - b.x, y - b.y, z - b.z}; }
    Local operator*(double factor) const { return {x * factor, y * factor, z * factor}; }
    Local operator/(double divisor) const { return {x / divisor, y / divisor, z / divisor}; }

    [[nodiscard]] double dot(const Local& b) const { return x * b.x + y * b.y + z * b.z; }
    [[nodiscard]] Local cross(const Local& b) const { return {y * b.z - z * b.y, z * b.x - x * b.z, x * b.y - y * b.x}; }
    [[nodiscard]] double squared() const { return dot(*this); }
    [[nodiscard]] Local abs() const { return {std::abs(x), std::abs(y), std::abs(z)}; }
    [[nodiscard]] double largest() const { return std::max(std::max(x, y), z); }

private:
    static constexpr std::array<double Local::*, 3> members{&Local::x, &Local::y, &Local::z};
};

inline Local intoBox(const Box& box, const Local& v) { return {Local::of(box.axes.col(0)).dot(v), Local::of(box.axes.col(1)).dot(v), Local::of(box.axes.col(2)).dot(v)}; }
inline Local outOfBox(const Box& box, const Local& v) { return Local::of(box.axes.col(0)) * v.x + Local::of(box.axes.col(1)) * v.y + Local::of(box.axes.col(2)) * v.z; }
inline Vec3 worldPoint(const Box& box, const Local& point) { return (Local::of(box.center) + outOfBox(box, point)).vector(); }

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
        const Local center = Local::of(box.center);
        const Local a = intoBox(box, Local::of(triangle[0]) - center);
        const Local b = intoBox(box, Local::of(triangle[1]) - center);
        const Local c = intoBox(box, Local::of(triangle[2]) - center);
        vertices = {a, b, c};
        noise = noiseRatio * (std::max(std::max(a.abs().largest(), b.abs().largest()), c.abs().largest()) + half.largest());
        touch = noise + placementRatio * center.abs().largest();
        front = (b - a).cross(c - b);
        spanSquared = (b - a).squared() + (c - b).squared();
        sliver = front.squared() <= sliverRatioSquared * spanSquared * spanSquared || spanSquared <= sliverSpanSquared();
        if (sliver) [[unlikely]] { front = sliverFront(); }
    }

    [[nodiscard]] Local edge(int index) const { return vertices[index == 2 ? 0 : index + 1] - vertices[index]; }
    [[nodiscard]] double mergeDistance() const { return mergeRatio * std::min(half.largest(), std::sqrt(spanSquared)) + 4 * touch; }

    [[nodiscard]] int longestEdge() const {
        return std::ranges::max({0, 1, 2}, {}, [&](int index) { return edge(index).squared(); });
    }

private:
    // A triangle this small could have a height under the noise without being thin.
    [[nodiscard]] double sliverSpanSquared() const { return noise * noise / sliverRatioSquared; }

    // Crossing the long edge with the height keeps the normal square to that edge however thin the triangle is.
    [[nodiscard]] Local sliverFront() const {
        const Local along = edge(longestEdge());
        if (along.squared() <= noise * noise) return {};
        const Local next = edge((longestEdge() + 1) % 3);
        const Local height = next - along * (next.dot(along) / along.squared());
        return height.squared() <= noise * noise ? Local{} : along.cross(height);
    }
};

} // namespace hitscope::detail
