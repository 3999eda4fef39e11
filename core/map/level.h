#pragma once

#include "core/map/tessellation.h"
#include "core/spatial/quadtree.h"

namespace hitscope {

// A map made ready for queries.
struct Level {
    explicit Level(Map source, QuadtreeSettings settings = {});

    Map map;
    Tessellation tessellation;
    Quadtree geometry;    // TRIANGLE and LINEDEF elements.
    Quadtree solidThings; // THING elements.
    Rect bounds;

    // Those found while reading, then those found while tessellating.
    [[nodiscard]] std::vector<MapProblem> problems() const;
    [[nodiscard]] std::vector<double> sectorAreas() const;
};

} // namespace hitscope
