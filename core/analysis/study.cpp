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
        for (const MeshBody& body : scene.meshes) {
            wanted.edges->meshes.push_back(body.mesh);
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
    Study study{std::move(viewed.scene), std::move(viewed.view), {}, {}};
    study.reanalyze(stop);
    return study;
}

void Study::reanalyze(const std::stop_token& stop) {
    if (const auto* map = std::get_if<MapScene>(&scene.content)) {
        analysis = analyzeMap(*map, view.focus, std::get_if<MapAnalysis>(&analysis));
    } else {
        const auto histories =
            surveys.run ? std::span(surveys.run->result.histories) : std::span<const std::shared_ptr<const History>>();
        analysis = analyzeBodies(std::get<BodyScene>(scene.content), view, std::get_if<BodyAnalysis>(&analysis),
                                 histories, stop);
    }
}

SurveyRequests Study::wantedSurveys(const SampleGrid& visibleMap) const {
    return visit(
        [&](const auto& content, const auto& results) { return surveysFor(content, results, view, visibleMap); });
}

} // namespace hitscope
