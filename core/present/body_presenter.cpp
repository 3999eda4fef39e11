#include "core/present/body_presenter.h"

#include "core/present/common/words.h"
#include "core/present/motion/sweep_drawing.h"
#include "core/present/motion/sweep_story.h"
#include "core/present/motion/sweep_tables.h"
#include "core/present/motion/timelines.h"
#include "core/present/pair/axis_map_drawing.h"
#include "core/present/pair/pair_drawing.h"
#include "core/present/pair/pair_story.h"
#include "core/present/pair/pair_tables.h"
#include "core/present/pair/shadow_diagram.h"
#include "core/present/surface/surface_drawing.h"
#include "core/present/surface/surface_story.h"
#include "core/present/surface/surface_tables.h"

namespace hitscope {
namespace {

void drawLooseTriangles(DrawList& list, const BodyScene& scene, const BodyAnalysis& analysis) {
    const bool several = scene.triangles.size() > 1;
    const std::size_t glass = scene.triangles.size() > mostGlassTriangles ? 0 : scene.triangles.size();
    for (std::uint32_t id = 0; id < glass; ++id) {
        const Triangle& shape = scene.triangles[id].shape;
        const Item item{ItemKind::Triangle, id};
        const bool explained = !several || (analysis.pair && analysis.pair->triangle == id);
        const Role role = explained ? Role::Triangle : Role::Muted;
        list.bodies.fill(shape.vertices, {role, explained ? 0.17 : 0.12}, item);
        list.bodies.outline(shape.vertices, role, explained ? 2 : 1.25, LineStyle::Solid, item);
        if (shape.bounds().sizes().isZero(0)) {
            list.overlay.markers.push_back({shape[0], Role::Triangle, MarkerShape::Dot, 4, item});
        }
    }
    if (analysis.pair && analysis.pair->triangle >= glass) {
        const Item item{ItemKind::Triangle, analysis.pair->triangle};
        list.bodies.fill(analysis.pair->query.triangle.vertices, {Role::Triangle, 0.3}, item);
        list.bodies.outline(analysis.pair->query.triangle.vertices, Role::Triangle, 2, LineStyle::Solid, item);
    }
}

void drawBoxes(DrawList& list, const BodyScene& scene, const BodyAnalysis& analysis, Motion motion) {
    for (std::uint32_t i = 0; i < analysis.boxes.size(); ++i) {
        const Box box = analysis.boxes[i].box();
        const Item item{ItemKind::Box, i};
        const bool explained = analysis.box.value_or(0) == i;
        list.bodies.fill(box, {Role::Box, explained ? 0.14 : 0.08}, item);
        list.bodies.outline(box, {Role::Box, explained ? 1 : 0.6}, explained ? 2 : 1.25, LineStyle::Solid, item);
        if (!explained) {
            drawSurfaceContacts(list, analysis.results[i], analysis.boxes[i], i);
        }
        if (analysis.boxes.size() > 1) {
            list.overlay.labels.push_back({box.center, scene.boxName(i), Role::Box, true});
        }
        if (const BoxBody& body = scene.boxes[i]; motion == Motion::Path && body.end) {
            const Box end = body.path()->at(1).box();
            list.bodies.fill(end, {Role::Box, 0.02}, {ItemKind::EndPose, i});
            list.overlay.outline(end, {Role::Box, 0.6}, 1, LineStyle::Dashed, {ItemKind::EndPose, i});
            list.overlay.lines.push_back({body.shape.center, end.center, {Role::Box, 0.8}, 1.25, LineStyle::Arrow});
            list.overlay.labels.push_back({end.center, "end", Role::Box});
        }
    }
    if (analysis.lanes.size() > 1) {
        for (const BodyState& body : analysis.lanes[1].frame.bodies) {
            list.bodies.fill(body.box.box(), {Role::Rival, 0.07}, {ItemKind::OtherRun});
            list.overlay.outline(body.box.box(), Role::Rival, 1.5, LineStyle::Dashed, {ItemKind::OtherRun});
        }
        list.legend[0].text = sourceName(analysis.lanes[0].simulator->setup().source);
        list.legend.insert(list.legend.begin() + 1,
                           {std::string(sourceName(analysis.lanes[1].simulator->setup().source)), Role::Rival,
                            LegendEntry::Swatch::DashedLine});
    }
}

// The boxes, and as much of the surface as leaves them large enough to handle.
void chooseSubject(DrawList& list, const BodyScene& scene, const BodyAnalysis& analysis, Motion motion) {
    const Bounds3 surface = analysis.surface.bounds();
    for (std::size_t i = 0; i < analysis.boxes.size(); ++i) {
        list.subject.extend(analysis.boxes[i].box().bounds());
        if (const BoxBody& body = scene.boxes[i]; motion == Motion::Path && body.end) {
            list.subject.extend(body.shape.box().bounds()).extend(body.path()->at(1).box().bounds());
        }
    }
    list.whole = list.subject.merged(surface);
    const double reach = list.subject.isEmpty() ? 0 : 1.2 * list.subject.diagonal().norm();
    const Bounds3 nearby =
        Bounds3(list.subject.min().array() - reach, list.subject.max().array() + reach).intersection(surface);
    list.subject = reach > 0 && !nearby.isEmpty() ? list.subject.merged(nearby) : list.whole;
}

void presentPair(const BodyAnalysis& analysis, const ViewState& view, Presentation& out) {
    const PairAnalysis& pair = analysis.pair.value();
    const std::uint32_t box = analysis.box.value();
    out.add(axisTable(pair, out.cursor));
    out.add(contactTable(pair, box, out.cursor));
    drawPairStep(out.view3d, pair, box, out.cursor, view);
    drawComparisons(out.view3d, analysis);
    const Axis axis = shownAxis(pair, out.cursor, view.axis);
    out.view2d = shadowDiagram(pair.query, axis == Axis::None ? AxisShadows{} : pair.axes[numberOf(axis) - 1],
                               pair.trace.touchTolerance, {ItemKind::Box, box}, {ItemKind::Triangle, pair.triangle});
}

void presentSurface(const BodyScene& scene, const BodyAnalysis& analysis, Presentation& out) {
    if (auto moves = moveTable(scene, analysis, out.cursor)) {
        out.add(std::move(*moves));
    }
    out.add(candidateTable(scene, analysis, out.cursor));
    if (out.cursor + 2 >= analysis.trace.size()) {
        out.add(surfaceContactTable(scene, analysis));
    }
    drawSurfaceStep(out.view3d, scene, analysis, out.cursor);
    if (const CandidateStep* telling = tellingCandidate(analysis, out.cursor);
        telling != nullptr && telling->axis != Axis::None) {
        const AxisShadows axis = measureAxes(telling->query)[numberOf(telling->axis) - 1];
        out.view2d = shadowDiagram(telling->query, axis, telling->depth == 0 ? std::abs(axis.overlap) : 0,
                                   {ItemKind::Box, analysis.box.value()}, {ItemKind::Triangle, telling->triangle});
        out.view2d.caption += ", for " + scene.triangleName(telling->triangle) + " alone";
    }
}

void presentMotion(const Study& study, const BodyScene& scene, const BodyAnalysis& analysis, Presentation& out) {
    const Focus& focus = study.view.focus;
    if (focus.motion == Motion::Path) {
        out.timeline = pathTimeline(study, analysis);
        out.add(jumpTable(study));
    } else if (focus.motion == Motion::Simulation) {
        out.timeline = simulationTimeline(study, scene, analysis);
        if (auto incidents = incidentTable(study, scene, analysis)) {
            out.add(std::move(*incidents));
        }
    }
}

} // namespace

Story storyOf(const BodyScene& scene, const BodyAnalysis& analysis) {
    if (!analysis.box) {
        return Story::withoutSteps({"Nothing to test", scene.boxes.empty()
                                                           ? "Add a box to this scene."
                                                           : "Add a triangle or a mesh to this scene."});
    }
    if (analysis.sweep && analysis.sweep->explained) {
        Story story = sweepStory(scene, *analysis.sweep);
        if (analysis.pair && analysis.surface.size() > 1) {
            story.headline.caution = "This is for " + scene.triangleName(analysis.pair->triangle) + " alone.";
        }
        return story;
    }
    Story story = analysis.pair ? pairStory(scene, analysis) : surfaceStory(scene, analysis);
    if (!analysis.lanes.empty() && analysis.lanes[0].simulator->setup().source == ContactSource::Ode) {
        const auto ghosts = std::ranges::count(analysis.results[*analysis.box].contacts, true, &MeshContact::ghost);
        story.headline.caution = "ODE's own collider moves this box" +
                                 (ghosts > 0 ? ", and gives it " + counted(ghosts, "ghost contact") : "") +
                                 ". The steps show what our test says of the same pose.";
    }
    return story;
}

void BodyPresenter::drawMeshes(const Study& study, const BodyAnalysis& analysis, DrawList& list) {
    const SharedSurvey<EdgesRequest> edges = study.view.layers.has(Layer::MeshEdges) ? study.surveys.edges : nullptr;
    std::vector<MeshShape> shapes;
    for (std::size_t i = 0; i < analysis.meshes.size(); ++i) {
        MeshShape& shape = shapes.emplace_back(MeshShape{analysis.placedMesh(i), nullptr});
        if (edges && i < edges->result.size() && edges->request.meshes[i] == shape.mesh) {
            shape.edges = {edges, &edges->result[i]};
        }
    }
    if (analysis.triangles.size() > mostGlassTriangles) {
        shapes.push_back({analysis.surface.parts()[0], nullptr});
    }
    if (shapes.empty()) {
        return;
    }
    list.backdrop = meshes_.get(shapes, [&] { return DrawLayer{.meshes = shapes}; });
    for (const auto& [name, kind] : {std::pair("Boundary", EdgeKind::Boundary),
                                     {"Convex", EdgeKind::Convex},
                                     {"Concave", EdgeKind::Concave},
                                     {"Flat", EdgeKind::Flat}}) {
        if (edges) {
            list.legend.push_back({name, roleOf(kind), LegendEntry::Swatch::Line});
        }
    }
}

void BodyPresenter::drawAxisMap(const Study& study, const BodyAnalysis& analysis, Presentation& out) {
    const SharedSurvey<AxisMapRequest>& survey = study.surveys.axisMap;
    if (!survey || !study.view.layers.has(Layer::AxisMap) || !analysis.box) {
        return;
    }
    out.view2d = *axisMap_.get(survey, [&] { return axisMapDiagram(*survey); });
    drawOnAxisMap(out.view2d, survey->request, analysis);
    drawAxisMapPlane(out.view3d.bodies, *survey);
}

void BodyPresenter::present(const Study& study, const BodyScene& scene, const BodyAnalysis& analysis,
                            Presentation& out) {
    const ViewState& view = study.view;
    DrawList& world = out.view3d;
    world.up = scene.up;
    world.usualCamera = Camera::threeQuarter();
    if (analysis.pair && analysis.surface.size() > 1) {
        out.wayBack = "Back from " + scene.triangleName(analysis.pair->triangle) + " to all triangles";
    }
    const bool onSweep = analysis.sweep && analysis.sweep->explained;
    if (onSweep && out.wayBack.empty()) {
        out.wayBack = "Back from the sweep to the pose";
    }
    world.legend = {{"Box", Role::Box}};
    if (analysis.pair) {
        world.legend.push_back({"Triangle", Role::Triangle});
    }
    drawMeshes(study, analysis, world);
    world.grid = view.layers.has(Layer::Grid) && !world.backdrop;
    drawLooseTriangles(world, scene, analysis);
    chooseSubject(world, scene, analysis, view.focus.motion);

    out.view2d.diagram = true;
    out.view2d.caption = "No triangle is near enough to cast a shadow";
    if (analysis.lanes.size() > 1 && analysis.box) {
        out.add(runTable(analysis));
    }
    if (scene.boxes.size() > 1) {
        out.add(boxTable(scene, analysis));
    }
    if (analysis.sweep && !onSweep && view.focus.motion == Motion::Path) {
        out.add(firstTouchTable(scene, *analysis.sweep));
        drawFirstTouch(world, *analysis.sweep);
    }
    if (onSweep) {
        out.add(sweepTable(scene, *analysis.sweep, out.cursor));
        drawSweepStep(out, scene, analysis, view.axis);
    } else if (analysis.pair) {
        presentPair(analysis, view, out);
    } else if (analysis.box) {
        presentSurface(scene, analysis, out);
    }
    drawBoxes(world, scene, analysis, view.focus.motion);
    drawAxisMap(study, analysis, out);
    for (Table& table : comparisonTables(analysis)) {
        out.add(std::move(table));
    }
    presentMotion(study, scene, analysis, out);
    if (!view.layers.has(Layer::Labels)) {
        world.overlay.labels.clear();
    }
}

} // namespace hitscope
