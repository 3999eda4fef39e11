#include "core/motion/simulation_setup.h"

namespace hitscope {

MeshQuery SimulationSetup::queryFor(const BodyState& body) const {
    // With no bias, a box that rests nearly flat gets an edge axis, and so one contact, about half the time.
    constexpr double biasFactor = 1.05;
    constexpr double biasSlackRatio = 2e-3;
    constexpr int solverContacts = 4;
    MeshQuery query{body.box.box(), options, handleSeams && source != ContactSource::SeamsOff, body.cameFrom};
    if (options.edgeBias == EdgeBias{}) {
        query.options.edgeBias = {biasFactor, biasSlackRatio * body.box.halfExtents.maxCoeff()};
    }
    if (options.maxContacts == 0) {
        query.options.maxContacts = solverContacts;
    }
    if (source == ContactSource::FourAxes) {
        query.options.axes = AxisChoice::FourFaces;
    }
    if (source == ContactSource::AlwaysClipTriangle) {
        query.options.policy = ContactPolicy::AlwaysClipTriangle;
    }
    if (source == ContactSource::AlwaysClipBox) {
        query.options.policy = ContactPolicy::AlwaysClipBox;
    }
    return query;
}

} // namespace hitscope
