#pragma once

#include "core/motion/simulation_setup.h"

namespace hitscope {

// ODE's solver, fed with our contacts. A frame is a pure function of the one before, so runs repeat exactly and any
// kept frame can restart one. Safe to share between threads.
class Simulator {
public:
    // Throws InputError in a build without ODE.
    explicit Simulator(SimulationSetup setup);
    ~Simulator();
    Simulator(const Simulator&) = delete;
    Simulator& operator=(const Simulator&) = delete;

    [[nodiscard]] const SimulationSetup& setup() const { return setup_; }
    // Against the surface, from the setup's source.
    [[nodiscard]] MeshResult contactsOf(const BodyState& body) const;
    // Throws InputError if the motion leaves the range of numbers.
    [[nodiscard]] Frame next(const Frame& frame) const;

private:
    class World;

    // Without the work of telling which of ODE's are ghosts.
    [[nodiscard]] MeshResult sourceContacts(const BodyState& body) const;

    SimulationSetup setup_;
    std::unique_ptr<World> world_;
};

} // namespace hitscope
