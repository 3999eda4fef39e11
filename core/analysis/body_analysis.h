#pragma once

#include "core/analysis/placed_surface.h"
#include "core/engines/adapters/engine.h"
#include "core/engines/diagnosis/agreement.h"
#include "core/engines/diagnosis/diagnosis.h"
#include "core/mesh/sweep_mesh.h"
#include "core/motion/history.h"

namespace hitscope {

// The one pair that is being stepped through.
struct PairAnalysis {
    TriangleId triangle;
    PairQuery query;
    PairResult result;
    PairTrace trace;
    std::array<AxisShadows, axisCount> axes;
    Closeness closeness;
};

// The first touch of the explained box on its path.
struct SweepAnalysis {
    BoxPath path;
    std::optional<TriangleId> triangle; // Set if it is swept against that one alone.
    std::optional<MeshImpact> impact = {};
    SweepTrace pairTrace = {};        // With a triangle...
    MeshSweepTrace surfaceTrace = {}; // ...and without.
    bool explained = false;           // The steps are about this, and not the pose.
};

// Another engine's answer for that pair, or with no engine the scene's own "answer".
struct Comparison {
    EngineRun run;
    Diagnosis diagnosis;
};

struct SimulationLane {
    std::shared_ptr<const Simulator> simulator;
    Frame frame;
    std::vector<MeshResult> results; // One a box.
};

struct BodyAnalysis : PlacedSurface {
    std::vector<PosedBox> boxes;      // Where the path or the simulation has put them.
    std::vector<MeshResult> results;  // One a box.
    std::optional<std::uint32_t> box; // The one that is explained; none if there is no box or no triangle.
    MeshQuery query;                  // That box's.
    MeshResult traced;                // Its answer. Under ODE's own collider, that is not what moves the box.
    MeshTrace trace;
    std::optional<PairAnalysis> pair;
    std::optional<SweepAnalysis> sweep;
    std::vector<Comparison> comparisons;
    std::vector<SimulationLane> lanes; // The run that is explained, then the other if there are two.
    std::string failure;               // Why there is no simulation, if one was asked for.

    [[nodiscard]] const CandidateStep* candidate(TriangleId id) const;
    [[nodiscard]] const SeamStep* seam(TriangleId id) const;
    [[nodiscard]] const ShrinkStep* shrink() const;
};

// `previous` and `histories` only save work: they never change the result.
BodyAnalysis analyzeBodies(const BodyScene& scene, const ViewState& view, const BodyAnalysis* previous,
                           std::span<const std::shared_ptr<const History>> histories, const std::stop_token& stop);

} // namespace hitscope
