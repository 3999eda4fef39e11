#include "core/present/map/map_story.h"

#include "core/base/overloaded.h"
#include "core/present/common/words.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hitscope {
namespace {

std::string culprit(const Blocker& blocker, const Map& map) {
    if (blocker.reason == BlockReason::Mover) {
        return fmt::format("mover {}", blocker.thing.value_or(0));
    }
    if (blocker.thing) {
        return fmt::format("thing {} ({})", *blocker.thing, nameOf(map, map.things[*blocker.thing]));
    }
    return blocker.linedef ? fmt::format("linedef {}", *blocker.linedef)
                           : fmt::format("sector {}", blocker.sector.value_or(0));
}

// What the rule found, in words that hold whether it passed or failed.
std::string finding(const Blocker& rule) {
    const std::string measure = mapUnits(rule.measure);
    const std::string limit = mapUnits(rule.limit);
    switch (rule.reason) {
    case BlockReason::OutsideMap: return "the box's center is in no sector";
    case BlockReason::OneSided: return "it is a wall, with a sector on one side only";
    case BlockReason::Impassable: return "it is flagged impassable";
    case BlockReason::BlocksMonsters: return "it is flagged to block monsters";
    case BlockReason::BlocksPlayers: return "it is flagged to block players";
    case BlockReason::Thing:
    case BlockReason::Mover:
        return fmt::format("the centers are {} apart, and need to be {} along X or Y", measure, limit);
    case BlockReason::OpeningTooLow:
        return rule.measure < 0
                   ? fmt::format("the highest floor is {} above the lowest ceiling, so there is no opening",
                                 mapUnits(-rule.measure))
                   : fmt::format("the opening from floor to ceiling is {}, and the box is {} tall", measure, limit);
    case BlockReason::CeilingTooLow:
        return fmt::format("its ceiling is {} above the box's feet, and the box is {} tall", measure, limit);
    case BlockReason::StepTooHigh:
        if (rule.measure <= 0) {
            return rule.measure == 0 ? "its floor is level with you"
                                     : fmt::format("its floor is {} below you", mapUnits(-rule.measure));
        }
        return fmt::format("its floor is {} above you, and the step limit is {}", measure, limit);
    case BlockReason::DropOff: break;
    }
    return fmt::format("the floor under the box drops by {}, and a walking monster takes at most {}", measure, limit);
}

class MapSentences {
public:
    MapSentences(const MapAnalysis& analysis, std::string verdict)
        : analysis_(&analysis), map_(&analysis.level().map), verdict_(std::move(verdict)) {}

    std::string operator()(const CellStep& step) const {
        const QuadtreeCell& cell = step.cell;
        const std::string name =
            fmt::format("{} at ({}, {}), {} wide,",
                        cell.depth == 0 ? "The root cell" : fmt::format("The depth-{} cell", cell.depth),
                        mapUnits(cell.bounds.min.x), mapUnits(cell.bounds.min.y), mapUnits(cell.bounds.size().x));
        if (!step.entered) {
            return name + " is clear of the box, so it is passed over.";
        }
        return cell.leaf ? fmt::format("{} meets the box. It is a leaf, with {}.", name,
                                       counted(cell.elementCount, "element"))
                         : name + " meets the box, so its four quarters are tried.";
    }

    std::string operator()(const CandidatesStep& step) const {
        const auto triangles =
            static_cast<std::size_t>(std::ranges::count(step.elements, ElementType::Triangle, &Element::type));
        return fmt::format("In those leaves, the box meets the bounds of {} and {}. These are the candidates, and each "
                           "is tested once.",
                           counted(triangles, "triangle"), counted(step.elements.size() - triangles, "linedef"));
    }

    std::string operator()(const CenterStep& step) const {
        const SectorId sector = analysis_->level().tessellation.triangles[step.triangle].sector;
        const std::string triangle = fmt::format("triangle {} of sector {}", step.triangle, sector);
        const std::string question = step.test == CenterTest::BoxCenterInTriangle
                                         ? fmt::format("Is the box's center in {}?", triangle)
                                         : fmt::format("Is the center of {} in the box?", triangle);
        return step.inside ? fmt::format("{} Yes, so sector {} is recorded.", question, sector) : question + " No.";
    }

    std::string operator()(const LineHitStep& step) const {
        const Linedef& line = map_->linedefs[step.linedef];
        if (step.contact == LineContact::BoundsOnlyTouch) {
            return fmt::format("The box only touches the bounds of linedef {}. Touching is free, so it is not hit.",
                               step.linedef);
        }
        if (step.contact == LineContact::CornersOnOneSide) {
            return fmt::format("All of the box is on one side of linedef {}, so it is not hit.", step.linedef);
        }
        const std::string sides = line.twoSided() && line.front != line.back
                                      ? fmt::format("sectors {} and {} on its sides are", line.front, line.back)
                                      : fmt::format("sector {} beside it is", std::min(line.front, line.back));
        return fmt::format("The box crosses linedef {}, so {} recorded.", step.linedef, sides);
    }

    std::string operator()(const LineRuleStep& step) const {
        if (step.blocker) {
            return blockerSentence(*step.blocker, *map_);
        }
        return fmt::format("Linedef {} has a sector on both sides, and {}, so it passes.", step.linedef,
                           analysis_->query.rules == Rules::Basic ? "neither floor is too high"
                                                                  : "no flag stops this mover");
    }

    std::string operator()(const ThingStep& step) const {
        return step.blocks
                   ? blockerSentence(step.candidate, *map_)
                   : fmt::format("{} only touches the box, so it passes.", capitalized(culprit(step.candidate, *map_)));
    }

