#pragma once

#include "core/motion/simulation_setup.h"

// A solver sees only poses, so a fast or thin box can be on one side of a triangle in one frame, and on the other side
// in the next. A sweep sees what lies between.
namespace hitscope {

// Takes back the part of a step that would carry the box into or through the surface. Its skin may sink in, where
// contacts will find it, but its core stops at the first touch. So the short way out is always back to the side that it
// came from.
void stopAtSurface(const SimulationSetup& setup, const BodyState& before, BodyState& after);

// The triangle that the box passed through in a step, if it did.
std::optional<TriangleId> triangleCrossed(const Surface& surface, const PosedBox& from, const PosedBox& to);

} // namespace hitscope
