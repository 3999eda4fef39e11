#include "core/present/motion/timelines.h"

#include "core/present/common/words.h"
#include "core/present/surface/surface_story.h"

#include <fmt/format.h>

namespace hitscope {

namespace {

std::string_view nameOf(IncidentKind kind) {
    return kind == IncidentKind::Ghost ? "Ghost" : "Tunneling";
}

std::string pendingNote(const Study& study) {
    return study.surveys.failure.empty() ? "Working…" : "Unknown: " + study.surveys.failure;
}

Row jumpRow(const PathJump& jump, std::uint32_t index, bool after, double cursor) {
    const PathSample& side = after ? jump.after : jump.before;
    const bool turns = after && jump.before.hit && jump.after.hit;
    return {{after ? "after" : fmt::format("before {:.2f}%", 100 * side.fraction),
             side.hit ? std::to_string(numberOf(side.axis)) : "apart", side.hit ? shortNumber(side.depth, 3) : "",
             std::to_string(side.contacts),
             turns ? fmt::format("{:.1f}°", degreesBetween(jump.before.normal, jump.after.normal)) : ""},
            {ItemKind::Jump, index, after ? 1U : 0U},
            roleOf(side.axis),
            side.fraction == cursor ? Emphasis::Strong : Emphasis::Plain};
}

std::string noteOnJumps(const PathSurvey& survey) {
    if (!survey.complete) {
        return fmt::format("Only the first {} are located.", counted(survey.jumps.size(), "jump"));
    }
    if (survey.majorOnly) {
        return "The axis or the number of contacts changes too often to list. These are the touches, and the turns of "
               "the normal.";
    }
    return survey.jumps.empty() ? "Nothing jumps along this path." : "";
}

// Those of one run, once it has been surveyed.
std::span<const Incident> incidentsIn(const Study& study, std::size_t lane) {
    const bool surveyed = study.surveys.run && lane < study.surveys.run->result.histories.size();
    return surveyed ? std::span(study.surveys.run->result.histories[lane]->incidents()) : std::span<const Incident>();
}

void markIncidents(Timeline& timeline, const Study& study, const BodyScene& scene, std::size_t lane) {
    const Role role = lane == 0 ? Role::Bad : Role::Rival;
    for (const Incident& incident : incidentsIn(study, lane)) {
        const bool ghost = incident.kind == IncidentKind::Ghost;
        const MarkerShape shape = ghost ? MarkerShape::Cross : MarkerShape::Diamond;
        timeline.marks.push_back(
            {{static_cast<double>(incident.frame), static_cast<double>(incident.lastFrame)}, role, shape});
        addOnce(timeline.legend, LegendEntry::ofMarker(std::string(nameOf(incident.kind)), role, shape));
        if (lane == 0 && !ghost && incident.frame == timeline.cursor) {
            const bool several = scene.boxes.size() > 1 && incident.box < scene.boxes.size();
            timeline.caption += fmt::format(": {}through {}", several ? scene.boxName(incident.box) + " " : "",
                                            scene.triangleName(incident.triangle));
        }
    }
}

} // namespace

Timeline pathTimeline(const Study& study, const BodyAnalysis& analysis) {
    Timeline timeline;
    timeline.cursor = study.view.focus.pathFraction;
    timeline.caption = percent(timeline.cursor) + " along";
    if (!study.surveys.path) {
        return timeline;
    }
    const PathSurvey& survey = study.surveys.path->result;
    const Vec3 up = directionOf(std::get<BodyScene>(study.scene.content).up);
    const PathSample now =
        analysis.pair ? sampleOf(analysis.pair->result) : sampleOf(analysis.traced, analysis.query.box.halfExtents);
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
        timeline.marks.push_back({{jump.before.fraction, jump.after.fraction}, Role::Bad, MarkerShape::Diamond, true});
    }
    timeline.legend = {{"Axis 1", Role::Triangle, LegendEntry::Swatch::Line},
                       {"2–4", Role::Box, LegendEntry::Swatch::Line},
                       {"5–13", Role::Edge, LegendEntry::Swatch::Line}};
    if (analysis.sweep && analysis.sweep->impact) {
        const double time = analysis.sweep->impact->time;
        timeline.marks.push_back({{time, time}, Role::Contact, MarkerShape::Ring});
        timeline.legend.push_back(LegendEntry::ofMarker("First touch", Role::Contact, MarkerShape::Ring));
    }
    return timeline;
}

