#pragma once

#include "core/analysis/map_analysis.h"

#include <map>

namespace hitscope {

// What a position query has found by a given step. Tables and drawings both start from it.
struct MapProgress {
    struct LinedefState {
        bool hit = false;
        bool judged = false;
        std::optional<Blocker> blocker;
    };
    struct TriangleState {
        bool holdsCenter = false;
        bool centerHeld = false;
        bool centerTested = false;
    };
    struct SectorState {
        bool byBoxCenter = false;
        bool byTriangleCenter = false;
        std::vector<LinedefId> byLinedefs;
    };

    MapProgress(const MapAnalysis& analysis, std::size_t cursor);

    std::vector<CellStep> cells;
    std::map<std::uint32_t, TriangleState> triangles; // The candidates.
    std::map<LinedefId, LinedefState> linedefs;
    std::map<SectorId, SectorState> sectors;
    std::vector<ThingStep> things;
    std::vector<HeightStep> heights;
    const PositionStep* current;
    bool finished;
};

} // namespace hitscope
