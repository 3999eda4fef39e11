#include "core/map/probe.h"

#include "app/json_lines.h"
#include "core/io/json/result_json.h"
#include "core/io/maps/map_reader.h"
#include "core/io/scenes/map_json.h"

#include <fmt/format.h>

namespace hitscope {

Exit runProbe(const Subject& subject, const std::string& input, const ProbeOptions& options) {
    const auto file = readMapFile(locateMapFile(subject.file, {}));
    const auto map = file->find(subject.map);
    const Level level = atPlace(file->path, [&] { return Level(*map); });
    for (const MapProblem& problem : map->problems) {
        if (problem.kind == ProblemKind::NotModeled || problem.kind == ProblemKind::BadReference) {
            fmt::print(stderr, "hitscope: {}: {}: {}\n", file->path, map->name, problem.message);
        }
    }
    return answerLines(input, LineOrder::Any, [&](const JsonNode& line, JsonWriter& out) {
        const Mover mover = readPosition(line);
        PositionQuery query{mover.position, mover.z, mover.body, options.basicRules ? Rules::Basic : Rules::Doom};
        line.read("things", query.things, &JsonNode::flag);
        if (options.verdictOnly) {
            const std::optional<BlockReason> reason = firstBlockReason(level, query);
            out.field("allowed", !reason);
            if (reason) {
                out.key("reason").word(idOf(*reason));
            }
            return;
        }
        thread_local PositionResult result;
        probeInto(level, query, result);
        writeResult(out, result);
    });
}

} // namespace hitscope
