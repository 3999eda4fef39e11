#pragma once

#include "core/mesh/neighborhood.h"

namespace hitscope {

struct WayOut {
    enum class Outcome : std::uint8_t { Found, NoneInReach, TooMuchWork };

    Outcome outcome;
    Vec3 move = Vec3::Zero();
    FixedList<TriangleExit, 3> supports = {}; // The exits that the move only just takes: what the freed box rests on.

    [[nodiscard]] bool found() const { return outcome == Outcome::Found; }
};

// The shortest move, no longer than `reach`, after which the box overlaps no triangle. Each move that is tried goes
// into `trace`, if there is one.
WayOut findWayOut(Neighborhood& around, double reach, std::size_t workLimit, MeshTrace* trace);

} // namespace hitscope
