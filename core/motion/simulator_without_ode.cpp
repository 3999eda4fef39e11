#include "core/base/input_error.h"
#include "core/motion/simulator.h"

namespace hitscope {
namespace {

[[noreturn]] void refuseWithoutOde() {
    throw InputError("this build has no ODE, which simulation needs");
}

} // namespace

class Simulator::World {};

Simulator::Simulator(SimulationSetup setup) : setup_(std::move(setup)) {
    refuseWithoutOde();
}
Simulator::~Simulator() = default;
MeshResult Simulator::contactsOf(const BodyState& /*body*/) const {
    refuseWithoutOde();
}
Frame Simulator::next(const Frame& /*frame*/) const {
    refuseWithoutOde();
}

} // namespace hitscope
