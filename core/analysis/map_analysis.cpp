#include "core/analysis/map_analysis.h"

#include "core/base/input_error.h"
#include "core/map/probe.h"

namespace hitscope {

std::shared_ptr<const EditedLevel> levelOf(const MapScene& scene, const std::shared_ptr<const EditedLevel>& known,
                                           const std::stop_token& stop) {
    if (known && known->source == scene.map && known->edits == scene.edits && known->quadtree == scene.quadtree) {
        return known;
    }
    Level level =
        atPlace(scene.file->path, [&] { return Level(withEdits(*scene.map, scene.edits), scene.quadtree, stop); });
    std::vector<MapProblem> problems = level.problems();
    std::vector<StuckThing> stuck = findStuckThings(level);
    return std::make_shared<const EditedLevel>(
        EditedLevel{scene.map, scene.edits, scene.quadtree, std::move(level), std::move(problems), std::move(stuck)});
}

MapAnalysis analyzeMap(const MapScene& scene, const Focus& focus, const MapAnalysis* previous,
                       const std::stop_token& stop) {
    MapAnalysis analysis;
    analysis.edited = levelOf(scene, previous != nullptr ? previous->edited : nullptr, stop);
    for (std::size_t i = 0; i < scene.movers.size(); ++i) {
        throwIfCanceled(stop);
        analysis.results.push_back(probe(analysis.level(), scene.queryFor(i)));
    }
    if (scene.movers.empty()) {
        return analysis;
    }
    const std::uint32_t mover = focus.bodyAmong(scene.movers.size());
    analysis.mover = mover;
    analysis.query = scene.queryFor(mover);
    if (const auto& trail = scene.movers[mover].trail; focus.trailPoint && *focus.trailPoint < trail.size()) {
        analysis.trailPoint = focus.trailPoint;
        analysis.query.position = trail[*focus.trailPoint].attempted;
        analysis.query.z = trail[*focus.trailPoint].z;
    }
    analysis.result = probe(analysis.level(), analysis.query, analysis.trace);
    return analysis;
}

} // namespace hitscope
