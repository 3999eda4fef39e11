#include "core/present/map/map_tables.h"

#include "core/present/common/words.h"
#include "core/present/map/map_story.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hitscope {
namespace {

std::string_view ruleName(BlockReason reason) {
    return std::array{
        "outside", "one-sided", "impassable", "no monsters", "no players", "thing",
        "mover",   "opening",   "headroom",   "step up",     "drop-off"}[static_cast<std::size_t>(reason)];
}

Row verdictRow(std::vector<std::string> cells, Item item, bool blocks) {
    return {std::move(cells), item, blocks ? Role::Bad : Role::Good, blocks ? Emphasis::Strong : Emphasis::Plain};
}

Table searchTable(const Level& level, const MapProgress& progress) {
    using enum Column::Kind;
    Table table{Page::Why,
                "Search",
                {{"Search", 0.34}, {"In the map", 0.22, Number}, {"Candidates", 0.24, Number}, {"Hits", 0.2, Number}},
                {}};
    const auto add = [&](std::string name, std::size_t all, std::size_t candidates, std::ptrdiff_t hits) {
        table.rows.push_back({{std::move(name), withCommas(all), withCommas(candidates), withCommas(hits)}});
    };
    add("Quadtree cells", level.geometry.cellCount(), progress.cells.size(),
        std::ranges::count(progress.cells, true, &CellStep::entered));
    add("Triangles", level.tessellation.triangles.size(), progress.triangles.size(),
        std::ranges::count_if(progress.triangles,
                              [](const auto& entry) { return entry.second.holdsCenter || entry.second.centerHeld; }));
    add("Linedefs", level.map.linedefs.size(), progress.linedefs.size(),
        std::ranges::count_if(progress.linedefs, [](const auto& entry) { return entry.second.hit; }));
    std::size_t boundsTests = 0;
    for (const CellStep& step : progress.cells) {
        boundsTests += step.entered ? step.cell.elementCount : 0;
    }
    table.note = fmt::format("Cost: {}, {} and {}.", counted(progress.cells.size(), "cell test"),
                             counted(boundsTests, "bounds test"),
                             counted(2 * progress.triangles.size() + progress.linedefs.size(), "exact test"));
    return table;
}

Table linedefTable(const Map& map, const MapProgress& progress) {
    // There is room for one pair of heights, so it is the one that blocks.
    const bool ceilings = std::ranges::any_of(progress.linedefs, [&](const auto& entry) {
        const Linedef& line = map.linedefs[entry.first];
        const std::optional<Blocker>& blocker = entry.second.blocker;
        return blocker && (blocker->reason == BlockReason::CeilingTooLow ||
                           (blocker->reason == BlockReason::OpeningTooLow && line.twoSided() &&
                            map.sectors[line.front].ceiling != map.sectors[line.back].ceiling));
    });
    Table table{Page::Why,
                "Linedefs",
                {{"Linedef", 0.18}, {"Sectors", 0.24}, {ceilings ? "Ceilings" : "Floors", 0.29}, {"Rule", 0.29}},
                {}};
    for (const auto& [id, state] : progress.linedefs) {
        if (!state.hit) {
            continue;
        }
        const Linedef& line = map.linedefs[id];
        const auto sides = [&](const auto& of) {
            return fmt::format("{} | {}", line.front == noSector ? "–" : of(line.front),
                               line.back == noSector ? "–" : of(line.back));
        };
        const auto heights = [&](bool ofCeilings) {
            return sides([&](SectorId side) {
                return mapUnits(ofCeilings ? map.sectors[side].ceiling : map.sectors[side].floor);
            });
        };
        std::string rule = state.judged ? "passes" : "";
        if (state.blocker) {
            rule = fmt::format("{}{}", ruleName(state.blocker->reason),
                               state.blocker->reason >= BlockReason::OpeningTooLow ? " fails" : "");
        }
        Row row = verdictRow(
            {std::to_string(id), sides([](SectorId side) { return std::to_string(side); }), heights(ceilings), rule},
            {ItemKind::Linedef, id}, state.blocker.has_value());
        row.tip = fmt::format("Front | back. Floors {}, ceilings {}.\n{}", heights(false), heights(true),
                              state.blocker ? blockerSentence(*state.blocker, map) : "It does not block.");
        table.rows.push_back(std::move(row));
    }
    if (table.rows.empty()) {
        table.note = progress.finished ? "The box crosses no linedef." : "None hit yet.";
    }
    return table;
}

Table sectorTable(const Map& map, const MapProgress& progress) {
    using enum Column::Kind;
    Table table{Page::Why,
                "Sectors",
                {{"Sector", 0.17}, {"Floor", 0.14, Number}, {"Ceiling", 0.16, Number}, {"Recorded by", 0.53}},
                {}};
    for (const auto& [id, state] : progress.sectors) {
        std::vector<std::string> tests;
        if (state.byBoxCenter) {
            tests.emplace_back(state.byTriangleCenter ? "both centers" : "box center");
        }
        if (state.byTriangleCenter && !state.byBoxCenter) {
            tests.emplace_back("triangle center");
        }
        const bool missed = tests.empty();
        if (!state.byLinedefs.empty()) {
            tests.push_back(fmt::format("{}linedef {}", missed ? "only " : "", fmt::join(state.byLinedefs, ", ")));
        }
        table.rows.push_back({{std::to_string(id), mapUnits(map.sectors[id].floor), mapUnits(map.sectors[id].ceiling),
                               fmt::format("{}", fmt::join(tests, ", "))},
                              {ItemKind::Sector, id},
                              missed ? Role::Edge : Role::Triangle,
                              Emphasis::Plain,
                              {},
                              missed ? "The two center tests miss this sector." : ""});
    }
    if (table.rows.empty()) {
        table.note = progress.finished ? "The box is in no sector." : "None recorded yet.";
    }
    return table;
}

Table ruleTable(const MapScene& scene, const Map& map, const MapProgress& progress) {
    using enum Column::Kind;
    Table table{Page::Why, "Rules", {{"Rule", 0.42}, {"Found", 0.17, Number}, {"Needs", 0.2, Number}, {"", 0.21}}, {}};
    const auto add = [&](const std::string& name, const Blocker& rule, bool blocks, Item item) {
        const bool atMost = rule.reason >= BlockReason::StepTooHigh;
        table.rows.push_back(verdictRow(
            {name, mapUnits(rule.measure), (atMost ? "≤ " : "≥ ") + mapUnits(rule.limit), blocks ? "blocks" : "passes"},
            item, blocks));
    };
    for (const ThingStep& step : progress.things) {
        const std::uint32_t id = step.candidate.thing.value_or(0);
        const bool mover = step.candidate.reason == BlockReason::Mover;
        add("Clear of " + (mover ? scene.moverName(id) : nameOf(map, map.things[id])), step.candidate, step.blocks,
            {mover ? ItemKind::Mover : ItemKind::Thing, id});
    }
    for (const HeightStep& step : progress.heights) {
        const Item cause = step.rule.linedef ? Item{ItemKind::Linedef, *step.rule.linedef}
                                             : Item{ItemKind::Sector, step.rule.sector.value_or(0)};
        add(capitalized(std::string(ruleName(step.rule.reason))), step.rule, step.blocks, cause);
    }
    if (table.rows.empty()) {
        table.note = progress.finished ? "No height rule applies outside the map." : "None applied yet.";
    }
    return table;
}

} // namespace

