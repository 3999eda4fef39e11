#include "core/motion/path.h"

namespace hitscope {
namespace {

constexpr int evenSamples = 400;
constexpr std::size_t maxJumps = 200;
constexpr double bisectionWidth = 1e-9;
// Changes this close together, such as a contact count passing through 3 on its way from 1 to 4, are one event.
constexpr double sameEventWidth = 1e-5;
// No even step turns the box this far, so a normal that does has jumped.
constexpr double jumpDegrees = 2;

bool differ(const PathSample& a, const PathSample& b) {
    return a.hit != b.hit || (a.hit && (a.axis != b.axis || a.contacts != b.contacts ||
                                        degreesBetween(a.normal, b.normal) > jumpDegrees));
}

PathJump bisect(PathJump span, const std::function<PathSample(double)>& sampleAt) {
    while (span.after.fraction - span.before.fraction > bisectionWidth) {
        const PathSample middle = sampleAt((span.before.fraction + span.after.fraction) / 2);
        (differ(span.before, middle) ? span.after : span.before) = middle;
    }
    return span;
}

} // namespace

PosedBox alongPath(const PosedBox& start, const Pose& end, double fraction) {
    if (fraction <= 0) {
        return start;
    }
    if (fraction >= 1) {
        return {end.center, start.halfExtents, end.rotation};
    }
    const Quat rotation = start.rotation == end.rotation
                              ? start.rotation
                              : start.rotation.normalized().slerp(fraction, end.rotation.normalized());
    return {start.center + fraction * (end.center - start.center), start.halfExtents, rotation};
}

PathSurvey surveyPath(const std::function<PathSample(double)>& sampleAt) {
    PathSurvey survey{{sampleAt(0)}, {}};
    std::size_t bisections = 0;
    for (int i = 1; i <= evenSamples; ++i) {
        const PathSample next = sampleAt(static_cast<double>(i) / evenSamples);
        while (differ(survey.samples.back(), next)) {
            survey.complete = survey.jumps.size() < maxJumps && ++bisections < 4 * maxJumps;
            if (!survey.complete) {
                break;
            }
            const PathJump jump = bisect({survey.samples.back(), next}, sampleAt);
            survey.samples.insert(survey.samples.end(), {jump.before, jump.after});
            if (!survey.jumps.empty() && jump.after.fraction - survey.jumps.back().after.fraction < sameEventWidth) {
                survey.jumps.back().after = jump.after;
            } else {
                survey.jumps.push_back(jump);
            }
            if (!differ(survey.jumps.back().before, survey.jumps.back().after)) {
                survey.jumps.pop_back();
            }
        }
        survey.samples.push_back(next);
    }
    return survey;
}

} // namespace hitscope
