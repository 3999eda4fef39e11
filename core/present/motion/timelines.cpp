#include "core/present/motion/timelines.h"

#include "core/present/common/words.h"
#include "core/present/surface/surface_story.h"

#include <fmt/format.h>

namespace hitscope {

Timeline pathTimeline(const Study& study) {
    Timeline timeline;
    timeline.cursor = study.view.focus.pathFraction;
    timeline.caption = fmt::format("{:.4g}% along", 100 * timeline.cursor);
    if (!study.surveys.path) {
        return timeline;
    }
    const auto& [request, survey] = *study.surveys.path;
    const Vec3 up = directionOf(std::get<BodyScene>(study.scene.content).up);
    const PathSample now = request.obstacle.sample(alongPath(request.start, request.end, timeline.cursor).box());
    const auto addChart = [&](std::string title, std::string_view unit, const auto& valueOf) {
        Series series;
        for (const PathSample& sample : survey.samples) {
            series.points.emplace_back(sample.fraction, sample.hit ? valueOf(sample) : NAN);
            series.roles.push_back(roleOf(sample.axis));
        }
        timeline.charts.push_back(
            {std::move(title), now.hit ? shortNumber(valueOf(now)) + std::string(unit) : "apart", {series}});
    };
    addChart("Axis", "", [](const PathSample& sample) { return static_cast<double>(numberOf(sample.axis)); });
    addChart("Depth", "", [](const PathSample& sample) { return sample.depth; });
    addChart("Normal from up", "°",
             [&](const PathSample& sample) { return std::round(100 * degreesBetween(sample.normal, up)) / 100; });
    addChart("Contacts", "", [](const PathSample& sample) { return static_cast<double>(sample.contacts); });
    for (const PathJump& jump : survey.jumps) {
        timeline.jumps.push_back({jump.before.fraction, jump.after.fraction});
    }
    timeline.legend = {{"Triangle axis", Role::Triangle, LegendEntry::Swatch::Line},
                       {"Box axis", Role::Box, LegendEntry::Swatch::Line},
                       {"Edge axis", Role::Edge, LegendEntry::Swatch::Line}};
    return timeline;
}

Table jumpTable(const PathSurvey& survey, double fraction) {
    using enum Column::Kind;
    Table table{Page::Jumps,
                "Jumps",
                {{"Jump", 0.3},
                 {"Axis", 0.13, Number},
                 {"Depth", 0.2, Number},
                 {"Contacts", 0.18, Number},
                 {"Turns", 0.19, Number}},
                {}};
    for (std::uint32_t index = 0; index < survey.jumps.size(); ++index) {
        const PathJump& jump = survey.jumps[index];
        for (const bool after : {false, true}) {
            const PathSample& side = after ? jump.after : jump.before;
            const bool turns = after && jump.before.hit && jump.after.hit;
            table.rows.push_back(
                {{after ? "after" : fmt::format("before {:.2f}%", 100 * side.fraction),
                  side.hit ? std::to_string(numberOf(side.axis)) : "apart", side.hit ? shortNumber(side.depth, 3) : "",
                  std::to_string(side.contacts),
                  turns ? fmt::format("{:.1f}°", degreesBetween(jump.before.normal, jump.after.normal)) : ""},
                 {ItemKind::Jump, index, after ? 1U : 0U},
                 roleOf(side.axis),
                 side.fraction == fraction ? Emphasis::Strong : Emphasis::Plain});
        }
    }
    if (survey.jumps.empty()) {
        table.note = "Nothing jumps along this path.";
    }
    if (!survey.complete) {
        table.note = fmt::format("Only the first {} are located.", counted(survey.jumps.size(), "jump"));
    }
    return table;
}

Timeline simulationTimeline(const Study& study, const BodyScene& scene, const BodyAnalysis& analysis) {
    Timeline timeline;
    timeline.end = scene.simulation.frames();
    timeline.perSecond = 1 / scene.simulation.timeStep;
    timeline.caption = capitalized(analysis.failure);
    if (analysis.lanes.empty() || scene.boxes.empty()) {
        return timeline;
    }
    timeline.cursor = analysis.lanes[0].frame.index;
    timeline.caption =
        fmt::format("Frame {}, {:.3f} s", analysis.lanes[0].frame.index, timeline.cursor * scene.simulation.timeStep);
    timeline.charts = {{"Height", "", {}}, {"Speed", "", {}}, {"Depth", "", {}}};
    const std::uint32_t box = analysis.box.value_or(0);
    const auto valuesOf = [](const MotionSample& sample) {
        return std::array{sample.height, sample.speed, sample.depth};
    };
    for (std::size_t lane = 0; lane < analysis.lanes.size(); ++lane) {
        const SimulationLane& own = analysis.lanes[lane];
        const Role role = lane == 0 ? Role::Box : Role::Rival;
        const auto now = valuesOf(sampleOf(own.frame, box, own.results[box], directionOf(scene.up)));
        const bool surveyed = study.surveys.run && lane < study.surveys.run->result.motions.size();
        for (std::size_t chart = 0; chart < now.size(); ++chart) {
            timeline.charts[chart].reading +=
                (lane == 0 ? "" : " | ") + shortNumber(std::abs(now[chart]) < 1e-6 ? 0 : now[chart], 3);
            Series& series = timeline.charts[chart].series.emplace_back(Series{{}, {role}, lane > 0});
            for (const MotionSample& sample :
                 surveyed ? std::span(study.surveys.run->result.motions[lane]) : std::span<const MotionSample>()) {
                series.points.emplace_back(sample.frame, valuesOf(sample)[chart]);
            }
        }
        timeline.legend.push_back({std::string(sourceName(own.simulator->setup().source)), role,
                                   lane == 0 ? LegendEntry::Swatch::Line : LegendEntry::Swatch::DashedLine});
        if (surveyed && !study.surveys.run->result.histories[lane]->failure().empty()) {
            timeline.caption = capitalized(study.surveys.run->result.histories[lane]->failure());
        }
    }
    return timeline;
}

} // namespace hitscope
