#include "core/present/map/map_drawing.h"

#include "core/base/overloaded.h"
#include "core/present/common/words.h"
#include "core/present/map/map_backdrops.h"
#include "core/present/map/map_story.h"

#include <fmt/format.h>

namespace hitscope {
namespace {

constexpr std::size_t mostLabels = 8;

class MapDrawer {
public:
    MapDrawer(DrawList& list, MapProjection projection, const MapAnalysis& analysis, const LayerSet& layers)
        : list_(list), relief_(projection == MapProjection::Relief), analysis_(analysis), level_(analysis.level()),
          map_(level_.map), layers_(layers) {}

    void cells(const MapProgress& progress) {
        if (!layers_.has(Layer::VisitedCells) || relief_) {
            return;
        }
        const bool searching = std::holds_alternative<CellStep>(*progress.current);
        for (const auto& [cell, entered] : progress.cells) {
            if (entered && (cell.leaf || searching)) {
                list_.bodies.outline(cornersOf(cell.bounds), {Role::Cell, cell.leaf ? 0.9 : 0.5}, 1, LineStyle::Dashed);
            }
        }
        list_.legend.push_back({"Cell", Role::Cell, LegendEntry::Swatch::DashedLine});
    }

    void triangles(const MapProgress& progress) {
        for (const auto& [id, state] : progress.triangles) {
            const bool hit = (state.holdsCenter || state.centerHeld) && layers_.has(Layer::Hits);
            if (hit) {
                list_.bodies.fill(cornersOfTriangle(id), {Role::Triangle, 0.15});
            }
            if (hit || layers_.has(Layer::Candidates)) {
                list_.bodies.outline(cornersOfTriangle(id), {Role::Triangle, hit ? 0.8 : 0.4}, 1);
            }
            if (state.centerTested && layers_.has(Layer::Centers) && !relief_) {
                const Vec3 center = lifted(level_.tessellation.triangles[id].center());
                list_.overlay.markers.push_back({center,
                                                 {Role::Triangle, state.centerHeld ? 1 : 0.7},
                                                 state.centerHeld ? MarkerShape::Diamond : MarkerShape::Ring,
                                                 state.centerHeld ? 4 : 2.5});
            }
        }
        if (layers_.has(Layer::Candidates)) {
            list_.legend.push_back({"Candidate", {Role::Triangle, 0.6}, LegendEntry::Swatch::Line});
        }
        if (layers_.has(Layer::Hits)) {
            list_.legend.push_back({"Hit triangle", {Role::Triangle, 0.45}});
        }
        if (layers_.has(Layer::Centers) && !relief_) {
            list_.legend.push_back(LegendEntry::ofMarker("Its center", Role::Triangle, MarkerShape::Diamond));
        }
    }

    void linedefs(const MapProgress& progress) {
        for (const auto& [id, state] : progress.linedefs) {
            if (state.hit && layers_.has(Layer::Hits)) {
                linedef(id, state.blocker ? Role::Bad : Role::Good, state.blocker ? 4.5 : 3);
                if (progress.linedefs.size() <= 2 * mostLabels || state.blocker) {
                    nameLinedef(id, state.blocker ? Role::Bad : Role::Good);
                }
            } else if (layers_.has(Layer::Candidates)) {
                linedef(id, {Role::Triangle, 0.8}, 2);
            }
        }
        if (layers_.has(Layer::Hits)) {
            list_.legend.push_back({"Passes", Role::Good, LegendEntry::Swatch::Line});
            list_.legend.push_back({"Blocks", Role::Bad, LegendEntry::Swatch::Line});
        }
    }

    void things(const MapProgress& progress) {
        for (const ThingStep& step : progress.things) {
            if (!step.blocks || step.candidate.reason != BlockReason::Thing) {
                continue;
            }
            const ThingId id = step.candidate.thing.value_or(0);
            list_.overlay.outline(cornersOf(step.bounds, height(analysis_.result.z)), Role::Bad, 2.5, LineStyle::Solid,
                                  {ItemKind::Thing, id});
            list_.overlay.labels.push_back(
                {lifted(step.bounds.max, height(analysis_.result.z)), nameOf(map_, map_.things[id]), Role::Bad});
        }
    }

    // Each recorded sector is named inside one of its candidate triangles, near the box but clear of it.
    void sectorNames(const MapProgress& progress) {
        const PositionQuery& query = analysis_.query;
        std::map<SectorId, std::pair<double, Point2>> places;
        for (const auto& [id, state] : progress.triangles) {
            const SectorTriangle& triangle = level_.tessellation.triangles[id];
            if (!progress.sectors.contains(triangle.sector)) {
                continue;
            }
            const Point2 away = triangle.center() - query.position;
            const double distance = std::min(length(away), 48 + 2 * query.body.radius);
            const Point2 place = query.position + away * (distance / std::max(length(away), 1e-9));
            if (triangle.contains(place)) {
                places[triangle.sector] = std::max(places[triangle.sector], {distance, place});
            }
        }
        for (const auto& [sector, place] : places) {
            if (!relief_ && places.size() <= mostLabels) {
                list_.overlay.labels.push_back(
                    {lifted(place.second), fmt::format("sector {}", sector), Role::Triangle, true});
            }
        }
        if (!relief_) {
            list_.keepClear = {lifted(query.bounds().min), lifted(query.bounds().max)};
        }
    }

