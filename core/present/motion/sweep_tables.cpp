#include "core/present/motion/sweep_tables.h"

#include "core/present/common/words.h"
#include "core/present/pair/pair_tables.h"

#include <fmt/format.h>

namespace hitscope {
namespace {

// A long path over a fine mesh passes thousands of triangles. The last are the ones that matter.
constexpr std::size_t mostSweptRows = 200;

std::string timeCell(double time) {
    if (std::isinf(time)) {
        return time < 0 ? "before" : "never";
    }
    return time > 1 ? "after" : percent(time);
}

Table entryTable(const SweepAnalysis& sweep, std::size_t cursor) {
    using enum Column::Kind;
    Table table{Page::Why,
                "Entries",
                {{"Axis", 0.385}, {"Shadows meet", 0.255, Bars}, {"Entry", 0.18, Number}, {"Exit", 0.18, Number}},
                {}};
    for (const Axis axis : allAxes) {
        table.rows.push_back(emptyAxisRow(axis, table.columns.size()));
    }
    std::vector<const SweepAxisStep*> known;
    for (const SweepStep& any : std::span(sweep.pairTrace.steps).first(cursor + 1)) {
        if (const auto* step = std::get_if<SweepAxisStep>(&any)) {
            known.push_back(step);
        }
    }
    const auto onPath = [](Interval times) {
        return Interval{std::clamp(times.low, 0.0, 2.0), std::clamp(times.high, -1.0, 1.0)};
    };
    for (const SweepAxisStep* step : known) {
        Row& row = table.rows[numberOf(step->shadows.axis) - 1];
        if (step->outcome == SweepOutcome::ZeroLength) {
            row.cells[2] = "skipped";
            continue;
        }
        const SweepAxisStep& latest = *known.back();
        const Axis axis = step->shadows.axis;
        const bool decides =
            latest.outcome == SweepOutcome::StaysApart
                ? step == &latest
                : axis == latest.lastIn || (latest.outcome == SweepOutcome::NoCommonTime && axis == latest.firstOut);
        row.emphasis = decides ? Emphasis::Strong : Emphasis::Plain;
        row.cells[2] = timeCell(step->meeting.low);
        row.cells[3] = timeCell(step->meeting.high);
        const Interval common = isMiss(latest.outcome) ? Interval{1, 0} : latest.common;
        row.bars = {onPath(step->meeting), onPath(common)};
        row.tip = fmt::format("Direction {}. Overlap {}; a negative one is a gap.", pointText(step->shadows.direction),
                              shortNumber(step->shadows.overlap));
    }
    table.note = "Along the path, the lower bar is when that axis's shadows meet, and the upper when all do.";
    if (sweep.pairTrace.advances > 0) {
        table.note += fmt::format(" The box turns, so these are bounds, seen from {}.", percent(sweep.pairTrace.time));
    }
    return table;
}

Table sweptTable(const BodyScene& scene, const SweepAnalysis& sweep, std::size_t cursor) {
    using enum Column::Kind;
    Table table{Page::Why, "Swept", {{"Triangle", 0.45}, {"Axis", 0.2, Number}, {"Touched at", 0.35, Number}}, {}};
    const auto known = std::span(sweep.surfaceTrace.tested).first(std::min(cursor, sweep.surfaceTrace.tested.size()));
    const auto listed = known.last(std::min(known.size(), mostSweptRows));
    const auto earliest = std::ranges::find(listed.rbegin(), listed.rend(), true, &SweptTriangle::earliest);
    for (const SweptTriangle& step : listed) {
        const Emphasis ifTouched =
            earliest != listed.rend() && &*earliest == &step ? Emphasis::Strong : Emphasis::Plain;
        table.rows.push_back(
            {.cells = {scene.triangleName(step.triangle),
                       step.impact ? std::to_string(numberOf(step.impact->axis)) : "",
                       step.impact ? percent(step.impact->time) : (step.until < 1 ? "not sooner" : "never")},
             .item = {ItemKind::Triangle, step.triangle},
             .role = step.impact ? roleOf(step.impact->axis) : Role::Muted,
             .emphasis = step.impact ? ifTouched : Emphasis::Faint,
             .tip = "Click to step into its 13 axes."});
    }
    // Those that are touched go first, where they are seen.
    std::ranges::stable_sort(table.rows, {},
                             [](const Row& row) { return std::pair(row.emphasis != Emphasis::Strong, row.emphasis); });
    if (listed.size() < known.size()) {
        table.note = fmt::format("The last {} of {} are listed. The steps go through all.", listed.size(),
                                 withCommas(known.size()));
    } else if (known.empty()) {
        table.note = sweep.surfaceTrace.candidates == 0 ? "No triangle is near the path." : "None swept yet.";
    } else {
        table.note = "Click a triangle to see each axis's entry and exit.";
    }
    return table;
}

} // namespace

Table firstTouchTable(const BodyScene& scene, const SweepAnalysis& sweep) {
    const std::string text = sweep.impact ? fmt::format("First touch at {}, on {}", percent(sweep.impact->time),
                                                        scene.triangleName(sweep.impact->triangle))
                                          : "No touch on this path";
    return {Page::Why,
            "Sweep",
            {{"", 0.76}, {"", 0.24, Column::Kind::Number}},
            {{.cells = {text, "Step in ›"},
              .item = {ItemKind::Impact},
              .role = sweep.impact ? Role::Contact : Role::Good,
              .tip = "Click to step through the sweep."}}};
}

Table sweepTable(const BodyScene& scene, const SweepAnalysis& sweep, std::size_t cursor) {
    return sweep.triangle ? entryTable(sweep, cursor) : sweptTable(scene, sweep, cursor);
}

} // namespace hitscope
