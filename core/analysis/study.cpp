#include "core/analysis/study.h"

namespace hitscope {
namespace {

// It holds still under a drag: it covers all that a small obstacle can reach, or else moves in whole box sizes.
SampleGrid axisMapGrid(const AxisMapRequest& request, const Vec3& center, const Bounds3& obstacle) {
    const double radius = std::max(request.box.halfExtents.norm(), 1e-9);
    const auto flat = [&](const Vec3& point) { return Point2{point[request.across()], point[request.up()]}; };
    Rect area = Rect{flat(obstacle.min()), flat(obstacle.max())}.grown(radius);
    if (std::max(area.size().x, area.size().y) > 10 * radius) {
        const Point2 middle = flat((center / radius).array().round() * radius);
        area = {middle - Point2{4 * radius, 2 * radius}, middle + Point2{4 * radius, 2 * radius}};
    }
    constexpr double cells = 60'000;
    const double side = std::sqrt(area.size().x * area.size().y / cells);
    return {area, static_cast<int>(area.size().x / side), static_cast<int>(area.size().y / side)};
}

SurveyRequests surveysFor(const BodyScene& scene, const BodyAnalysis& analysis, const ViewState& view,
                          const SampleGrid& /*visibleMap*/) {
    SurveyRequests wanted;
    if (view.layers.has(Layer::MeshEdges) && !scene.meshes.empty()) {
        wanted.edges.emplace();
        for (std::size_t i = 0; i < scene.meshes.size(); ++i) {
            wanted.edges->meshes.push_back(analysis.placedMesh(i));
        }
    }
    if (!analysis.lanes.empty() && !scene.boxes.empty()) {
        wanted.run = RunRequest{{}, scene.simulation.frames(), analysis.box.value_or(0), scene.up};
        for (const SimulationLane& lane : analysis.lanes) {
            wanted.run->simulators.push_back(lane.simulator);
        }
    }
    if (!analysis.box) {
        return wanted;
    }
    const Obstacle obstacle{analysis.surface, analysis.pair ? std::optional(analysis.pair->triangle) : std::nullopt,
                            analysis.query.options, analysis.query.handleSeams};
    if (const BoxBody& body = scene.boxes[*analysis.box]; view.focus.motion == Motion::Path && body.end) {
        wanted.path = {obstacle, *body.path()};
    }
    if (view.layers.has(Layer::AxisMap)) {
        AxisMapRequest request{obstacle, analysis.boxes[*analysis.box], view.axisMapPlane, {}};
        request.grid = axisMapGrid(request, request.box.center,
                                   analysis.pair ? analysis.pair->query.triangle.bounds() : analysis.surface.bounds());
        request.box.center = request.toWorld({});
        wanted.axisMap = std::move(request);
    }
    return wanted;
}

SurveyRequests surveysFor(const MapScene& /*scene*/, const MapAnalysis& analysis, const ViewState& view,
                          const SampleGrid& visibleMap) {
    SurveyRequests wanted;
    if (view.layers.has(Layer::WhereItStands) && analysis.mover && visibleMap.columns > 0) {
        wanted.stand = {analysis.edited, analysis.query, visibleMap};
        wanted.stand->query.position = {};
        wanted.stand->query.z.reset();
    }
    return wanted;
}

} // namespace

Study Study::of(ViewedScene viewed, const std::stop_token& stop) {
    return Study().changedTo(std::move(viewed), {}, stop);
}

Study Study::changedTo(ViewedScene viewed, Surveys latest, const std::stop_token& stop) const {
    Study next{std::move(viewed.scene), std::move(viewed.view), analysis, std::move(latest)};
    if (analysis && next.scene.content == scene.content && askTheSame(next.view, view)) {
        return next;
    }
    if (const auto* content = std::get_if<MapScene>(&next.scene.content)) {
        next.analysis = std::make_shared<const Analysis>(analyzeMap(*content, next.view.focus, map(), stop));
    } else {
        const auto histories = next.surveys.run ? std::span(next.surveys.run->result.histories)
                                                : std::span<const std::shared_ptr<const History>>();
        next.analysis = std::make_shared<const Analysis>(
            analyzeBodies(std::get<BodyScene>(next.scene.content), next.view, bodies(), histories, stop));
    }
    return next;
}

bool askTheSame(const ViewState& a, const ViewState& b) {
    return a.focus == b.focus && a.layers.has(Layer::Engines) == b.layers.has(Layer::Engines);
}

SurveyRequests Study::wantedSurveys(const SampleGrid& visibleMap) const {
    return visit(
        [&](const auto& content, const auto& results) { return surveysFor(content, results, view, visibleMap); });
}

} // namespace hitscope
