#include "core/motion/stated_options.h"

namespace hitscope {
namespace {

PairOptions withDefaults(const StatedOptions& stated, EdgeBias bias, int maxContacts) {
    PairOptions options = stated.others;
    options.edgeBias = {stated.edgeBias.value_or(bias.factor), stated.edgeSlack.value_or(bias.slack)};
    options.maxContacts = stated.maxContacts.value_or(maxContacts);
    return options;
}

} // namespace

StatedOptions StatedOptions::of(const PairOptions& options) {
    StatedOptions stated{options, options.edgeBias.factor, options.edgeBias.slack, options.maxContacts};
    stated.others.edgeBias = {};
    stated.others.maxContacts = 0;
    return stated;
}

PairOptions StatedOptions::forPose() const {
    return withDefaults(*this, {}, 0);
}

PairOptions StatedOptions::forSimulation(const Vec3& halfExtents) const {
    // With no bias, a box that rests nearly flat gets an edge axis, and so one contact, about half the time.
    constexpr double biasFactor = 1.05;
    constexpr double biasSlackRatio = 2e-3;
    constexpr int solverContacts = 4;
    // The two are one setting: a scene that states the bias alone has no slack, and the reverse.
    const bool biasStated = edgeBias || edgeSlack;
    return withDefaults(*this, biasStated ? EdgeBias{} : EdgeBias{biasFactor, biasSlackRatio * halfExtents.maxCoeff()},
                        solverContacts);
}

} // namespace hitscope
