#include "core/map/map_edits.h"

#include <fmt/format.h>

namespace hitscope {

Map withEdits(Map map, const MapEdits& edits) {
    const auto exists = [&](std::string_view what, std::uint32_t id, std::size_t count) {
        if (id >= count) {
            map.problems.push_back(
                {ProblemKind::BadReference,
                 fmt::format("The scene edits {} {}, which does not exist (the map has {})", what, id, count)});
        }
        return id < count;
    };
    for (const auto& [id, position] : edits.vertices) {
        if (exists("vertex", id, map.vertices.size())) {
            map.vertices[id] = position;
        }
    }
    for (const auto& [id, sector] : edits.sectors) {
        if (exists("sector", id, map.sectors.size())) {
            map.sectors[id] = sector;
        }
    }
    for (const auto& [id, blocks] : edits.linedefs) {
        if (exists("linedef", id, map.linedefs.size())) {
            map.linedefs[id].blocks = blocks;
        }
    }
    return map;
}

} // namespace hitscope
