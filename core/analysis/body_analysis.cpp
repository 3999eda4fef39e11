#include "core/analysis/body_analysis.h"

#include "core/base/input_error.h"
#include "core/mesh/collide_mesh.h"

namespace hitscope {
namespace {

SimulationLane runLane(SimulationSetup setup, int frame, const BodyAnalysis* previous,
                       std::span<const std::shared_ptr<const History>> histories, const std::stop_token& stop) {
    SimulationLane lane{nullptr, setup.start, {}};
    const auto resumeFrom = [&](const std::shared_ptr<const Simulator>& simulator, const Frame& known) {
        if (simulator->setup() != setup) {
            return;
        }
        lane.simulator = simulator;
        if (known.index <= frame && known.index > lane.frame.index) {
            lane.frame = known;
        }
    };
    for (const auto& history : histories) {
        resumeFrom(history->simulator(), history->keptAtOrBefore(frame));
    }
    if (previous != nullptr) {
        for (const SimulationLane& earlier : previous->lanes) {
            resumeFrom(earlier.simulator, earlier.frame);
        }
    }
    if (!lane.simulator) {
        lane.simulator = std::make_shared<const Simulator>(std::move(setup));
    }
    lane.frame = advance(*lane.simulator, std::move(lane.frame), frame, stop);
    for (const BodyState& body : lane.frame.bodies) {
        throwIfCanceled(stop);
        lane.results.push_back(lane.simulator->contactsOf(body));
    }
    return lane;
}

PairAnalysis analyzePair(TriangleId triangle, const PairQuery& query) {
    PairAnalysis pair{triangle, query, {}, {}, measureAxes(query), {}};
    pair.result = collide(query, pair.trace);
    pair.closeness = measureCloseness(query, pair.result);
    return pair;
}

std::vector<Comparison> compareAnswers(const PosedBox& box, const Triangle& triangle,
                                       const std::optional<Answer>& claimed, bool withEngines) {
    std::vector<Comparison> comparisons;
    if (claimed) {
        comparisons.push_back({{nullptr, *claimed, 0, {}}, {}});
    }
    for (const Engine& engine : withEngines ? engines() : std::span<const Engine>()) {
        comparisons.push_back({runEngine(engine, box.box(), triangle), {}});
    }
    for (Comparison& comparison : comparisons) {
        comparison.diagnosis = diagnose(box, triangle, comparison.run.answer);
        const Engine* engine = comparison.run.engine;
        std::erase_if(comparison.diagnosis.causes, [&](const Finding& finding) {
            return engine != nullptr && std::ranges::count(engine->habits, finding.cause) == 0;
        });
    }
    return comparisons;
}

void explainBox(const BodyScene& scene, const ViewState& view, BodyAnalysis& analysis) {
    const Focus& focus = view.focus;
    const std::uint32_t box = focus.bodyAmong(scene.boxes.size());
    analysis.box = box;
    analysis.query = {analysis.boxes[box].box(), scene.options.forPose(), scene.handleSeams, quickWorkLimit};
    if (!analysis.lanes.empty()) {
        analysis.query = analysis.lanes[0].simulator->setup().queryFor(analysis.lanes[0].frame.bodies[box]);
    }
    analysis.traced = collide(analysis.surface, analysis.query, analysis.trace);

    const std::optional<TriangleId> triangle = analysis.surface.size() == 1 ? 0 : focus.triangle;
    if (!triangle || *triangle >= analysis.surface.size()) {
        return;
    }
    const CandidateStep* candidate = analysis.candidate(*triangle);
    const Triangle shape = analysis.surface.triangle(*triangle);
    analysis.pair =
        analyzePair(*triangle, candidate != nullptr ? candidate->query
                                                    : PairQuery{analysis.query.box, shape, analysis.query.options});
    const bool asClaimed = box == 0 && *triangle == 0 && analysis.boxes[0] == scene.boxes[0].shape;
    analysis.comparisons = compareAnswers(analysis.boxes[box], shape, asClaimed ? scene.answer : std::nullopt,
                                          view.layers.has(Layer::Engines));
}

SweepAnalysis analyzeSweep(const BoxPath& path, const BodyAnalysis& analysis, const BodyAnalysis* previous) {
    SweepAnalysis swept{path, analysis.pair ? std::optional(analysis.pair->triangle) : std::nullopt};
    if (previous != nullptr && previous->sweep && previous->surface == analysis.surface &&
        previous->sweep->path == path && previous->sweep->triangle == swept.triangle) {
        return *previous->sweep;
    }
    if (!swept.triangle) {
        swept.impact = sweep(analysis.surface, path, swept.surfaceTrace);
    } else if (const auto impact = sweep(path, analysis.pair->query.triangle, swept.pairTrace)) {
        swept.impact = {*impact, *swept.triangle};
    }
    return swept;
}

template <class Step>
const Step* stepAbout(const MeshTrace& trace, TriangleId id) {
    for (const MeshStep& any : trace) {
        if (const auto* step = std::get_if<Step>(&any); step != nullptr && step->triangle == id) {
            return step;
        }
    }
    return nullptr;
}

} // namespace

const CandidateStep* BodyAnalysis::candidate(TriangleId id) const {
    return stepAbout<CandidateStep>(trace, id);
}
const SeamStep* BodyAnalysis::seam(TriangleId id) const {
    return stepAbout<SeamStep>(trace, id);
}

const ShrinkStep* BodyAnalysis::shrink() const {
    const auto step =
        std::ranges::find_if(trace, [](const MeshStep& any) { return std::holds_alternative<ShrinkStep>(any); });
    return step != trace.end() ? &std::get<ShrinkStep>(*step) : nullptr;
}

BodyAnalysis analyzeBodies(const BodyScene& scene, const ViewState& view, const BodyAnalysis* previous,
                           std::span<const std::shared_ptr<const History>> histories, const std::stop_token& stop) {
    const Focus& focus = view.focus;
    BodyAnalysis analysis{previous != nullptr ? PlacedSurface::of(scene, *previous) : PlacedSurface::of(scene)};
    try {
        for (const auto source : {std::optional(scene.simulation.source), scene.simulation.compareWith}) {
            if (focus.motion == Motion::Simulation && source) {
                analysis.lanes.push_back(runLane(scene.simulationSetup(analysis.surface, *source),
                                                 std::min(focus.frame, scene.simulation.frames()), previous, histories,
                                                 stop));
            }
        }
    } catch (const InputError& error) {
        analysis.failure = error.what();
    }
    throwIfCanceled(stop);
    if (focus.onCompared) {
        std::ranges::reverse(analysis.lanes);
    }
    for (std::size_t i = 0; i < scene.boxes.size(); ++i) {
        const BoxBody& body = scene.boxes[i];
        if (!analysis.lanes.empty()) {
            analysis.boxes.push_back(analysis.lanes[0].frame.bodies[i].box);
        } else {
            analysis.boxes.push_back(focus.motion == Motion::Path && body.end ? body.path()->at(focus.pathFraction)
                                                                              : body.shape);
        }
    }
    if (!scene.boxes.empty() && analysis.surface.size() > 0) {
        explainBox(scene, view, analysis);
        if (const auto path = scene.boxes[*analysis.box].path(); path && focus.motion != Motion::Simulation) {
            analysis.sweep = analyzeSweep(*path, analysis, previous);
            analysis.sweep->explained = focus.motion == Motion::Path && focus.onSweep;
        }
    }
    for (std::size_t i = 0; i < scene.boxes.size(); ++i) {
        throwIfCanceled(stop);
        if (!analysis.lanes.empty()) {
            analysis.results.push_back(analysis.lanes[0].results[i]);
        } else if (analysis.box == i) {
            analysis.results.push_back(analysis.traced);
        } else {
            analysis.results.push_back(collide(analysis.surface, {analysis.boxes[i].box(), scene.options.forPose(),
                                                                  scene.handleSeams, quickWorkLimit}));
        }
    }
    return analysis;
}

} // namespace hitscope
