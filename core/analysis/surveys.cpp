#include "core/analysis/surveys.h"

#include "core/base/input_error.h"
#include "core/map/standing.h"
#include "core/mesh/collide_mesh.h"

namespace hitscope {
namespace {

StandRequest::Result answer(const StandRequest& request, const std::stop_token& stop) {
    return blockReasonsOver(request.edited->level, request.query, request.grid, stop);
}

AxisMapRequest::Result answer(const AxisMapRequest& request, const std::stop_token& stop) {
    Box box = request.box.box();
    AxisMapRequest::Result axes;
    for (int row = 0; row < request.grid.rows; ++row) {
        for (int column = 0; column < request.grid.columns; ++column) {
            throwIfCanceled(stop);
            box.center = request.toWorld(request.grid.centerOf(column, row));
            axes.push_back(request.obstacle.sample(box).axis);
        }
    }
    return axes;
}

PathRequest::Result answer(const PathRequest& request, const std::stop_token& stop) {
    const Obstacle& obstacle = request.obstacle;
    return surveyPath(
        request.path,
        {.sample = [&](const Box& box) { return stop.stop_requested() ? PathSample{} : obstacle.sample(box); },
         .nextTouch =
             [&](const BoxPath& part, const TriangleFilter& filter) {
                 return stop.stop_requested() ? std::nullopt : obstacle.nextTouch(part, filter);
             }});
}

RunRequest::Result answer(const RunRequest& request, const std::stop_token& stop) {
    constexpr std::size_t plottedSamples = 1500;
    RunRequest::Result result;
    for (const auto& simulator : request.simulators) {
        result.histories.push_back(std::make_shared<const History>(simulator, request.frames, stop));
        result.motions.push_back(result.histories.back()->motionOf(request.box, directionOf(request.up),
                                                                   stop.stop_requested() ? 1 : plottedSamples));
    }
    return result;
}

EdgesRequest::Result answer(const EdgesRequest& request, const std::stop_token& stop) {
    EdgesRequest::Result result;
    for (const auto& mesh : request.meshes) {
        result.push_back(classifyEdges(*mesh, stop));
    }
    return result;
}

template <class Request>
SharedSurvey<Request> refresh(const std::optional<Request>& request, const SharedSurvey<Request>& previous,
                              const std::stop_token& stop) {
    if (!request) {
        return nullptr;
    }
    if (answers(previous, request)) {
        return previous;
    }
    return std::make_shared<const Survey<Request>>(Survey<Request>{*request, answer(*request, stop)});
}

} // namespace

PathSample sampleOf(const PairResult& result) {
    return result.hit()
               ? PathSample{0, true, result.axis, result.depth, result.normal, static_cast<int>(result.contacts.size())}
               : PathSample{};
}

PathSample sampleOf(const MeshResult& result, const Vec3& halfExtents) {
    // A ghost is what snags the box, however shallow it is. Among equal depths the first is taken, not the luckiest.
    const double tie = 1e-9 * halfExtents.maxCoeff();
    const MeshContact* telling = nullptr;
    for (const MeshContact& contact : result.contacts) {
        if (telling == nullptr ||
            std::pair(contact.ghost, contact.depth) > std::pair(telling->ghost, telling->depth + tie)) {
            telling = &contact;
        }
    }
    return telling != nullptr ? PathSample{0,
                                           true,
                                           telling->axis,
                                           telling->depth,
                                           telling->normal,
                                           static_cast<int>(result.contacts.size())}
                              : PathSample{};
}

PathSample Obstacle::sample(const Box& box) const {
    return triangle ? sampleOf(collide({box, surface.triangle(*triangle), options}))
                    : sampleOf(collide(surface, {box, options, handleSeams, quickWorkLimit}), box.halfExtents);
}

std::optional<MeshImpact> Obstacle::nextTouch(const BoxPath& path, const TriangleFilter& filter) const {
    const Box start = path.start.box();
    return sweep(surface, path, [&](TriangleId id) {
        return triangle.value_or(id) == id && filter(id) && !overlapOf(start, surface.triangle(id)).hit();
    });
}

Vec3 AxisMapRequest::toWorld(Point2 point) const {
    Vec3 world = box.center;
    world[across()] = point.x;
    world[up()] = point.y;
    return world;
}

Surveys runSurveys(const SurveyRequests& requests, const Surveys& previous, const std::stop_token& stop) {
    return {refresh(requests.stand, previous.stand, stop), refresh(requests.axisMap, previous.axisMap, stop),
            refresh(requests.path, previous.path, stop), refresh(requests.run, previous.run, stop),
            refresh(requests.edges, previous.edges, stop)};
}

} // namespace hitscope