    std::string operator()(const HeightStep& step) const {
        if (step.blocks) {
            return blockerSentence(step.rule, *map_);
        }
        const std::string sector = fmt::format("sector {}", step.rule.sector.value_or(0));
        std::string lead;
        if (step.rule.reason == BlockReason::StepTooHigh) {
            lead = fmt::format("The highest floor is {}'s: ", sector);
        }
        if (step.rule.reason == BlockReason::CeilingTooLow) {
            lead = fmt::format("The lowest ceiling is {}'s: ", sector);
        }
        return capitalized(fmt::format("{}{}. That passes.", lead, finding(step.rule)));
    }

    std::string operator()(const PositionVerdictStep& /*step*/) const { return verdict_; }

private:
    const MapAnalysis* analysis_;
    const Map* map_;
    std::string verdict_;
};

StepKey keyOf(const PositionStep& any) {
    using enum StepPhase;
    constexpr std::uint32_t afterThings = 1U << 30U;
    return std::visit(Overloaded{[](const CellStep& step) { return StepKey{Cell, step.cell.order}; },
                                 [](const CandidatesStep&) { return StepKey{Gather}; },
                                 [](const CenterStep& step) {
                                     return StepKey{Center, 2 * step.triangle + static_cast<std::uint32_t>(step.test)};
                                 },
                                 [](const LineHitStep& step) { return StepKey{Linedef, 2 * step.linedef}; },
                                 [](const LineRuleStep& step) { return StepKey{Linedef, 2 * step.linedef + 1}; },
                                 [](const ThingStep& step) {
                                     return StepKey{
                                         Thing, step.candidate.thing.value_or(0) +
                                                    (step.candidate.reason == BlockReason::Mover ? afterThings : 0)};
                                 },
                                 [](const HeightStep& step) {
                                     return StepKey{Height, static_cast<std::uint32_t>(step.rule.reason) -
                                                                static_cast<std::uint32_t>(BlockReason::OpeningTooLow)};
                                 },
                                 [](const PositionVerdictStep&) { return StepKey{}; }},
                      any);
}

std::string whyAllowed(const MapAnalysis& analysis) {
    const PositionResult& result = analysis.result;
    const std::size_t crossed = result.linedefs.size();
    const std::string lines = crossed == 0 ? "it crosses no linedef"
                                           : fmt::format("it crosses {}, which {} not block",
                                                         counted(crossed, "linedef"), crossed == 1 ? "does" : "do");
    if (analysis.query.rules == Rules::Basic) {
        return lines + ". The basic rules ask no more";
    }
    const double rise = result.floor.height - result.z;
    const std::string move =
        rise == 0 ? "stands on" : fmt::format("{} {} to", rise > 0 ? "steps up" : "drops", mapUnits(std::abs(rise)));
    return fmt::format("{}. It {} sector {} at height {}, with {} of room", lines, move, result.floor.sector,
                       mapUnits(result.floor.height), mapUnits(result.ceiling.height - result.floor.height));
}

} // namespace

const Blocker& mainBlocker(const std::vector<Blocker>& blockers) {
    return *std::ranges::min_element(blockers, {}, &Blocker::reason);
}

std::string blockerSentence(const Blocker& blocker, const Map& map) {
    return fmt::format("{}: {}.",
                       blocker.reason == BlockReason::OutsideMap ? "Outside the map"
                                                                 : "Blocked by " + culprit(blocker, map),
                       finding(blocker));
}

std::string_view stuckPhrase(BlockReason reason) {
    return std::array{
        "outside the map",           "in a wall",        "in an impassable line", "in a monster-blocking line",
        "in a player-blocking line", "in another thing", "in another mover",      "under a ceiling",
        "under a ceiling",           "in a high step",   "across a ledge"}[static_cast<std::size_t>(reason)];
}

Story mapStory(const MapScene& scene, const MapAnalysis& analysis) {
    const PositionResult& result = analysis.result;
    const Map& map = analysis.level().map;
    const std::string verdict = result.allowed() ? fmt::format("Allowed: {}.", whyAllowed(analysis))
                                                 : blockerSentence(mainBlocker(result.blockers), map);
    const std::size_t colon = verdict.find(": ");
    Story story{
        {verdict.substr(0, colon), capitalized(verdict.substr(colon + 2)), result.allowed() ? Role::Good : Role::Bad},
        {},
        {}};
    if (result.blockers.size() > 1) {
        story.headline.detail += fmt::format(" {} too.", counted(result.blockers.size() - 1, "other rule") +
                                                             (result.blockers.size() == 2 ? " fails" : " fail"));
    }

    std::vector<std::string> cautions;
    if (analysis.trailPoint) {
        const bool last = *analysis.trailPoint + 1 == scene.movers[analysis.mover.value()].trail.size();
        cautions.emplace_back(last && !result.allowed()
                                  ? "The walk stopped here. The plain outline is the next move, which was refused."
                                  : "The plain outline is an earlier move of the walk.");
    }
    if (scene.edits.size() > 0) {
        cautions.push_back(fmt::format("The map has {}.", counted(scene.edits.size(), "what-if edit")));
    }
    for (const MapProblem& problem : map.problems) {
        if (problem.kind == ProblemKind::NotModeled) {
            cautions.push_back(problem.message + ".");
        }
    }
    story.headline.caution = fmt::format("{}", fmt::join(cautions, " "));
    story.sentence = [&analysis, sentences = MapSentences(analysis, verdict)](std::size_t index) {
        return std::visit(sentences, analysis.trace[index]);
    };
    for (const PositionStep& step : analysis.trace) {
        story.keys.push_back(keyOf(step));
    }
    return story;
}

} // namespace hitscope