std::vector<Table> mapTables(const MapScene& scene, const MapAnalysis& analysis, const MapProgress& progress) {
    const Level& level = analysis.level();
    std::vector<Table> tables{searchTable(level, progress), sectorTable(level.map, progress),
                              linedefTable(level.map, progress)};
    if (scene.rules == Rules::Doom) {
        tables.push_back(ruleTable(scene, level.map, progress));
    }
    return tables;
}

Table stuckTable(const EditedLevel& edited) {
    const Map& map = edited.level.map;
    Table table{Page::Problems, "Stuck things", {{"Stuck thing", 0.52}, {"Where", 0.48}}, {}};
    for (const StuckThing& stuck : edited.stuck) {
        const Blocker& blocker = mainBlocker(stuck.blockers);
        table.rows.push_back({{fmt::format("{} ({})", nameOf(map, map.things[stuck.thing]), stuck.thing),
                               std::string(stuckPhrase(blocker.reason))},
                              {ItemKind::StuckThing, stuck.thing},
                              Role::Bad,
                              Emphasis::Plain,
                              {},
                              blockerSentence(blocker, map)});
    }
    if (table.rows.empty()) {
        table.note = "No monster or player start is stuck.";
    }
    return table;
}

Table problemTable(const EditedLevel& edited) {
    Table table{Page::Problems, "Problems", {{"Problem in the map", 1}}, {}};
    for (const MapProblem& problem : edited.problems) {
        table.rows.push_back({{problem.message},
                              {ItemKind::Problem, static_cast<std::uint32_t>(table.rows.size())},
                              problem.isNote() ? Role::Muted : Role::Triangle,
                              Emphasis::Plain,
                              {},
                              problem.message});
    }
    if (table.rows.empty()) {
        table.note = "Every sector is closed, and no linedefs cross or overlap.";
    }
    return table;
}

} // namespace hitscope
