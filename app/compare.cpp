#include "app/json_lines.h"
#include "core/engines/adapters/engine.h"
#include "core/engines/diagnosis/agreement.h"
#include "core/io/json/pair_json.h"
#include "core/io/json/result_json.h"
#include "core/present/pair/diagnosis_words.h"

#include <fmt/format.h>

namespace hitscope {
namespace {

void writeEngines(JsonWriter& out, const PairQuery& query, const PairResult& reference) {
    for (const Engine& engine : engines()) {
        const EngineRun run = runEngine(engine, query.box, query.triangle);
        out.key(engine.id).object([&] {
            if (run.failure.empty()) {
                writeAnswer(out, run.answer);
                out.field("agrees", agrees(query, reference, run.answer));
            } else {
                out.field("error", run.failure);
            }
            out.field("version", engine.version);
            out.field("precision", engine.precision);
            out.field("margin", run.margin);
        });
    }
}

} // namespace

Exit runCompare(const std::string& input, bool withEngines) {
    CaseHistory history;
    const Exit status = answerLines(input, LineOrder::OneByOne, [&](const JsonNode& line, JsonWriter& out) {
        const ReportedPair pair = readReportedPair(line);
        if (!pair.answer) {
            line.fail(R"("answer" is missing)");
        }
        Diagnosis diagnosis = diagnose(pair.box, pair.triangle, *pair.answer);
        history.add(diagnosis);
        out.field("agrees", diagnosis.agrees);
        out.key("causes").list(diagnosis.causes, [&](const Finding& finding) { out.value(idOf(finding.cause)); });
        out.field("message", diagnosisMessage(diagnosis, *pair.answer));
        if (diagnosis.reference) {
            out.key("reference").object([&] { writeResult(out, *diagnosis.reference); });
        } else {
            out.key("reference").raw("null");
        }
        out.key("engines").object([&] {
            if (withEngines && diagnosis.reference) {
                writeEngines(out, {pair.box.box(), pair.triangle, {}}, *diagnosis.reference);
            }
        });
    });
    if (history.disagreements() > 0) {
        fmt::print(stderr, "{}\n", historySummary(history));
    }
    return status == Exit::Done && history.disagreements() > 0 ? Exit::CheckFailed : status;
}

} // namespace hitscope
