#pragma once

#include "core/analysis/body_analysis.h"
#include "core/analysis/map_analysis.h"
#include "core/geometry/sample_grid.h"
#include "core/mesh/edge_kinds.h"

// Results that take thousands of queries. The window computes them in the background.
namespace hitscope {

// Why each position is blocked, for a mover standing on the floor under its center.
struct StandRequest {
    using Result = std::vector<std::optional<BlockReason>>;
    std::shared_ptr<const EditedLevel> edited;
    PositionQuery query;
    SampleGrid grid;

    bool operator==(const StandRequest&) const = default;
};

// What a box is tested against as it is moved about.
struct Obstacle {
    Surface surface;
    std::optional<TriangleId> triangle;
    PairOptions options;
    bool handleSeams;

    [[nodiscard]] PathSample sample(const Box& box) const;
    [[nodiscard]] std::optional<MeshImpact> nextTouch(const BoxPath& path, const TriangleFilter& filter) const;
    bool operator==(const Obstacle&) const = default;
};

// What a path plots of an answer.
PathSample sampleOf(const PairResult& result);
PathSample sampleOf(const MeshResult& result, const Vec3& halfExtents);

// The winning axis with the box's center at each point of a plane; None where they are apart.
struct AxisMapRequest {
    using Result = std::vector<Axis>;
    Obstacle obstacle;
    PosedBox box; // Of its center, only the coordinate across the plane counts.
    WorldPlane plane;
    SampleGrid grid;

    // The world axes that run across and up the grid.
    [[nodiscard]] int across() const { return plane == WorldPlane::Yz ? 1 : 0; }
    [[nodiscard]] int up() const { return plane == WorldPlane::Xy ? 1 : 2; }
    [[nodiscard]] Vec3 toWorld(Point2 point) const;
    bool operator==(const AxisMapRequest&) const = default;
};

struct PathRequest {
    using Result = PathSurvey;
    Obstacle obstacle;
    BoxPath path;

    bool operator==(const PathRequest&) const = default;
};

struct RunRequest {
    struct Result {
        std::vector<std::shared_ptr<const History>> histories; // One a lane.
        std::vector<std::vector<MotionSample>> motions;
    };
    std::vector<std::shared_ptr<const Simulator>> simulators;
    int frames;
    std::uint32_t box;
    UpAxis up;

    bool operator==(const RunRequest&) const = default;
};

struct EdgesRequest {
    using Result = std::vector<std::vector<std::array<EdgeKind, 3>>>; // One list a mesh.
    std::vector<std::shared_ptr<const Mesh>> meshes;

    bool operator==(const EdgesRequest&) const = default;
};

template <class Request>
struct Survey {
    Request request;
    typename Request::Result result;
};
template <class Request>
using SharedSurvey = std::shared_ptr<const Survey<Request>>;

// Whether it is the survey that is wanted, and not one of an earlier scene.
template <class Request>
bool answers(const SharedSurvey<Request>& survey, const std::optional<Request>& wanted) {
    return survey && survey->request == wanted;
}

struct SurveyRequests {
    std::optional<StandRequest> stand;
    std::optional<AxisMapRequest> axisMap;
    std::optional<PathRequest> path;
    std::optional<RunRequest> run;
    std::optional<EdgesRequest> edges;

    bool operator==(const SurveyRequests&) const = default;
};

struct Surveys {
    SharedSurvey<StandRequest> stand;
    SharedSurvey<AxisMapRequest> axisMap;
    SharedSurvey<PathRequest> path;
    SharedSurvey<RunRequest> run;
    SharedSurvey<EdgesRequest> edges;
    std::string failure = {}; // Why there are none, if the last attempt failed.
};

// Reuses what `previous` already answers. After a stop it throws, or its result is to be thrown away.
Surveys runSurveys(const SurveyRequests& requests, const Surveys& previous, const std::stop_token& stop = {});

} // namespace hitscope