    void currentStep(const PositionStep& current) {
        DrawLayer& overlay = list_.overlay;
        std::visit(Overloaded{[&](const CellStep& step) {
                                  const std::array corners = cornersOf(step.cell.bounds, height(analysis_.result.z));
                                  if (!relief_) {
                                      overlay.fill(corners, {step.entered ? Role::Cell : Role::Muted, 0.18});
                                  }
                                  overlay.outline(corners, step.entered ? Role::Cell : Role::Muted, 2.5);
                              },
                              [&](const CenterStep& step) {
                                  const std::array corners = cornersOfTriangle(step.triangle);
                                  const Vec3 center = step.test == CenterTest::BoxCenterInTriangle
                                                          ? lifted(analysis_.query.position, corners[0].z())
                                                          : Triangle{corners}.centroid();
                                  overlay.outline(corners, Role::Text, 2);
                                  overlay.markers.push_back({center, step.inside ? Role::Good : Role::Bad,
                                                             step.inside ? MarkerShape::Dot : MarkerShape::Cross, 5.5});
                              },
                              [&](const LineHitStep& step) { ringLinedef(step.linedef); },
                              [&](const LineRuleStep& step) { ringLinedef(step.linedef); },
                              [&](const HeightStep& step) { measure(step.rule, step.blocks ? Role::Bad : Role::Good); },
                              [&](const PositionVerdictStep&) {
                                  if (!analysis_.result.allowed()) {
                                      measure(mainBlocker(analysis_.result.blockers), Role::Bad);
                                  }
                              },
                              [](const auto&) {}},
                   current);
    }

    void mover(Point2 position, double z, const MoverBody& body, Paint paint, double width, Item item) {
        if (relief_) {
            const Box box{lifted(position, z + body.height / 2), {body.radius, body.radius, body.height / 2}};
            list_.bodies.fill(box, {paint.role, 0.16}, item);
            list_.bodies.outline(box, paint, width, LineStyle::Solid, item);
        } else {
            const std::array corners = cornersOf(Rect::around(position, body.radius));
            list_.bodies.fill(corners, {paint.role, 0.22}, item);
            list_.overlay.outline(corners, paint, width, LineStyle::Solid, item);
            if (layers_.has(Layer::Centers)) {
                list_.overlay.markers.push_back({lifted(position), paint, MarkerShape::Dot, 3, item});
            }
        }
    }

    void trail(const SharedList<TrailPoint>& points) {
        for (std::uint32_t i = 0; i < points.size() && layers_.has(Layer::Trail); ++i) {
            const Vec3 at = lifted(points[i].reached, height(points[i].z));
            if (i > 0) {
                list_.bodies.lines.push_back(
                    {lifted(points[i - 1].reached, height(points[i - 1].z)), at, {Role::Box, 0.7}, 1});
            }
            const bool blocked = points[i].blocked();
            if (!relief_) {
                list_.overlay.markers.push_back({at,
                                                 blocked ? Role::Bad : Role::Box,
                                                 blocked ? MarkerShape::Cross : MarkerShape::Ring,
                                                 2.5,
                                                 {ItemKind::TrailPoint, i}});
            }
        }
    }

    [[nodiscard]] double height(double z) const { return relief_ ? z : 0; }

private:
    [[nodiscard]] std::array<Vec3, 3> cornersOfTriangle(std::uint32_t id) const {
        const SectorTriangle& triangle = level_.tessellation.triangles[id];
        const double z = height(map_.sectors[triangle.sector].floor);
        return {lifted(triangle.corners[0], z), lifted(triangle.corners[1], z), lifted(triangle.corners[2], z)};
    }

    void linedef(LinedefId id, Paint paint, double width) {
        const Linedef& line = map_.linedefs[id];
        const double z = height(floorBeside(map_, line));
        list_.overlay.lines.push_back({lifted(map_.start(line), z),
                                       lifted(map_.end(line), z),
                                       paint,
                                       width,
                                       LineStyle::Solid,
                                       {ItemKind::Linedef, id}});
    }

    // Where the line has left the box, on its longer side.
    void nameLinedef(LinedefId id, Role role) {
        const Linedef& line = map_.linedefs[id];
        const Point2 center = analysis_.query.position;
        const Point2 nearest = closestOnSegment(center, map_.start(line), map_.end(line));
        const Point2 away =
            (length(map_.start(line) - center) > length(map_.end(line) - center) ? map_.start(line) : map_.end(line)) -
            nearest;
        const Point2 place =
            nearest + away * std::min(0.9, 2 * analysis_.query.body.radius / std::max(length(away), 1e-9));
        auto& labels = list_.overlay.labels;
        labels.insert(role == Role::Bad ? labels.begin() : labels.end(),
                      {lifted(place, height(floorBeside(map_, line))), fmt::format("linedef {}", id), role});
    }

