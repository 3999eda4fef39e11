#pragma once

#include "tests/support/dice.h"

#include <map>
#include <string>
#include <vector>

namespace hitscope::test {

// Awkward surfaces, by name. Each has its interesting part within a unit of the origin, and is open to the sky.
const std::map<std::string, std::vector<Triangle>>& grounds();

// The half extents of a cube, a plank, a tile and a rod.
inline const std::array<Vec3, 4> boxShapes{Vec3(0.5, 0.5, 0.5), Vec3(1, 0.3, 0.1), Vec3(0.4, 0.3, 0.02),
                                           Vec3(0.8, 0.04, 0.04)};

// Level, turned about the vertical, nearly level, or any way up.
Quat anyAttitude(Dice& dice);

// The same triangles somewhere else, each wound either way.
std::vector<Triangle> shuffledAt(std::vector<Triangle> triangles, const Vec3& place, Dice& dice);

} // namespace hitscope::test