Table jumpTable(const Study& study) {
    using enum Column::Kind;
    Table table{Page::Jumps,
                "Jumps",
                {{"Jump", 0.3},
                 {"Axis", 0.13, Number},
                 {"Depth", 0.2, Number},
                 {"Contacts", 0.18, Number},
                 {"Turns", 0.19, Number}},
                {}};
    const std::optional<PathRequest> wanted = study.wantedSurveys().path;
    table.working = wanted && !answers(study.surveys.path, wanted);
    if (!wanted || !study.surveys.path) {
        table.note = wanted ? pendingNote(study) : "This box has no path, or nothing to meet.";
        return table;
    }
    const PathSurvey& survey = study.surveys.path->result;
    for (std::uint32_t index = 0; index < survey.jumps.size(); ++index) {
        for (const bool after : {false, true}) {
            table.rows.push_back(jumpRow(survey.jumps[index], index, after, study.view.focus.pathFraction));
        }
    }
    table.note = table.working ? pendingNote(study) : noteOnJumps(survey);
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
    // There is no room for the names of two runs beside those of the marks. The view above has them too.
    if (analysis.lanes.size() > 1 && incidentsIn(study, 0).size() + incidentsIn(study, 1).size() > 0) {
        timeline.legend.clear();
    }
    for (std::size_t lane = 0; lane < analysis.lanes.size(); ++lane) {
        markIncidents(timeline, study, scene, lane);
    }
    return timeline;
}

std::optional<Table> incidentTable(const Study& study, const BodyScene& scene, const BodyAnalysis& analysis) {
    const std::optional<RunRequest> wanted = study.wantedSurveys().run;
    if (!wanted) {
        return std::nullopt;
    }
    Table table{Page::Events,
                "Events",
                {{"Event", 0.24}, {"Box", 0.24}, {"On", 0.3}, {"Frames", 0.22, Column::Kind::Number}},
                {}};
    for (std::uint32_t lane = 0; lane < analysis.lanes.size(); ++lane) {
        const std::string_view run = sourceName(analysis.lanes[lane].simulator->setup().source);
        for (std::uint32_t index = 0; const Incident& incident : incidentsIn(study, lane)) {
            const int now = analysis.lanes[lane].frame.index;
            // The survey may be of a scene that had more boxes.
            const std::string box = incident.box < scene.boxes.size() ? scene.boxName(incident.box) : "a box";
            table.rows.push_back(
                {.cells = {std::string(nameOf(incident.kind)), box, scene.triangleName(incident.triangle),
                           incident.lastFrame == incident.frame
                               ? std::to_string(incident.frame)
                               : fmt::format("{}–{}", incident.frame, incident.lastFrame)},
                 .item = {ItemKind::Incident, index++, lane},
                 .role = lane == 0 ? Role::Bad : Role::Rival,
                 .emphasis = incident.frame <= now && now <= incident.lastFrame ? Emphasis::Strong : Emphasis::Plain,
                 .tip = fmt::format("Run: {}. Click to go there.", run)});
        }
        if (incidentsIn(study, lane).size() >= History::mostIncidents) {
            table.note = fmt::format("Only a run's first {} are listed.", withCommas(History::mostIncidents));
        }
    }
    if (analysis.lanes.size() > 1 && table.note.empty()) {
        table.note = fmt::format("Red: {}. Violet: {}.", sourceName(analysis.lanes[0].simulator->setup().source),
                                 sourceName(analysis.lanes[1].simulator->setup().source));
    }
    if (table.rows.empty()) {
        table.note = "No box has a ghost contact or tunnels.";
    }
    table.working = !answers(study.surveys.run, wanted);
    if (table.working) {
        table.note = pendingNote(study);
    }
    return table;
}

} // namespace hitscope
