#pragma once

#include "core/collision/pair_trace.h"
#include "core/draw/draw_list.h"

#include <functional>

// All that the window shows of a study, with no widget in it. Every string is plain text.
namespace hitscope {

struct Headline {
    std::string title;
    std::string detail;
    Role role = Role::Muted;
    std::string caution = {}; // Anything that qualifies the answer.
};

struct Story {
    Headline headline;
    std::vector<StepKey> keys;                        // Rising. The last is the verdict's.
    std::function<std::string(std::size_t)> sentence; // Valid as long as the study is unchanged.

    // The step with this key, or else the last one before it.
    [[nodiscard]] std::size_t indexOf(StepKey key) const {
        return std::max<std::ptrdiff_t>(std::ranges::upper_bound(keys, key) - keys.begin() - 1, 0);
    }
    // For the next step of a phase whose steps are simply counted.
    [[nodiscard]] StepKey nextKey(StepPhase phase, std::uint32_t first = 0) const {
        return {phase, !keys.empty() && keys.back().phase == phase ? keys.back().id + 1 : first};
    }
    // For a scene that has nothing to test.
    static Story withoutSteps(const Headline& headline) {
        return {headline, {StepKey{}}, [text = headline.detail](std::size_t) { return text; }};
    }
};

enum class Emphasis : std::uint8_t { Plain, Strong, Faint };

// Two shadows on a shared scale from 0 to 1. They may run past its ends. One that ends before it starts is not drawn.
struct ShadowBars {
    Interval box;
    Interval triangle;

    bool operator==(const ShadowBars&) const = default;
};

struct Row {
    std::vector<std::string> cells;
    Item item = {};
    Role role = Role::None; // Of the chip before its first cell.
    Emphasis emphasis = Emphasis::Plain;
    std::optional<ShadowBars> bars = {};
    std::string tip = {};

    bool operator==(const Row&) const = default;
};

struct Column {
    enum class Kind : std::uint8_t { Text, Number, Bars };

    std::string title;
    double share; // Of the table's width.
    Kind kind = Kind::Text;
};

enum class Page : std::uint8_t { Why, Jumps, Events, Compare, Problems };

struct Table {
    Page page;
    std::string title;
    std::vector<Column> columns;
    std::vector<Row> rows;
    std::string note = {}; // Sentences below it.
    bool working = false;  // Its rows are not known yet.
};

struct Series {
    std::vector<Vec2> points; // A NaN height leaves a gap.
    std::vector<Role> roles;  // One for all, or one a point.
    bool dashed = false;
};

struct Chart {
    std::string title;
    std::string reading; // The value at the cursor.
    std::vector<Series> series;
};

// Something that happens at a time, or goes on for a while.
struct TimeMark {
    Interval span;
    Role role;
    MarkerShape shape;
    bool twoSided = false; // It is a jump, whose span runs from just before it to just after.
};

// Charts over a path's fraction or a simulation's frames.
struct Timeline {
    std::vector<Chart> charts;
    double end = 1;
    double cursor = 0;
    double perSecond = 0.25; // When it plays.
    std::vector<TimeMark> marks;
    std::string caption;
    std::vector<LegendEntry> legend;
};

struct Presentation {
    Story story;
    std::size_t cursor = 0; // Into the story's steps.
    std::vector<std::shared_ptr<const Table>> tables;
    DrawList view3d;
    DrawList view2d;
    std::optional<Timeline> timeline;
    std::string wayBack; // What stepping out leads to, if the story is part of a larger one.

    void add(Table table) { tables.push_back(std::make_shared<const Table>(std::move(table))); }
};

} // namespace hitscope
