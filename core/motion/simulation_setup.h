#pragma once

#include "core/mesh/mesh_query.h"

namespace hitscope {

// Where a simulation's box-triangle contacts come from.
enum class ContactSource : std::uint8_t { ThirteenAxes, FourAxes, AlwaysClipTriangle, AlwaysClipBox, SeamsOff, Ode };

struct BodyState {
    PosedBox box;
    Vec3 velocity = Vec3::Zero();
    Vec3 spin = Vec3::Zero(); // Radians a second, about world axes.
    Vec3 cameFrom;            // The last center, pushed out of whatever it was in.

    bool operator==(const BodyState&) const = default;
};

// Everything that the next frame depends on.
struct Frame {
    int index = 0;
    std::vector<BodyState> bodies;

    bool operator==(const Frame&) const = default;
};

struct SimulationSetup {
    Surface surface;
    Frame start;
    PairOptions options; // The scene's. Edge bias and contact cap get simulation defaults if it leaves them unset.
    bool handleSeams = true;
    ContactSource source = ContactSource::ThirteenAxes;
    Vec3 gravity = Vec3::Zero();
    double timeStep = 0;
    double friction = 0;

    // The query that makes this body's contacts, unless the source is ODE.
    [[nodiscard]] MeshQuery queryFor(const BodyState& body) const;
    bool operator==(const SimulationSetup&) const = default;
};

} // namespace hitscope
