#pragma once

#include "core/map/tessellation.h"
#include "core/spatial/quadtree.h"

namespace hitscope {

// A linedef beside its ends, so that testing it waits for memory once.
struct PlacedLinedef {
    Point2 start;
    Point2 end;
    SectorId front;
    SectorId back;
    Blocking blocks;
};

// A map made ready for queries.
struct Level {
    explicit Level(Map source, QuadtreeSettings settings = {}, const std::stop_token& stop = {});

    Map map;
    Tessellation tessellation;
    std::vector<PlacedLinedef> lines;
    Quadtree geometry;    // TRIANGLE and LINEDEF elements.
    Quadtree solidThings; // THING elements.
    Rect bounds;

    [[nodiscard]] Rect boundsOf(Element element) const;
    // Those found while reading, then those found while tessellating.
    [[nodiscard]] std::vector<MapProblem> problems() const;
    [[nodiscard]] std::vector<double> sectorAreas() const;
};

} // namespace hitscope