    void ringLinedef(LinedefId id) {
        const Linedef& line = map_.linedefs[id];
        for (const Point2 end : {map_.start(line), map_.end(line)}) {
            list_.overlay.markers.push_back(
                {lifted(end, height(floorBeside(map_, line))), Role::Text, MarkerShape::Square, 3.5});
        }
        linedef(id, Role::Text, 1.5);
    }

    // The step or opening that a height rule looked at, standing on its linedef.
    void measure(const Blocker& rule, Role role) {
        if (!relief_ || rule.reason < BlockReason::OpeningTooLow) {
            return;
        }
        const PositionResult& result = analysis_.result;
        double bottom = result.z;
        if (rule.reason == BlockReason::OpeningTooLow) {
            bottom = result.floor.height;
        }
        if (rule.reason == BlockReason::DropOff) {
            bottom = result.dropOff.height;
        }
        const double top = bottom + rule.measure;
        Point2 foot = analysis_.query.position;
        if (rule.linedef) {
            const Point2 from = map_.start(map_.linedefs[*rule.linedef]);
            const Point2 to = map_.end(map_.linedefs[*rule.linedef]);
            foot = closestOnSegment(foot, from, to);
            const std::array face{lifted(from, bottom), lifted(to, bottom), lifted(to, top), lifted(from, top)};
            list_.bodies.fill(face, {role, 0.2});
            list_.bodies.outline(face, role, 1.5);
        }
        const std::string_view name = std::array{
            "opening", "headroom", "step",
            "drop"}[static_cast<std::size_t>(rule.reason) - static_cast<std::size_t>(BlockReason::OpeningTooLow)];
        list_.overlay.lines.push_back({lifted(foot, bottom), lifted(foot, top), Role::Text, 2, LineStyle::Measure});
        list_.overlay.labels.insert(
            list_.overlay.labels.begin(),
            {lifted(foot, (bottom + top) / 2),
             fmt::format("{} {}, {} {}", name, mapUnits(rule.measure),
                         rule.reason >= BlockReason::StepTooHigh ? "limit" : "needs", mapUnits(rule.limit)),
             Role::Text});
    }

    DrawList& list_;
    bool relief_;
    const MapAnalysis& analysis_;
    const Level& level_;
    const Map& map_;
    const LayerSet& layers_;
};

// The item under the user's hand, where the backdrop has nothing to light up for it.
void drawSelection(DrawList& list, const MapAnalysis& analysis, Item selected) {
    const EditedLevel& edited = *analysis.edited;
    if (selected.kind == ItemKind::Problem && selected.index < edited.problems.size() &&
        edited.problems[selected.index].position) {
        const Vec3 at = lifted(*edited.problems[selected.index].position);
        list.overlay.markers.push_back({at, Role::Bad, MarkerShape::Ring, 12, selected});
        list.overlay.labels.insert(list.overlay.labels.begin(),
                                   {at, edited.problems[selected.index].message, Role::Bad});
    }
    for (const auto& [id, position] : edited.edits.vertices) {
        list.overlay.markers.push_back({lifted(position), Role::Rival, MarkerShape::Square, 2.5});
    }
}

} // namespace

void drawMapQuery(DrawList& list, MapProjection projection, const MapScene& scene, const MapAnalysis& analysis,
                  const MapProgress* progress, const ViewState& view) {
    MapDrawer draw(list, projection, analysis, view.layers);
    list.legend.push_back({"Mover", Role::Box});
    if (progress != nullptr) {
        draw.cells(*progress);
        draw.triangles(*progress);
        draw.linedefs(*progress);
        draw.things(*progress);
        draw.sectorNames(*progress);
    }
    for (std::uint32_t i = 0; i < scene.movers.size(); ++i) {
        const Mover& mover = scene.movers[i];
        const PositionResult& result = analysis.results[i];
        const bool explained = analysis.mover == i && !analysis.trailPoint;
        const double z = result.allowed() ? result.floor.height : result.z;
        draw.mover(mover.position, z, mover.body, {Role::Box, explained ? 1 : 0.55}, explained ? 2 : 1.25,
                   {ItemKind::Mover, i});
        if (analysis.mover == i) {
            draw.trail(mover.trail);
        }
        if (scene.movers.size() > 1 || mover.thing) {
            const std::string name = scene.moverName(i) + (result.allowed() || explained ? "" : " (blocked)");
            list.overlay.labels.push_back({lifted(mover.position + Point2{mover.body.radius, mover.body.radius},
                                                  draw.height(z + mover.body.height)),
                                           name, Role::Box});
        }
    }
    if (analysis.trailPoint) {
        draw.mover(analysis.query.position, analysis.result.z, analysis.query.body, Role::Text, 2, {});
    }
    if (progress != nullptr) {
        draw.currentStep(*progress->current);
    }
    if (projection == MapProjection::Plan) {
        drawSelection(list, analysis, view.selected);
    }
    if (!view.layers.has(Layer::Labels)) {
        list.overlay.labels.clear();
    }
}

} // namespace hitscope
