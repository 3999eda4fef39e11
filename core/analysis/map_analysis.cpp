#include "core/analysis/map_analysis.h"

#include "core/base/input_error.h"
#include "core/map/probe.h"

namespace hitscope {
namespace {

std::shared_ptr<const EditedLevel> levelOf(const MapScene& scene, const MapAnalysis* previous) {
    if (previous != nullptr) {
        const EditedLevel& known = *previous->edited;
        if (known.source == scene.map && known.edits == scene.edits && known.quadtree == scene.quadtree) {
            return previous->edited;
        }
    }
    Level level = atPlace(scene.file->path, [&] { return Level(withEdits(*scene.map, scene.edits), scene.quadtree); });
    std::vector<MapProblem> problems = level.problems();
    std::vector<StuckThing> stuck = findStuckThings(level);
    return std::make_shared<const EditedLevel>(
        EditedLevel{scene.map, scene.edits, scene.quadtree, std::move(level), std::move(problems), std::move(stuck)});
}

} // namespace

MapAnalysis analyzeMap(const MapScene& scene, const Focus& focus, const MapAnalysis* previous) {
    MapAnalysis analysis;
    analysis.edited = levelOf(scene, previous);
    for (std::size_t i = 0; i < scene.movers.size(); ++i) {
        analysis.results.push_back(probe(analysis.level(), scene.queryFor(i)));
    }
    if (scene.movers.empty()) {
        return analysis;
    }
    const std::uint32_t mover = focus.body < scene.movers.size() ? focus.body : 0;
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
