#pragma once

#include "core/motion/simulation_setup.h"

// A solver sees only poses, so a fast or thin box can be on one side of a triangle in one frame, and on the other side
// in the next. A sweep sees what lies between.
namespace hitscope {

// How much of a step the box may take, from 0 to 1. Its skin may sink into the surface, where contacts will find it,
// but its core stops at the first touch. So the short way out is always back to the side that it came from.
double safeShareOfStep(const SimulationSetup& setup, const PosedBox& from, const PosedBox& to);

// The triangle that the box passed through in a step, if it did.
std::optional<TriangleId> triangleCrossed(const Surface& surface, const PosedBox& from, const PosedBox& to);

} // namespace hitscope
