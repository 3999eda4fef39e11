#pragma once

#include "core/map/map.h"

#include <map>

namespace hitscope {

// "What if" changes. They live in the scene; the map's file is never written.
struct MapEdits {
    std::map<VertexId, Point2> vertices;
    std::map<SectorId, Sector> sectors;
    std::map<LinedefId, Blocking> linedefs;

    [[nodiscard]] std::size_t size() const { return vertices.size() + sectors.size() + linedefs.size(); }
    bool operator==(const MapEdits&) const = default;
};

// An edit of something that the map no longer has becomes one of its problems.
Map withEdits(Map map, const MapEdits& edits);

} // namespace hitscope
