#pragma once

#include "core/map/triangulation.h"

namespace hitscope {

// Zero-length, overlapping and crossing linedefs, and sectors whose sides do not close.
std::vector<MapProblem> findLineProblems(const Map& map, const Triangulation& triangulation);

} // namespace hitscope
