#include "core/present/map/map_presenter.h"

#include "core/present/map/map_backdrops.h"
#include "core/present/map/map_drawing.h"
#include "core/present/map/map_story.h"
#include "core/present/map/map_tables.h"

namespace hitscope {

Story storyOf(const MapScene& scene, const MapAnalysis& analysis) {
    return analysis.mover ? mapStory(scene, analysis)
                          : Story::withoutSteps({"No mover", "Add a mover, or click a monster to become it."});
}

void MapPresenter::present(const Study& study, const MapScene& scene, const MapAnalysis& analysis, Presentation& out) {
    const Level& level = analysis.level();
    const LayerSet& layers = study.view.layers;
    const std::vector<ThingId>& liftedThings = analysis.query.liftedThings;
    std::optional<MapProgress> progress;
    if (analysis.mover) {
        for (Table& table : mapTables(scene, analysis, progress.emplace(analysis, out.cursor))) {
            out.add(std::move(table));
        }
    }
    out.tables.push_back(stuck_.get(analysis.edited, [&] { return stuckTable(*analysis.edited); }));
    out.tables.push_back(problems_.get(analysis.edited, [&] { return problemTable(*analysis.edited); }));

    const BackdropKey key{analysis.edited, layers, liftedThings};
    out.view2d.backdrop = plan_.get(key, [&] { return mapPlan(level, layers, liftedThings); });
    drawMapQuery(out.view2d, MapProjection::Plan, scene, analysis, progress ? &*progress : nullptr, study.view);
    if (layers.has(Layer::Things) && !level.map.things.empty()) {
        out.view2d.legend.insert(out.view2d.legend.begin() + 1, {"Monster", {Role::Edge, 0.7}});
    }
    if (layers.has(Layer::Map3d)) {
        out.view3d.backdrop = relief_.get(key, [&] { return mapRelief(level, layers, liftedThings); });
        drawMapQuery(out.view3d, MapProjection::Relief, scene, analysis, progress ? &*progress : nullptr, study.view);
    }
    if (const auto& stand = study.surveys.stand; stand && layers.has(Layer::WhereItStands)) {
        out.view2d.raster = stand_.get(stand, [&] { return standRaster(*stand); });
        out.view2d.legend = *standLegend_.get(stand, [&] { return standLegend(*out.view2d.raster); });
        out.view2d.caption = "Shaded: where the mover's center cannot be, standing on the floor there";
    }

    const Rect whole = level.bounds.empty() ? Rect::around({}, 256) : level.bounds;
    const Rect near = analysis.mover ? analysis.query.bounds().grown(64 + analysis.query.body.radius) : whole;
    const Rect close = analysis.mover ? analysis.query.bounds().grown(32) : whole;
    const double z = analysis.result.z;
    if (analysis.trailPoint) {
        out.wayBack = "Back to where the mover is";
    }
    out.view3d.cutawaySpans = 0.5;
    out.view2d.followed = out.view3d.followed = analysis.mover.has_value();
    if (const auto* step = progress ? std::get_if<CellStep>(progress->current) : nullptr) {
        out.view2d.spotlight = Bounds3(lifted(step->cell.bounds.min), lifted(step->cell.bounds.max))
                                   .extend(lifted(analysis.query.position));
    }
    out.view3d.usualCamera = {.yaw = 35, .pitch = 40, .orthographic = false};
    out.view2d.subject = {lifted(near.min), lifted(near.max)};
    out.view2d.whole = {lifted(whole.min), lifted(whole.max)};
    // A small map opens whole, as does one whose mover is nowhere in it.
    constexpr double smallMapSide = 1300;
    const bool showAll = std::max(whole.size().x, whole.size().y) <= smallMapSide || !analysis.result.hasHeights();
    out.view2d.overview = showAll ? Bounds3(lifted(whole.grown(48).min), lifted(whole.grown(48).max))
                                  : Bounds3(lifted(near.grown(128).min), lifted(near.grown(128).max));
    out.view3d.subject = {lifted(close.min, z), lifted(close.max, z + analysis.query.body.height)};
    out.view3d.whole = {lifted(whole.min, z), lifted(whole.max, z)};
}

} // namespace hitscope
