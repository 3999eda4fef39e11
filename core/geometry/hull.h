#pragma once

#include "core/geometry/vector.h"

#include <span>
#include <vector>

namespace hitscope {

// Keeps its lists from one hull to the next.
class HullFinder {
public:
    // The indexes of the convex hull's corners, counterclockwise, until the next call. A point within `tolerance` of a
    // side is no corner.
    std::span<const std::size_t> cornersOf(std::span<const Vec2> points, double tolerance);

private:
    std::vector<std::size_t> order_;
    std::vector<std::size_t> hull_;
};

} // namespace hitscope
