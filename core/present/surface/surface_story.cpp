#include "core/present/surface/surface_story.h"

#include "core/base/overloaded.h"
#include "core/mesh/collide_mesh.h"
#include "core/present/common/words.h"

#include <fmt/format.h>

#include <set>

namespace hitscope {
namespace {

std::string candidateSentence(const CandidateStep& step, const BodyScene& scene) {
    const std::string name = capitalized(scene.triangleName(step.triangle));
    const std::string axis = numberedAxisName(step.axis);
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

std::string shrinkSentence(const ShrinkStep& step) {
    const Vec3& half = step.standIn.halfExtents;
    return fmt::format("No short move frees the box, so the way out cannot say how each triangle pushes. {} fits, and "
                       "stands in for the freed box.",
                       half.isZero(0)
                           ? "Only its center"
                           : "A smaller box, with the half extents " + pointText(half, half.maxCoeff()) + ",");
}

std::string supportSentence(const SupportStep& step, const BodyScene& scene) {
    return fmt::format(
        "Those contacts would not quite free the box. One is added where the freed box touches {}: along "
        "{}, {} deep.",
        scene.triangleName(step.contact.triangle), pointText(step.contact.normal), shortNumber(step.contact.depth));
}

std::string wayOutSentence(const MeshResult& result, const std::string& box) {
    if (result.wayOut) {
        return fmt::format("A move of {} along {} frees {}.", shortNumber(result.wayOut->norm()),
                           pointText(result.wayOut->normalized()), box);
    }
    return result.wayOutUnknown ? "The way out is unknown: the search reached its limit of work."
                                : fmt::format("No move within its own diagonal frees {}.", box);
}

// Where the options have cost the exact answer, says what that is.
std::string costOfOptions(const BodyAnalysis& analysis) {
    const PairOptions& options = analysis.query.options;
    const std::optional<Vec3>& wayOut = analysis.traced.wayOut;
    if (options.imposesAnAxis()) {
        return "Under these options each triangle keeps its own contacts, which need not agree with the way out.";
    }
    if (!wayOut || !analysis.lanes.empty() ||
        (options.tested() == PairOptions().tested() && options.edgeBias == EdgeBias{} && !options.oneSided)) {
        return {};
    }
    const MeshResult exact = collide(analysis.surface, {.box = analysis.query.box, .workLimit = quickWorkLimit});
    if (exact.verdict == Verdict::Separated) {
        return "A false hit: with all 13 axes, the box meets no triangle.";
    }
    return exact.wayOut && exact.wayOut->norm() < (1 - 1e-6) * wayOut->norm()
               ? fmt::format("Not the shortest way out: without these options it is {}.",
                             shortNumber(exact.wayOut->norm()))
               : "";
}

Headline surfaceHeadline(const BodyScene& scene, const BodyAnalysis& analysis) {
    const MeshResult& result = analysis.results[analysis.box.value()];
    const MeshContact* deepest = result.deepest();
    const std::string box = scene.boxName(*analysis.box);
    if (result.verdict == Verdict::Separated) {
        return {"Separated", capitalized(box) + " meets no triangle.", Role::Good};
    }
    if (deepest == nullptr) {
        return {"A hit with no contact", "Under these options, no triangle that counts as hit gives a contact.",
                Role::Bad, costOfOptions(analysis)};
    }
    std::set<TriangleId> triangles;
    for (const MeshContact& contact : result.contacts) {
        triangles.insert(contact.triangle);
    }
    const std::string contacts =
        counted(result.contacts.size(), "contact") + " on " + counted(triangles.size(), "triangle");
    const MeshResult& ours = analysis.traced;
    Headline headline{
        "Touching",
        fmt::format("{} has {}. The first pushes along {}.", capitalized(box), contacts, pointText(deepest->normal)),
        Role::Contact, costOfOptions(analysis)};
    if (ours.verdict == Verdict::Overlapping && ours.wayOut && analysis.shrink() == nullptr) {
        headline.title = "Overlapping by " + shortNumber(ours.wayOut->norm());
        headline.detail = fmt::format("{} It has {}.", wayOutSentence(ours, box), contacts);
    } else if (ours.verdict == Verdict::Overlapping) {
        headline.title = "Overlapping, with no short way out";
        headline.detail = fmt::format("{} It has {}, up to {} deep.", wayOutSentence(ours, box), contacts,
                                      shortNumber(deepest->depth));
    }
    if (const auto ghosts = std::ranges::count(result.contacts, true, &MeshContact::ghost); ghosts > 0) {
        headline.role = Role::Bad;
        headline.caution =
            counted(ghosts, "ghost contact") + " from a seam: seam handling is off, so the box would snag here.";
    }
    return headline;
}

std::string reasonFor(const SeamStep& step, const BodyScene& scene) {
    const std::string neighbor = step.neighbor ? scene.triangleName(*step.neighbor) : "it";
    const std::string freed = step.byStandIn ? "the smaller box" : "the freed box";
    switch (step.rule) {
    case NormalRule::UnderFace:
        return step.neighbor ? fmt::format("it does not rise above {}, which {} rests on", neighbor, freed)
                             : freed + " rests on its face";
    case NormalRule::ClearOfPlane: return freed + " is clear of its whole plane";
    case NormalRule::BehindExit:
        return step.neighbor ? fmt::format("it lies behind the edge or vertex of {} that {} rests on", neighbor, freed)
                             : freed + " rests on its edge or vertex";
    case NormalRule::SmoothGround: return fmt::format("it is part of the smooth ground that {} rests on", freed);
    case NormalRule::WidestGap: return fmt::format("that is the way in which {} clears it most", freed);
    case NormalRule::Imposed: break;
    }
    return "the options say so";
}

} // namespace

std::string moveSentence(const MoveStep& step, const BodyScene& scene) {
    const TriangleExit& last = step.exits.back();
    const std::string exit = fmt::format("{} by {}", scene.triangleName(last.triangle), numberedAxisName(last.axis));
    const std::string others = step.exits.size() == 2 ? scene.triangleName(step.exits[0].triangle)
                                                      : counted(step.exits.size() - 1, "other triangle");
    return fmt::format("{} shortest move not yet ruled out is {} along {}. It gets past {}{}. {}",
                       step.facesOnly ? "The edge bias favors face axes. By them, the" : "The",
                       shortNumber(step.move.norm()), pointText(step.move.normalized()),
                       step.exits.size() > 1 ? others + ", and past " : "", exit,
                       step.blocker ? fmt::format("That leaves it {} deep in {}, so each way past that one is opened.",
                                                  shortNumber(step.overlap), scene.triangleName(*step.blocker))
                                    : "Nothing else is in the way, so this is the way out.");
}

std::string seamSentence(const SeamStep& step, const BodyScene& scene) {
    const std::string name = scene.triangleName(step.triangle);
    const std::string before = pointText(step.normalBefore);
    const std::string reason = reasonFor(step, scene);
    switch (step.outcome) {
    case SeamOutcome::Kept:
        return fmt::format("{} keeps its push along {}, since {}.", capitalized(name), before, reason);
    case SeamOutcome::Ghost:
        return fmt::format("{} pushes along {}, a ghost contact. With seam handling it would push along {}, since {}.",
                           capitalized(name), before, pointText(step.normal), reason);
    case SeamOutcome::Corrected:
        return fmt::format("Alone, {} would push along {}. It is corrected to {}, {} deep, since {}.", name, before,
                           pointText(step.normal), shortNumber(step.depth), reason);
    case SeamOutcome::Dropped: break;
    }
    return fmt::format(
        "{} must push along {}, since {}. Seen that way it misses the box's face, so it gives no contact.",
        capitalized(name), pointText(step.normal), reason);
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
                                     [&](const MoveStep& step) { return moveSentence(step, scene); },
                                     [&](const ShrinkStep& step) { return shrinkSentence(step); },
                                     [&](const SupportStep& step) { return supportSentence(step, scene); },
                                     [&](const SeamStep& step) { return seamSentence(step, scene); },
                                     [&](const MergeStep& step) { return mergeSentence(step); },
                                     [&](const MeshVerdictStep&) { return headline.title + ". " + headline.detail; }},
                          analysis.trace[index]);
    };
    for (const MeshStep& any : analysis.trace) {
        story.keys.push_back(std::visit(
            Overloaded{[](const MeshSearchStep&) { return StepKey{StepPhase::Search}; },
                       [](const CandidateStep& step) { return StepKey{StepPhase::Candidate, step.triangle}; },
                       [&](const MoveStep&) { return story.nextKey(StepPhase::Move); },
                       [](const ShrinkStep&) { return StepKey{StepPhase::Shrink}; },
                       [&](const SupportStep&) { return story.nextKey(StepPhase::Support); },
                       [](const SeamStep& step) { return StepKey{StepPhase::Seam, step.triangle}; },
                       [](const MergeStep&) { return StepKey{StepPhase::Merge}; },
                       [](const MeshVerdictStep&) { return StepKey{}; }},
            any));
    }
    return story;
}

} // namespace hitscope
