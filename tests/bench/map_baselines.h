#pragma once

#include "core/map/level.h"

#include <memory>
#include <span>

namespace hitscope::test {

// Counts the positions at which a player who stands on the floor is allowed, things aside.
using AllowedCounter = std::function<std::size_t(std::span<const Point2>)>;

// As the game does it: a descent of the WAD's own BSP, then a walk of 128-unit blocks, in fixed point.
AllowedCounter blockmapBaseline(const Map& map, std::string_view wad);
// Boost.Geometry's packed R-trees, one of linedefs and one of our triangles.
AllowedCounter rtreeBaseline(const Level& level);

} // namespace hitscope::test
