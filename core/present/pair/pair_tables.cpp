#include "core/present/pair/pair_tables.h"

#include "core/present/common/words.h"
#include "core/present/pair/diagnosis_words.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

namespace hitscope {
namespace {

// The axis that leads once the step `cursor` is done.
Axis leaderAt(const PairAnalysis& pair, std::size_t cursor) {
    const auto* step = std::get_if<AxisStep>(&pair.trace.steps[cursor]);
    if (step == nullptr) {
        return pair.result.axis;
    }
    return step->outcome == AxisOutcome::TakesLead || step->outcome == AxisOutcome::Separates ? step->shadows.axis
                                                                                              : step->leader;
}

// Null if the test stopped before it.
const AxisStep* stepOnAxis(const PairAnalysis& pair, Axis axis) {
    const auto index = static_cast<std::size_t>(numberOf(axis) - 1);
    return index < pair.trace.steps.size() ? std::get_if<AxisStep>(&pair.trace.steps[index]) : nullptr;
}

std::string workingOf(const PairAnalysis& pair, const AxisShadows& measured) {
    const AxisStep* step = stepOnAxis(pair, measured.axis);
    const AxisShadows& axis = step != nullptr ? step->shadows : measured;
    std::string text = fmt::format("Direction {}\nThe vertices fall at {}, {} and {}\nThe box's radius is {}\n"
                                   "It must go {} this way, or {} the other. A negative push is a gap",
                                   pointText(axis.direction), shortNumber(axis.vertices[0]),
                                   shortNumber(axis.vertices[1]), shortNumber(axis.vertices[2]),
                                   shortNumber(axis.box.high), axis.overlap, shortNumber(axis.overlapOtherWay));
    if (step != nullptr && step->leader != Axis::None) {
        text += fmt::format("\nTo take the lead it must be under {}", step->toBeat);
    }
    return text;
}

std::pair<std::string_view, Emphasis> stateOf(const PairAnalysis& pair, Axis axis, std::size_t cursor) {
    const AxisStep* step = stepOnAxis(pair, axis);
    const bool decided = !std::holds_alternative<AxisStep>(pair.trace.steps[cursor]);
    if (step == nullptr) {
        return {"not reached", Emphasis::Faint};
    }
    if (step->outcome == AxisOutcome::Separates) {
        return {"separates", Emphasis::Strong};
    }
    if (step->outcome == AxisOutcome::ZeroLength) {
        return {"zero length", Emphasis::Faint};
    }
    const Axis leader = leaderAt(pair, cursor);
    if (axis == leader && !decided) {
        return {"leads", Emphasis::Strong};
    }
    if (axis == leader) {
        return {axis == pair.query.options.forced ? "forced" : "winner", Emphasis::Strong};
    }
    if (step->outcome == AxisOutcome::Disabled) {
        return {"disabled", Emphasis::Faint};
    }
    if (step->outcome == AxisOutcome::HeldBackByBias) {
        return {"biased out", Emphasis::Plain};
    }
    if (step->outcome == AxisOutcome::Ties && step->leader == leader) {
        return {"tie", Emphasis::Plain};
    }
    return {decided && axis == pair.closeness.runnerUp ? "runner-up" : "", Emphasis::Plain};
}

} // namespace

Row emptyAxisRow(Axis axis, std::size_t cells) {
    const auto number = static_cast<std::uint32_t>(numberOf(axis));
    Row row{std::vector<std::string>(cells), {ItemKind::Axis, number}, roleOf(axis), Emphasis::Faint};
    // Figure spaces keep the names in line.
    row.cells[0] = fmt::format("{}{}  {}", number < 10 ? "\u2007" : "", number, axisName(axis));
    return row;
}

Table axisTable(const PairAnalysis& pair, std::size_t cursor) {
    using enum Column::Kind;
    Table table{
        Page::Why, "Axes", {{"Axis", 0.385}, {"Shadows", 0.2, Bars}, {"Overlap", 0.195, Number}, {"", 0.22}}, {}};
    // One scale for all rows, wide enough for the box however it is turned and for a gap beside it.
    const double reach = std::max(2.4 * pair.query.box.halfExtents.norm(), 1e-300);
    const auto scaled = [&](Interval interval) {
        return Interval{0.5 + interval.low / (2 * reach), 0.5 + interval.high / (2 * reach)};
    };
    const bool searching = std::holds_alternative<AxisStep>(pair.trace.steps[cursor]);
    for (const AxisShadows& axis : pair.axes) {
        Row& row = table.rows.emplace_back(emptyAxisRow(axis.axis, table.columns.size()));
        if (searching && std::cmp_greater(numberOf(axis.axis), cursor + 1)) {
            continue;
        }
        std::tie(row.cells[3], row.emphasis) = stateOf(pair, axis.axis, cursor);
        if (!axis.zeroLength) {
            row.cells[2] = std::abs(axis.overlap) <= pair.trace.touchTolerance ? "0" : shortNumber(axis.overlap);
            row.bars = {scaled(axis.box), scaled(axis.triangle)};
            row.tip = workingOf(pair, axis);
        }
    }
    return table;
}

std::vector<Contact> contactsKnownAt(const PairAnalysis& pair, std::size_t cursor) {
    std::vector<Contact> contacts;
    for (const PairStep& any : std::span(pair.trace.steps).first(cursor + 1)) {
        if (const auto* step = std::get_if<ContactStep>(&any); step != nullptr && step->fate == ContactFate::Kept) {
            contacts.push_back(step->contact);
        }
    }
    return contacts;
}

Table contactTable(const PairAnalysis& pair, std::uint32_t box, std::size_t cursor) {
    Table table{
        Page::Why, "Contacts", {{"Contact", 0.39}, {"On the box", 0.42}, {"Depth", 0.19, Column::Kind::Number}}, {}};
    const double scale = pair.query.box.halfExtents.maxCoeff();
    for (const Contact& contact : contactsKnownAt(pair, cursor)) {
        table.rows.push_back(
            {{featuresName(contact.features), pointText(contact.onBox, scale), shortNumber(contact.depth, 3)},
             {ItemKind::Contact, static_cast<std::uint32_t>(table.rows.size()), box},
             Role::Contact,
             Emphasis::Plain,
             {},
             fmt::format("On the box {}\nOn the triangle {}\nDepth {}", pointText(contact.onBox, scale * 1e-6),
                         pointText(contact.onTriangle, scale * 1e-6), contact.depth)});
    }
    const auto overCap = std::ranges::count_if(std::span(pair.trace.steps).first(cursor + 1), [](const PairStep& step) {
        return std::holds_alternative<ContactStep>(step) && std::get<ContactStep>(step).fate == ContactFate::OverCap;
    });
    if (overCap > 0) {
        table.note = fmt::format("The cap drops {}.", counted(overCap, "more contact"));
    }
    if (table.rows.empty()) {
        table.note = cursor + 1 == pair.trace.steps.size() ? "No contacts." : "No contacts yet.";
    }
    return table;
}

Role roleOfComparison(const Comparison& comparison) {
    if (comparison.run.engine == nullptr) {
        return Role::Bad;
    }
    constexpr std::array roles{Role::Rival, Role::Text, Role::Cell};
    return roles[static_cast<std::size_t>(comparison.run.engine - engines().data()) % roles.size()];
}

std::string nameOf(const Comparison& comparison) {
    return comparison.run.engine != nullptr ? std::string(comparison.run.engine->name) : "Your answer";
}

std::vector<Table> comparisonTables(const BodyAnalysis& analysis) {
    using enum Column::Kind;
    Table answers{Page::Compare,
                  "Answers",
                  {{"Answer of", 0.27},
                   {"Depth", 0.19, Number},
                   {"Normal off", 0.2, Number},
                   {"Points", 0.14, Number},
                   {"Verdict", 0.2, Number}},
                  {}};
    Table builds{Page::Compare,
                 "Builds",
                 {{"Engine", 0.27}, {"Version", 0.25}, {"Precision", 0.25}, {"Margin", 0.23, Number}},
                 {}};
    if (!analysis.pair) {
        answers.note = "Engines are compared one pair at a time. Choose a triangle to step into.";
        return {answers};
    }
    const PairResult reference =
        collide({analysis.pair->query.box, analysis.surface.triangle(analysis.pair->triangle), {}});
    const auto cellsOf = [&](std::string name, const Answer& answer, std::string_view state) {
        const bool turned = answer.hit && answer.normal && reference.hit();
        return std::vector<std::string>{
            std::move(name), answer.hit ? shortNumber(answer.depth.value_or(NAN)) : "miss",
            turned ? fmt::format("{:.1f}°", degreesBetween(*answer.normal, reference.normal)) : "",
            answer.hit ? std::to_string(answer.points.size()) : "", std::string(state)};
    };
    answers.rows.push_back({cellsOf("Hitscope", Answer::of(reference), "exact"), {}, Role::Contact});
    std::vector<std::string> notes;
    for (std::uint32_t i = 0; i < analysis.comparisons.size(); ++i) {
        const auto& [run, diagnosis] = analysis.comparisons[i];
        const std::string name = nameOf(analysis.comparisons[i]);
        const std::string_view state = diagnosis.agrees ? "agrees" : "differs";
        const Item item{ItemKind::Engine, i};
        answers.rows.push_back({cellsOf(name, run.answer, run.failure.empty() ? state : "refuses"), item,
                                roleOfComparison(analysis.comparisons[i]),
                                diagnosis.agrees ? Emphasis::Plain : Emphasis::Strong});
        if (!run.failure.empty() || !diagnosis.agrees) {
            notes.push_back(fmt::format("{}: {}", name,
                                        run.failure.empty() ? diagnosisMessage(diagnosis, run.answer) : run.failure));
        }
        if (run.engine != nullptr) {
            builds.rows.push_back(
                {{name, run.engine->version, std::string(run.engine->precision), shortNumber(run.margin)},
                 item,
                 answers.rows.back().role});
        }
    }
    answers.note = notes.empty() ? "All agree, ties and single-precision rounding aside."
                                 : fmt::format("{}", fmt::join(notes, "\n\n"));
    if (engines().empty()) {
        builds.note = "This build has none of ODE, Bullet and FCL.";
    }
    return {answers, builds};
}

} // namespace hitscope
