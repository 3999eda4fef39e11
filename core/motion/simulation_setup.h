#pragma once

#include "core/mesh/mesh_query.h"
#include "core/motion/stated_options.h"

namespace hitscope {

// Where a simulation's box-triangle contacts come from.
enum class ContactSource : std::uint8_t { ThirteenAxes, FourAxes, AlwaysClipTriangle, AlwaysClipBox, SeamsOff, Ode };

struct BodyState {
    PosedBox box;
    Vec3 velocity = Vec3::Zero();
    Vec3 spin = Vec3::Zero(); // Radians a second, about world axes.

    bool operator==(const BodyState&) const = default;
};

// Everything that the next frame depends on.
struct Frame {
    int index = 0;
    std::vector<BodyState> bodies;

    bool operator==(const Frame&) const = default;
};

// The box that collides. A flat one is given a little thickness, without which it would have no side to be on.
PosedBox solidOf(const PosedBox& box);

struct SimulationSetup {
    Surface surface;
    Frame start;
    StatedOptions options;
    bool handleSeams = true;
    ContactSource source = ContactSource::ThirteenAxes;
    Vec3 gravity = Vec3::Zero();
    double timeStep = 0;
    double friction = 0;

    // The query that makes this body's contacts, unless the source is ODE.
    [[nodiscard]] MeshQuery queryFor(const BodyState& body) const;
    // Whether boxes are kept from passing through the surface. That takes all 13 axes, with nothing imposed on them.
    [[nodiscard]] bool stopsTunneling() const;
    bool operator==(const SimulationSetup&) const = default;
};

} // namespace hitscope
