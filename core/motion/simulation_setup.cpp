#include "core/motion/simulation_setup.h"

namespace hitscope {

PosedBox solidOf(const PosedBox& box) {
    constexpr double thinnestRatio = 1e-3;
    constexpr double halfOfAPoint = 1e-4;
    const double size = box.halfExtents.maxCoeff();
    return {box.center, box.halfExtents.cwiseMax(size > 0 ? thinnestRatio * size : halfOfAPoint), box.rotation};
}

bool SimulationSetup::stopsTunneling() const {
    const PairOptions& stated = options.others;
    return (source == ContactSource::ThirteenAxes || source == ContactSource::SeamsOff) &&
           stated.tested() == PairOptions().tested() && !stated.imposesAnAxis();
}

MeshQuery SimulationSetup::queryFor(const BodyState& body) const {
    MeshQuery query{solidOf(body.box).box(), options.forSimulation(body.box.halfExtents),
                    handleSeams && source != ContactSource::SeamsOff, quickWorkLimit};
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
