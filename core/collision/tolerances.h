#pragma once

#include "core/geometry/box.h"
#include "core/geometry/triangle.h"

#include <limits>

namespace hitscope {

// Of a pair's size: what our own arithmetic can be off by. Without it, rounding would break ties at random.
inline constexpr double noiseRatio = 16 * std::numeric_limits<double>::epsilon();
// Of the distance from the origin: what typing a coordinate can be off by. Without it, a far touch would be a miss.
inline constexpr double placementRatio = 2 * std::numeric_limits<double>::epsilon();

// For code that works in world space: what a length between these two shapes can be off by.
inline double roundingOf(const Box& box, const Triangle& triangle) {
    const auto reach = [&](int i) { return (triangle[i] - box.center).lpNorm<1>(); };
    return noiseRatio * (std::max({reach(0), reach(1), reach(2)}) + box.halfExtents.maxCoeff()) +
           placementRatio * box.center.lpNorm<1>();
}

} // namespace hitscope
