#pragma once

#include "core/geometry/vector.h"

#include <array>

namespace hitscope {

// The front is the side from which the vertices run counterclockwise.
struct Triangle {
    std::array<Vec3, 3> vertices;

    Vec3& operator[](int index) { return vertices[index]; }
    const Vec3& operator[](int index) const { return vertices[index]; }
    bool operator==(const Triangle&) const = default;

    [[nodiscard]] Vec3 edge(int index) const { return vertices[(index + 1) % 3] - vertices[index]; }
    [[nodiscard]] Vec3 centroid() const { return (vertices[0] + vertices[1] + vertices[2]) / 3; }
    // Unit length toward the front, or zero when the triangle has no area.
    [[nodiscard]] Vec3 normal() const { return edge(0).cross(edge(1)).normalized(); }
    [[nodiscard]] Triangle flipped() const { return {{vertices[0], vertices[2], vertices[1]}}; }
    // Where its shadow on `direction` ends, measured from `origin`.
    [[nodiscard]] double reachAlong(const Vec3& direction, const Vec3& origin) const {
        const auto shadowOf = [&](int i) { return direction.dot(vertices[i] - origin); };
        return std::max(std::max(shadowOf(0), shadowOf(1)), shadowOf(2));
    }
    [[nodiscard]] bool isWithin(double distance, const Vec3& point) const;
    [[nodiscard]] Bounds3 bounds() const { return Bounds3(vertices[0]).extend(vertices[1]).extend(vertices[2]); }
};

} // namespace hitscope
