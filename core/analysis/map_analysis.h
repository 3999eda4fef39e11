#pragma once

#include "core/map/audit.h"
#include "core/map/position_trace.h"
#include "core/scene/scene.h"

namespace hitscope {

// The scene's map with its edits applied, and all that follows from the map alone.
struct EditedLevel {
    std::shared_ptr<const Map> source;
    MapEdits edits;
    QuadtreeSettings quadtree;
    Level level;
    std::vector<MapProblem> problems;
    std::vector<StuckThing> stuck;
};

struct MapAnalysis {
    std::shared_ptr<const EditedLevel> edited;
    std::vector<PositionResult> results; // One a mover, where it is now.
    std::optional<std::uint32_t> mover;  // The one that is explained.
    std::optional<std::uint32_t> trailPoint;
    PositionQuery query; // For that mover, or for the chosen point of its trail.
    PositionResult result;
    PositionTrace trace;

    [[nodiscard]] const Level& level() const { return edited->level; }
};

// `known` itself, if that is still right. It may be null.
std::shared_ptr<const EditedLevel> levelOf(const MapScene& scene, const std::shared_ptr<const EditedLevel>& known,
                                           const std::stop_token& stop);

// `previous` only saves work: it never changes the result.
MapAnalysis analyzeMap(const MapScene& scene, const Focus& focus, const MapAnalysis* previous,
                       const std::stop_token& stop);

} // namespace hitscope
