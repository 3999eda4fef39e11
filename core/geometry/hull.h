#pragma once

#include "core/geometry/vector.h"

#include <span>
#include <vector>

namespace hitscope {

// The indexes of the convex hull's corners, counterclockwise. A point within `tolerance` of a side is no corner.
// They stay valid until the next call.
class HullFinder {
public:
    std::span<const std::size_t> cornersOf(std::span<const Vec2> points, double tolerance);

private:
    std::vector<std::size_t> order_;
    std::vector<std::size_t> hull_;
};

} // namespace hitscope
