#include "core/present/surface/surface_story.h"

#include "core/base/overloaded.h"
#include "core/present/common/words.h"

#include <fmt/format.h>

#include <set>

namespace hitscope {
namespace {

std::string candidateSentence(const CandidateStep& step, const BodyScene& scene) {
    const std::string name = capitalized(scene.triangleName(step.triangle));
    const std::string axis = fmt::format("axis {} ({})", numberOf(step.axis), axisName(step.axis));
    if (step.verdict == Verdict::Separated) {
        return fmt::format("{} is clear of the box: {} leaves a gap of {}.", name, axis, shortNumber(-step.depth));
    }
    return fmt::format("{} meets the box. Taken alone, it would push {} along {}, by {}.", name,
                       shortNumber(step.depth), pointText(step.normal), axis);
}

std::string mergeSentence(const MergeStep& step) {
    const auto count = [&](ContactFate fate) { return static_cast<std::size_t>(std::ranges::count(step.fates, fate)); };
    if (count(ContactFate::Kept) == step.fates.size()) {
        return fmt::format("There is nothing to merge among {}.", counted(step.fates.size(), "contact"));
    }
    const std::string overCap =
        count(ContactFate::OverCap) > 0 ? fmt::format(", and {} over the cap", count(ContactFate::OverCap)) : "";
    return fmt::format("Contacts that push the same way are merged to their outline: of {}, {} kept, {} merged{}.",
                       withCommas(step.fates.size()), count(ContactFate::Kept), withCommas(count(ContactFate::Merged)),
                       overCap);
}

Headline surfaceHeadline(const BodyScene& scene, const BodyAnalysis& analysis) {
    const MeshResult& result = analysis.results[analysis.box.value()];
    const MeshContact* deepest = result.deepest();
    const std::string box = capitalized(scene.boxName(*analysis.box));
    if (result.verdict == Verdict::Separated) {
        return {"Separated", box + " meets no triangle.", Role::Good};
    }
    if (deepest == nullptr) {
        return {"A hit with no contact", "Under these options, no triangle that counts as hit gives a contact.",
                Role::Bad};
    }
    std::set<TriangleId> triangles;
    for (const MeshContact& contact : result.contacts) {
        triangles.insert(contact.triangle);
    }
    Headline headline{
        result.verdict == Verdict::Touching ? "Touching" : "Overlapping by " + shortNumber(deepest->depth),
        fmt::format("{} has {} on {}. The deepest pushes along {}.", box, counted(result.contacts.size(), "contact"),
                    counted(triangles.size(), "triangle"), pointText(deepest->normal)),
        Role::Contact};
    if (const auto ghosts = std::ranges::count(result.contacts, true, &MeshContact::ghost); ghosts > 0) {
        headline.role = Role::Bad;
        headline.caution =
            counted(ghosts, "ghost contact") + " from a seam: seam handling is off, so the box would snag here.";
    }
    return headline;
}

} // namespace

std::string seamSentence(const SeamStep& step, const BodyScene& scene) {
    const std::string name = capitalized(scene.triangleName(step.triangle));
    const std::string neighbor = step.neighbor ? scene.triangleName(*step.neighbor) : "the surface";
    const std::string before = pointText(step.normalBefore);
    const std::string after = fmt::format("{}, {} deep", pointText(step.normal), shortNumber(step.depth));
    switch (step.outcome) {
    case SeamOutcome::FaceNormal: return fmt::format("{} pushes along its own normal, so its contacts are kept.", name);
    case SeamOutcome::RealFeature:
        return fmt::format("{} pushes along {}, and no neighbor is in the way. This is a real ridge, corner or rim, so "
                           "its contacts are kept.",
                           name, before);
    case SeamOutcome::Ghost:
        return fmt::format(
            "{} pushes along {}, into {}. That is a ghost contact, kept only because seam handling is off.", name,
            before, neighbor);
    case SeamOutcome::Straightened:
        return fmt::format("{} pushes within about a degree of its own normal, and is corrected to that: {}.", name,
                           after);
    case SeamOutcome::OwnNormal:
        return fmt::format("{} would push along {}, into {}. That is a seam, so it is corrected to its own normal: {}.",
                           name, before, neighbor, after);
    case SeamOutcome::NeighborsNormal:
        return fmt::format(
            "{} would push along {}, from a seam. It lies behind {}, and takes that shorter way out: {}.", name, before,
            neighbor, after);
    case SeamOutcome::Buried: break;
    }
    return fmt::format("{} is hidden behind {}, so its contacts are dropped.", name, neighbor);
}

std::string_view sourceName(ContactSource source) {
    return std::array{
        "13 axes",           "4 axes", "Always clip the triangle", "Always clip the box", "Seam handling off",
        "ODE's own collider"}[static_cast<std::size_t>(source)];
}

Story surfaceStory(const BodyScene& scene, const BodyAnalysis& analysis) {
    Story story{surfaceHeadline(scene, analysis), {}, {}};
    story.sentence = [&scene, &analysis, headline = story.headline](std::size_t index) {
        return std::visit(Overloaded{[&](const MeshSearchStep& step) {
                                         return fmt::format(
                                             "The BVH opens {}, and finds that the box's bounds touch {} of {}.",
                                             counted(step.nodesOpened, "node"), withCommas(step.candidates.size()),
                                             counted(analysis.surface.size(), "triangle"));
                                     },
                                     [&](const CandidateStep& step) { return candidateSentence(step, scene); },
                                     [&](const SeamStep& step) { return seamSentence(step, scene); },
                                     [&](const MergeStep& step) { return mergeSentence(step); },
                                     [&](const MeshVerdictStep&) { return headline.title + ". " + headline.detail; }},
                          analysis.trace[index]);
    };
    for (const MeshStep& any : analysis.trace) {
        story.keys.push_back(std::visit(
            Overloaded{[](const MeshSearchStep&) { return StepKey{StepPhase::Search}; },
                       [](const CandidateStep& step) { return StepKey{StepPhase::Candidate, step.triangle}; },
                       [](const SeamStep& step) { return StepKey{StepPhase::Seam, step.triangle}; },
                       [](const MergeStep&) { return StepKey{StepPhase::Merge}; },
                       [](const MeshVerdictStep&) { return StepKey{}; }},
            any));
    }
    return story;
}

} // namespace hitscope
