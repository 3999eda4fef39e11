#pragma once

#include "core/geometry/vector.h"

#include <span>
#include <vector>

namespace hitscope {

// The indexes of the convex hull's corners, counterclockwise. A point within `tolerance` of a side is no corner.
std::vector<std::size_t> convexHull(std::span<const Vec2> points, double tolerance);

} // namespace hitscope
