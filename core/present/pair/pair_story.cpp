#include "core/present/pair/pair_story.h"

#include "core/base/overloaded.h"
#include "core/present/common/words.h"
#include "core/present/pair/diagnosis_words.h"
#include "core/present/surface/surface_story.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hitscope {
namespace {

std::string pairSentence(const AxisStep& step, const PairAnalysis& pair) {
    const std::string axis = capitalized(numberedAxisName(step.shadows.axis));
    const auto [own, leaders] = distinctNumbers(std::max(0.0, step.shadows.overlap),
                                                step.leader == Axis::None ? 0 : std::max(0.0, step.leaderOverlap));
    const int leader = numberOf(step.leader);
    const EdgeBias bias = pair.query.options.edgeBias;
    const std::string overlap =
        std::abs(step.shadows.overlap) <= pair.trace.touchTolerance ? "0" : shortNumber(step.shadows.overlap);
    switch (step.outcome) {
    case AxisOutcome::Disabled: return axis + " is switched off, so it is not tested.";
    case AxisOutcome::ZeroLength:
        return fmt::format("{} has zero length, as {}, so it is skipped.", axis,
                           step.shadows.axis == Axis::TriangleNormal
                               ? "the triangle has no area"
                               : "that edge is parallel to that box axis or is only a point");
    case AxisOutcome::Separates:
        return fmt::format(
            "{} leaves a gap of {} between the shadows. One gap proves that the shapes are apart, so the test stops.",
            axis, shortNumber(-step.shadows.overlap));
    case AxisOutcome::TakesLead:
        return step.leader == Axis::None
                   ? fmt::format("{} overlaps by {}. It is the first, so it leads.", axis, overlap)
                   : fmt::format("{} overlaps by {}, less than axis {}'s {}, so it takes the lead.", axis,
                                 overlap == "0" ? overlap : own, leader, leaders);
    case AxisOutcome::Loses:
        return fmt::format("{} overlaps by {}, more than axis {}'s {}, so axis {} keeps the lead.", axis, own, leader,
                           leaders, leader);
    case AxisOutcome::Ties:
        return fmt::format("{} overlaps by {}, the same as axis {}. A tie goes to the lower number.", axis, overlap,
                           leader);
    case AxisOutcome::HeldBackByBias: break;
    }
    return fmt::format(
        "{} overlaps by {}, less than axis {}'s {}, but the edge bias counts it as {}, so it does not take the lead.",
        axis, own, leader, leaders, shortNumber(bias.scoreOf(step.shadows.axis, step.shadows.overlap)));
}

std::string pairSentence(const MethodStep& step, const PairAnalysis& /*pair*/) {
    std::string opening = fmt::format("No axis separates, and axis {} wins.", numberOf(step.axis));
    if (step.reason == WinReason::Forced) {
        opening = fmt::format("No axis separates, and axis {} is forced to win.", numberOf(step.axis));
    }
    if (step.reason == WinReason::Policy) {
        opening = "No axis separates. This older method always pushes along the triangle's normal.";
    }
    const std::string face = boxFacesName(step.boxFace);
    switch (step.method) {
    case ContactMethod::ClipBox:
        return fmt::format("{} The box's face {}, which faces the triangle most, is clipped to the triangle.", opening,
                           face);
    case ContactMethod::ClipTriangle:
        return face.empty() ? opening + " The triangle is clipped to all six faces of the box."
                            : fmt::format("{} It is a box axis, so the triangle is clipped to the box's face {}.",
                                          opening, face);
    case ContactMethod::ClosestEdges: break;
    }
    return opening + " It is an edge axis, so the contact is where the two edges come closest.";
}

std::string pairSentence(const ClipStep& step, const PairAnalysis& /*pair*/) {
    const std::string plane =
        std::array{"box's side " + boxFacesName(step.feature), "box's face " + boxFacesName(step.feature),
                   "plane through the triangle's " + featuresName(step.feature), std::string("triangle's own plane"),
                   "cap on this thin triangle's " + featuresName(step.feature)}[static_cast<std::size_t>(step.kind)];
    if (step.before.empty()) {
        return fmt::format("Nothing is left for the {} to clip.", plane);
    }
    if (step.cut.empty()) {
        return fmt::format("The {} cuts nothing: {} inside.", plane,
                           counted(step.kept.size(), "point") + (step.kept.size() == 1 ? " is" : " are"));
    }
    return fmt::format("The {} keeps {}, cuts {} and makes {}. The furthest was {} outside it.", plane,
                       counted(step.kept.size(), "point"), step.cut.size(), step.made.size(),
                       shortNumber(std::ranges::max(step.heights)));
}

double scaleOf(const PairAnalysis& pair) {
    return pair.query.box.halfExtents.maxCoeff();
}

std::string pairSentence(const EdgeStep& step, const PairAnalysis& pair) {
    const Contact& closest = step.closest;
    return fmt::format("The triangle's edge {} and the box's edge {} come closest at {} and {}, which are {} apart.",
                       triangleEdgeOf(pair.result.axis), boxFacesName(closest.features),
                       pointText(closest.onTriangle, scaleOf(pair)), pointText(closest.onBox, scaleOf(pair)),
                       shortNumber((closest.onTriangle - closest.onBox).norm()));
}

std::string pairSentence(const WitnessStep& step, const PairAnalysis& pair) {
    return fmt::format("That missed the deepest point, as it can after a tie or when the winner is not the shortest "
                       "way out. It is taken from where the triangle meets the box: {}.",
                       pointText(step.contact.onTriangle, scaleOf(pair)));
}

std::string pairSentence(const ContactStep& step, const PairAnalysis& pair) {
    const std::string contact =
        fmt::format("{}, at {} and {} deep,", capitalized(featuresName(step.contact.features)),
                    pointText(step.contact.onBox, scaleOf(pair)), shortNumber(step.contact.depth));
    switch (step.fate) {
    case ContactFate::Kept: return contact + " becomes a contact.";
    case ContactFate::Merged: return contact + " coincides with another point, and is merged into it.";
    case ContactFate::OverCap: break;
    }
    return fmt::format("{} is dropped: the cap of {} keeps the deepest and the most widely spread.", contact,
                       pair.query.options.maxContacts);
}

std::string pairSentence(const PairVerdictStep& /*step*/, const PairAnalysis& pair) {
    const PairResult& result = pair.result;
    if (!result.hit()) {
        return fmt::format("Separated: along axis {} ({}) there is a gap of {}.", numberOf(result.axis),
                           axisName(result.axis), shortNumber(-result.depth));
    }
    if (result.axis == Axis::None) {
        return "No axis was tested, so none could separate the shapes or push the box.";
    }
    if (result.contacts.empty()) {
        return fmt::format("Every tested axis overlaps, the least by {}, yet there is no contact.",
                           shortNumber(result.depth));
    }
    if (result.depth == 0) {
        return fmt::format("Touching: along axis {} the shadows just meet. {}, with the normal {}.",
                           numberOf(result.axis), counted(result.contacts.size(), "contact"), pointText(result.normal));
    }
    return fmt::format("{}: moving the box {} along {} frees it. {}.",
                       result.verdict == Verdict::Touching ? "Touching" : "Overlapping", shortNumber(result.depth),
                       pointText(result.normal), counted(result.contacts.size(), "contact"));
}

// Where the options have cost the exact answer, says what that is.
std::string costOfOptions(const PairAnalysis& pair) {
    const PairResult& result = pair.result;
    const PairResult exact = collide({pair.query.box, pair.query.triangle, {}});
    if (!result.hit() || pair.query.options == PairOptions{}) {
        return {};
    }
    if (!exact.hit()) {
        return fmt::format("A false hit: axis {}, which is not tested, separates them by {}.", numberOf(exact.axis),
                           shortNumber(-exact.depth));
    }
    if (result.contacts.empty()) {
        return "The shapes do meet, but this method makes no contact.";
    }
    const double slack = 8 * pair.trace.touchTolerance;
    if (result.depth > exact.depth + slack) {
        return fmt::format("Not the shortest way out: axis {} needs only {}.", numberOf(exact.axis),
                           shortNumber(exact.depth));
    }
    const double deepest = std::ranges::max(result.contacts, {}, &Contact::depth).depth;
    return deepest < result.depth - slack
               ? fmt::format("The deepest point is lost: no contact is deeper than {}.", shortNumber(deepest))
               : "";
}

std::string floatCaution(const Closeness& closeness) {
    const PairResult& rounded = closeness.inFloat;
    if (closeness.floatChangesVerdict) {
        return fmt::format(
            "Too close for float: with the input rounded, the verdict is {}.",
            std::array{"separated", "touching", "overlapping"}[static_cast<std::size_t>(rounded.verdict)]);
    }
    return closeness.floatChangesAxis
               ? fmt::format("Too close for float: with the input rounded, axis {} wins.", numberOf(rounded.axis))
               : "";
}

Headline pairHeadline(const BodyScene& scene, const BodyAnalysis& analysis, const PairAnalysis& pair) {
    const PairResult& result = pair.result;
    const std::string axis = fmt::format("Axis {}", numberOf(result.axis));
    Headline headline{"Separated by " + shortNumber(-result.depth),
                      fmt::format("{} shows the gap: {}.", axis, axisName(result.axis)), Role::Good};
    if (result.hit()) {
        headline = {result.verdict == Verdict::Touching ? "Touching" : "Overlapping by " + shortNumber(result.depth),
                    result.axis == Axis::None ? "No axis is tested."
                                              : fmt::format("{} wins: {}.", axis, axisName(result.axis)),
                    roleOf(result.axis)};
        if (const Closeness& closeness = pair.closeness;
            closeness.runnerUp != Axis::None && closeness.lead >= -pair.trace.tieTolerance) {
            headline.detail += closeness.lead <= pair.trace.tieTolerance
                                   ? fmt::format(" It ties with axis {}.", numberOf(closeness.runnerUp))
                                   : fmt::format(" The next best direction, axis {}, needs {} more.",
                                                 numberOf(closeness.runnerUp), shortNumber(closeness.lead, 3));
        }
    }
    std::vector<std::string> cautions{costOfOptions(pair), floatCaution(pair.closeness)};
    if (!analysis.comparisons.empty() && analysis.comparisons[0].run.engine == nullptr &&
        !analysis.comparisons[0].diagnosis.agrees) {
        cautions.insert(cautions.begin(),
                        "Your answer differs. " +
                            diagnosisMessage(analysis.comparisons[0].diagnosis, analysis.comparisons[0].run.answer));
    }
    if (const SeamStep* seam = analysis.seam(pair.triangle);
        seam != nullptr && seam->outcome != SeamOutcome::Kept && degreesBetween(seam->normal, seam->normalBefore) > 1) {
        cautions.push_back(seamSentence(*seam, scene));
    }
    std::erase(cautions, "");
    headline.caution = fmt::format("{}", fmt::join(cautions, " "));
    return headline;
}

} // namespace

Story pairStory(const BodyScene& scene, const BodyAnalysis& analysis) {
    const PairAnalysis& pair = analysis.pair.value();
    Story story{pairHeadline(scene, analysis, pair), {}, [&pair](std::size_t index) {
                    return std::visit([&](const auto& step) { return pairSentence(step, pair); },
                                      pair.trace.steps[index]);
                }};
    using enum StepPhase;
    constexpr std::array phaseOfAlternative{Axis, Method, Clip, Edges, Witness, Contact, Verdict};
    static_assert(phaseOfAlternative.size() == std::variant_size_v<PairStep>);
    for (const PairStep& step : pair.trace.steps) {
        const StepPhase phase = phaseOfAlternative[step.index()];
        story.keys.push_back(story.nextKey(phase, phase == Axis ? 1 : 0));
    }
    return story;
}

} // namespace hitscope
