#include "core/analysis/checking.h"

#include "core/io/json/expectation.h"
#include "core/io/json/result_json.h"
#include "core/scene/ids.h"

namespace hitscope {
namespace {

void writeStudied(JsonWriter& out, const MapAnalysis& analysis, const Surveys& /*surveys*/) {
    if (analysis.mover) {
        writeResult(out, analysis.result);
    }
}

void writeStudied(JsonWriter& out, const BodyAnalysis& analysis, const Surveys& surveys) {
    if (!analysis.box) {
        return;
    }
    if (analysis.pair) {
        const PairResult& pair = analysis.pair->result;
        const ContactList& contacts = pair.contacts;
        writeResult(out, pair);
        writeWayOut(out, pair.hit() ? std::optional<Vec3>(pair.depth * pair.normal) : std::nullopt);
        if (!contacts.empty()) {
            out.field("deepest", std::ranges::max(contacts, {}, &Contact::depth).depth);
        }
    } else {
        const MeshResult& result = analysis.results[*analysis.box];
        writeResult(out, result);
        out.field("ghosts", std::ranges::count(result.contacts, true, &MeshContact::ghost));
        if (const MeshContact* deepest = result.deepest()) {
            out.field("deepest", deepest->depth);
            out.field("normal", deepest->normal);
        }
    }
    if (analysis.sweep) {
        writeImpact(out, analysis.sweep->impact);
    }
    for (const Comparison& comparison : analysis.comparisons) {
        out.key(comparison.run.engine != nullptr ? comparison.run.engine->id : "answer").object([&] {
            out.field("agrees", comparison.diagnosis.agrees);
            if (!comparison.diagnosis.causes.empty()) {
                out.field("cause", idOf(comparison.diagnosis.causes[0].cause));
            }
        });
    }
    for (std::size_t lane = 0; lane < analysis.lanes.size(); ++lane) {
        out.key(lane == 0 ? "simulated" : "compared").object([&] {
            writeBodyState(out, analysis.lanes[lane].frame.bodies[*analysis.box]);
            if (surveys.run && lane < surveys.run->result.histories.size()) {
                writeIncidents(out, surveys.run->result.histories[lane]->incidents());
            }
        });
    }
    if (surveys.path) {
        out.field("jumps", surveys.path->result.jumps.size());
    }
}

} // namespace

std::string answerAsJson(const Study& study) {
    JsonWriter out;
    out.object([&] {
        std::visit([&](const auto& analysis) { writeStudied(out, analysis, study.surveys); }, *study.analysis);
    });
    return std::string(out.text());
}

std::vector<std::string> checkExpectations(Study study) {
    const SurveyRequests wanted = study.wantedSurveys();
    // A whole run is long, and only its events need it.
    const bool needsRun = expectsEvents(study.scene.expect);
    study.surveys = runSurveys({.path = wanted.path, .run = needsRun ? wanted.run : std::nullopt}, study.surveys);
    return unmetExpectations(study.scene.expect, answerAsJson(study));
}

} // namespace hitscope
