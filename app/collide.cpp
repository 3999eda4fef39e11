#include "core/collision/collide.h"

#include "app/json_lines.h"
#include "core/io/json/pair_json.h"
#include "core/io/json/result_json.h"
#include "core/io/meshes/mesh_reader.h"
#include "core/mesh/collide_mesh.h"

namespace hitscope {

Exit runCollide(const std::string& input, const CollideOptions& options) {
    if (!options.mesh.empty()) {
        const Surface surface({readMesh(options.mesh)});
        return answerLines(input, LineOrder::Any, [&](const JsonNode& line, JsonWriter& out) {
            const auto [box, end] = readMovingBox(line["box"]);
            writeResult(out, collide(surface, {box.box()}));
            if (end) {
                writeImpact(out, sweep(surface, {box, *end}));
            }
        });
    }
    return answerLines(input, LineOrder::Any, [&](const JsonNode& line, JsonWriter& out) {
        const auto [box, end] = readMovingBox(line["box"]);
        const PairQuery query{box.box(), readTriangle(line["triangle"]), {}};
        writeResult(out, collide(query));
        if (end) {
            writeImpact(out, sweep({box, *end}, query.triangle));
        }
        if (options.axes) {
            writeAxisTable(out, query);
        }
    });
}

} // namespace hitscope
