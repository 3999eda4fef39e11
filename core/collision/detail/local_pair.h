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

// The pair in the box's own frame, where the box is an AABB about the origin and crossing with a box axis is a shuffle.
struct LocalPair {
    Vec3 half;
    std::array<Vec3, 3> vertices;
    std::array<Vec3, 3> edges;
    Vec3 low, high; // The triangle's bounds.
    Vec3 front;     // The triangle's unit normal, or zero when it has collapsed.
    int longestEdge = 0;
    bool sliver = false;
    bool collapsed = false;
    double noise;
    double touch;

    LocalPair(const Box& box, const Triangle& triangle) : half(box.halfExtents) {
        // toLocal subtracts first: far from the origin, a small gap would not survive the rotation.
        for (int i = 0; i < 3; ++i) {
            vertices[i] = box.toLocal(triangle[i]);
        }
        edges = {vertices[1] - vertices[0], vertices[2] - vertices[1], vertices[0] - vertices[2]};
        low = vertices[0].cwiseMin(vertices[1]).cwiseMin(vertices[2]);
        high = vertices[0].cwiseMax(vertices[1]).cwiseMax(vertices[2]);
        noise = noiseRatio * (high.cwiseMax(-low) + half).maxCoeff();
        touch = noise + placementRatio * box.center.cwiseAbs().maxCoeff();
        findFront();
    }

    [[nodiscard]] double mergeDistance() const {
        return mergeRatio * std::min(half.maxCoeff(), (high - low).maxCoeff()) + 4 * touch;
    }

private:
    void findFront() {
        front = edges[0].cross(edges[1]);
        const double extentSquared = (high - low).squaredNorm();
        sliver = front.squaredNorm() <= sliverRatioSquared * extentSquared * extentSquared;
        if (sliver) {
            findSliverFront();
        } else {
            front /= front.norm();
        }
    }

    // Crossing the long edge with the height keeps the normal square to that edge however thin the triangle is.
    void findSliverFront() {
        const auto shorter = [](const Vec3& a, const Vec3& b) { return a.squaredNorm() < b.squaredNorm(); };
        longestEdge = static_cast<int>(std::ranges::max_element(edges, shorter) - edges.begin());
        const Vec3 along = edges[longestEdge].normalized();
        const Vec3& next = edges[(longestEdge + 1) % 3];
        const Vec3 height = next - next.dot(along) * along;
        collapsed = height.norm() <= noise;
        front = collapsed ? Vec3::Zero() : along.cross(height).normalized();
    }
};

} // namespace hitscope::detail
