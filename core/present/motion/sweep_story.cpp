#include "core/present/motion/sweep_story.h"

#include "core/base/overloaded.h"
#include "core/present/common/words.h"

#include <fmt/format.h>

namespace hitscope {
namespace {

std::string advanceSentence(const AdvanceStep& step) {
    const auto [from, to] = distinctNumbers(100 * step.from, 100 * step.to);
    return fmt::format(
        "At {}%, {} has a gap of {}. Even with the box turning, that cannot close before {}%, so the box "
        "is moved on to there.",
        from, numberedAxisName(step.axis), shortNumber(step.gap), to);
}

// Follows the last advance that was kept.
std::string advancesLeftOut(const SweepTrace& trace, std::size_t index) {
    const bool isLast = !std::holds_alternative<AdvanceStep>(trace.steps[index + 1]);
    return isLast && trace.advances > index + 1
               ? fmt::format(" {} more like it, up to {}, are left out.", withCommas(trace.advances - index - 1),
                             percent(trace.time))
               : "";
}

// For a turning box, an exit is only the latest that it can be.
std::string partingOf(const SweepAxisStep& step) {
    if (step.meeting.high < 1) {
        return (step.spread > 0 ? "part by " : "part at ") + percent(step.meeting.high);
    }
    return step.spread > 0 ? "may stay together" : "stay together";
}

std::string entrySentence(const SweepAxisStep& step) {
    const std::string axis = numberedAxisName(step.shadows.axis);
    const std::string parting = partingOf(step);
    const std::string gap = shortNumber(-step.shadows.overlap);
    const std::string closing =
        fmt::format("{}{}", step.spread > 0 ? "at most " : "", shortNumber(step.spread - step.speed));
    const std::string entry =
        fmt::format("On {}, a gap of {} closes by {} over the whole path, so the shadows meet at {}{} and {}.", axis,
                    gap, closing, percent(step.meeting.low), step.spread > 0 ? " or later," : "", parting);
    switch (step.outcome) {
    case SweepOutcome::ZeroLength: return capitalized(axis) + " has zero length, so it is skipped.";
    case SweepOutcome::MeetsAlready: return fmt::format("On {}, the shadows already meet, and {}.", axis, parting);
    case SweepOutcome::EntersLast: return entry + " That is the latest entry so far.";
    case SweepOutcome::EntersEarlier: return fmt::format("{} Axis {} enters no sooner.", entry, numberOf(step.lastIn));
    case SweepOutcome::StaysApart:
        return fmt::format("On {}, a gap of {} {}. So the box never touches.", axis, gap,
                           std::isfinite(step.meeting.low)
                               ? "would not close before " + percent(step.meeting.low) + " of the path"
                               : "does not close");
    case SweepOutcome::NoCommonTime: break;
    }
    const auto [out, in] = distinctNumbers(100 * step.common.high, 100 * step.common.low);
    return fmt::format(
        "With {} added, axis {}'s shadows part at {}%, before axis {}'s meet at {}%. So the box passes by.", axis,
        numberOf(step.firstOut), out, numberOf(step.lastIn), in);
}

std::string impactSentence(const Impact& impact, const SweepAnalysis& sweep) {
    const std::string contact =
        fmt::format("The contact is at {}, with the normal {}.",
                    pointText(impact.point, sweep.path.start.halfExtents.maxCoeff()), pointText(impact.normal));
    if (impact.time == 0) {
        return "The shadows already meet on every axis, so the box starts in contact. " + contact;
    }
    return fmt::format("Axis {} enters last, at {}, and no axis has parted by then{}. {}", numberOf(impact.axis),
                       percent(impact.time),
                       sweep.pairTrace.advances > 0 ? ". After " + counted(sweep.pairTrace.advances, "advance") +
                                                          ", the gap is too small to matter"
                                                    : "",
                       contact);
}

std::string sweptSentence(const SweptTriangle& step, const BodyScene& scene) {
    const std::string name = scene.triangleName(step.triangle);
    if (!step.impact) {
        return fmt::format("The box does not touch {}{}.", name,
                           step.until < 1 ? " before " + percent(step.until) : "");
    }
    return fmt::format("The box touches {} at {}, when {} enters. {}", name, percent(step.impact->time),
                       numberedAxisName(step.impact->axis),
                       step.earliest ? "That is the first touch so far." : "That is no sooner than the one before.");
}

Headline sweepHeadline(const BodyScene& scene, const SweepAnalysis& sweep) {
    if (!sweep.impact) {
        return {"No touch on this path",
                sweep.triangle ? "The shadows never meet on all 13 axes at once." : "The box passes every triangle by.",
                Role::Good};
    }
    const MeshImpact& impact = *sweep.impact;
    const std::string triangle = scene.triangleName(impact.triangle);
    if (impact.time == 0) {
        return {"In contact from the start",
                fmt::format("The box already meets {}, which pushes along {}.", triangle, pointText(impact.normal)),
                Role::Contact};
    }
    return {"First touch at " + percent(impact.time),
            fmt::format("{} is the last to enter. The contact is on {}, with the normal {}.",
                        capitalized(numberedAxisName(impact.axis)), triangle, pointText(impact.normal)),
            roleOf(impact.axis)};
}

} // namespace

Story sweepStory(const BodyScene& scene, const SweepAnalysis& sweep) {
    Story story{sweepHeadline(scene, sweep), {}, {}};
    const std::string verdict = story.headline.title + ". " + story.headline.detail;
    if (sweep.triangle) {
        using enum StepPhase;
        constexpr std::array phaseOfAlternative{Advance, Entry, Impact, Verdict};
        static_assert(phaseOfAlternative.size() == std::variant_size_v<SweepStep>);
        for (const SweepStep& step : sweep.pairTrace.steps) {
            const StepPhase phase = phaseOfAlternative[step.index()];
            story.keys.push_back(story.nextKey(phase, phase == Entry ? 1 : 0));
        }
        story.sentence = [&sweep, verdict](std::size_t index) {
            return std::visit(Overloaded{[&](const AdvanceStep& step) {
                                             return advanceSentence(step) + advancesLeftOut(sweep.pairTrace, index);
                                         },
                                         [](const SweepAxisStep& step) { return entrySentence(step); },
                                         [&](const ImpactStep& step) { return impactSentence(step.impact, sweep); },
                                         [&](const SweepVerdictStep&) { return std::string(verdict); }},
                              sweep.pairTrace.steps[index]);
        };
        return story;
    }
    const MeshSweepTrace& trace = sweep.surfaceTrace;
    story.keys.push_back({StepPhase::Search});
    for (std::size_t i = 0; i < trace.tested.size(); ++i) {
        story.keys.push_back(story.nextKey(StepPhase::Candidate));
    }
    story.keys.emplace_back();
    story.sentence = [&scene, &trace, verdict](std::size_t index) {
        if (index == 0) {
            return fmt::format("The box's bounds pass through those of {}. They are swept in the order that they are "
                               "reached, until none can come before the first touch.",
                               counted(trace.candidates, "triangle"));
        }
        return index <= trace.tested.size() ? sweptSentence(trace.tested[index - 1], scene) : verdict;
    };
    return story;
}

} // namespace hitscope
