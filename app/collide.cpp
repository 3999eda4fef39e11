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
            writeResult(out, collide(surface, {readBox(line["box"]).box()}));
        });
    }
    return answerLines(input, LineOrder::Any, [&](const JsonNode& line, JsonWriter& out) {
        const PairQuery query{readBox(line["box"]).box(), readTriangle(line["triangle"]), {}};
        writeResult(out, collide(query));
        if (options.axes) {
            writeAxisTable(out, query);
        }
    });
}

} // namespace hitscope
