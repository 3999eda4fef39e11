#include "ui/tools/body_editor.h"

#include "core/present/body_presenter.h"
#include "core/scene/starting_scenes.h"
#include "ui/tools/body_forms.h"
#include "ui/tools/body_selection.h"
#include "ui/tools/gizmos.h"

#include <numeric>

namespace hitscope {
namespace {

BodyScene& bodiesOf(Scene& scene) {
    return std::get<BodyScene>(scene.content);
}
QString actionOn(const QString& verb, Item item) {
    return verb + (item.kind == ItemKind::Triangle ? " triangle" : " box");
}

using Original = std::shared_ptr<const BodyScene>;

MoveTo bodyMover(const Original& original, Item item) {
    return [=](Scene& scene, const Vec3& to) { placeBody(bodiesOf(scene), *original, item, to); };
}

// A turning box's first touch is reported a hair early. The path's own jump there is a hair past it.
double touchingFraction(const Impact& impact, const SharedSurvey<PathRequest>& path) {
    constexpr double hair = 1e-4;
    if (path && !path->result.jumps.empty()) {
        const PathJump& first = path->result.jumps[0];
        if (!first.before.hit && std::abs(first.after.fraction - impact.time) < hair &&
            path->request.path.turningArm() > 0) {
            return first.after.fraction;
        }
    }
    return impact.time;
}

void stepIntoSweep(ViewState& view, const SweepAnalysis& sweep, const SharedSurvey<PathRequest>& path) {
    view.focus.onSweep = true;
    view.step = {};
    view.axis = Axis::None;
    if (sweep.impact) {
        view.focus.pathFraction = touchingFraction(*sweep.impact, path);
    }
}

void goToIncident(ViewState& view, const SharedSurvey<RunRequest>& run, Item item) {
    if (!run || item.part >= run->result.histories.size() ||
        item.index >= run->result.histories[item.part]->incidents().size()) {
        return;
    }
    const Incident& incident = run->result.histories[item.part]->incidents()[item.index];
    view.focus.frame = incident.frame;
    view.focus.body = incident.box;
    view.focus.onCompared = view.focus.onCompared != (item.part != 0);
    view.selected = {ItemKind::Box, incident.box};
}

} // namespace

bool BodyEditor::shows(ViewId view) const {
    // Over time, the plots take the 2D view's place until there is an axis to look at.
    const ViewState& state = document().view();
    return view == ViewId::ThreeD || state.focus.motion == Motion::Still || state.step != StepKey{} ||
           state.axis != Axis::None || state.layers.has(Layer::AxisMap);
}

QString BodyEditor::hint() const {
    if (!scene().boxes.empty() && !isMovable({ItemKind::Box})) {
        return "Properties show the start, and a box moves only there. Click a contact to step through the test that "
               "made "
               "it.";
    }
    const QString place =
        scene().meshes.empty() ? "Drag a body or a handle" : "Drag the box, or click the mesh to put it there";
    return place + "  ·  Shift: fine  ·  Ctrl: snap  ·  Drag elsewhere: orbit  ·  Middle button: pan  ·  Wheel: zoom";
}

bool BodyEditor::isMovable(Item item) const {
    const Focus& focus = document().view().focus;
    const bool underway = (focus.motion == Motion::Path && focus.pathFraction > 0) ||
                          (focus.motion == Motion::Simulation && focus.frame > 0);
    return isBody(scene(), item) && (item.kind != ItemKind::Box || !underway) &&
           (item.kind != ItemKind::EndPose || focus.motion == Motion::Path);
}

std::optional<Pick> BodyEditor::pick(const Pointer& pointer) const {
    // Until a deletion is shown, the picture numbers the bodies differently.
    if (analysis().boxes.size() > scene().boxes.size() || analysis().triangles.size() > scene().triangles.size() ||
        analysis().meshes.size() > scene().meshes.size()) {
        return std::nullopt;
    }
    auto found = pickItem(document().drawList(pointer.view), pointer.viewport, pointer.pixel);
    if (found || pointer.view != ViewId::ThreeD) {
        return found;
    }
    const auto hit = analysis().surface.firstHit(pointer.ray());
    return hit ? std::optional(Pick{analysis().ownerOf(hit->triangle), pointer.ray().at(hit->distance)}) : std::nullopt;
}

std::vector<Handle> BodyEditor::handles(ViewId view, const Viewport& viewport) const {
    constexpr std::size_t fewTriangles = 4;
    if (view != ViewId::ThreeD) {
        return {};
    }
    const Original original = std::make_shared<const BodyScene>(scene());
    const Item item = document().view().selected;
    std::vector<Handle> found;
    if (isMovable(item)) {
        const Pose pose = poseOf(*original, item);
        if (tool() == Tool::Move) {
            found = moveHandles(actionOn("Move", item), pose.center, viewport, bodyMover(original, item));
        } else if (tool() == Tool::Rotate) {
            found = turnHandles(actionOn("Rotate", item), pose.center, rotationOf(pose.rotation), viewport,
                                [=](Scene& scene, const Quat& turn) {
                                    placeBody(bodiesOf(scene), *original, item, pose.center, turn);
                                });
        } else if (item.kind == ItemKind::Box) {
            found =
                resizeHandles("Resize box", original->boxes[item.index].shape, [=](Scene& scene, const PosedBox& box) {
                    bodiesOf(scene).boxes[item.index].shape = box;
                    dropStaleAnswer(bodiesOf(scene), *original);
                });
        }
    }
    std::vector<std::uint32_t> handled;
    if (original->triangles.size() <= fewTriangles) {
        handled.resize(original->triangles.size());
        std::iota(handled.begin(), handled.end(), 0);
    } else if (item.kind == ItemKind::Triangle && isBody(*original, item)) {
        handled = {item.index};
    }
    for (const std::uint32_t id : handled) {
        for (int vertex = 0; vertex < 3; ++vertex) {
            // Of two vertices in one place, the first is taken: the selected triangle's.
            found.insert(item == Item{ItemKind::Triangle, id} ? found.begin() : found.end(),
                         pointHandle("Move vertex", original->triangles[id].shape[vertex], Role::Triangle,
                                     [=](Scene& scene, const Vec3& to) {
                                         bodiesOf(scene).triangles.edit([&](auto& all) { all[id].shape[vertex] = to; });
                                         dropStaleAnswer(bodiesOf(scene), *original);
                                     }));
        }
    }
    return found;
}

// The box rides on the mesh, and the point under it keeps its place relative to the pointer.
std::optional<Drag> BodyEditor::surfaceDrag(Item item, const Pointer& start) const {
    if (scene().meshes.empty() || item.kind == ItemKind::Triangle) {
        return std::nullopt;
    }
    const Pose pose = poseOf(scene(), item);
    const PosedBox box{pose.center, scene().boxes[item.index].shape.halfExtents, pose.rotation};
    const Ray down{pose.center, -directionOf(scene().up)};
    const auto below = analysis().surface.firstHit(down);
    if (!below || below->distance > 2 * box.halfExtents.norm()) {
        return std::nullopt;
    }
    const Vec2 offset = start.viewport.project(down.at(below->distance)).value_or(start.pixel) - start.pixel;
    return Drag{.name = "Move box",
                .search = [=, known = PlacedSurface(analysis()),
                           move = bodyMover(std::make_shared<const BodyScene>(scene()), item)](
                              Scene& scene, Focus&, const Pointer& pointer, const std::stop_token&) {
                    const Surface surface = PlacedSurface::of(bodiesOf(scene), known).surface;
                    if (const auto center =
                            restingCenter(surface, box, pointer.viewport.rayThrough(pointer.pixel + offset))) {
                        move(scene, *center);
                    }
                }};
}

std::optional<Drag> BodyEditor::grab(const Pick& pick, const Pointer& pointer) {
    const Item item = pick.item.kind == ItemKind::Contact ? Item{ItemKind::Box, pick.item.part} : pick.item;
    const auto axisMap = document().study().surveys.axisMap;
    const bool onAxisMap = pointer.view == ViewId::TwoD && document().drawList(pointer.view).raster && axisMap;
    // Where loose triangles are the ground, a drag on them orbits, unless it is on the chosen one.
    const bool ground = item.kind == ItemKind::Triangle && scene().triangles.size() > mostGlassTriangles &&
                        item != document().view().selected;
    if (!isMovable(item) || ground || (pointer.view == ViewId::TwoD && !onAxisMap)) {
        return std::nullopt;
    }
    select(item);
    const MoveTo move = bodyMover(std::make_shared<const BodyScene>(scene()), item);
    const Vec3 center = poseOf(scene(), item).center;
    if (onAxisMap) {
        const AxisMapRequest plane = axisMap->request;
        const Vec3 flat(center[plane.across()], center[plane.up()], 0);
        return freeDrag("Move box", flat, flat, pointer,
                        [=](Scene& scene, const Vec3& to) { move(scene, plane.toWorld({to.x(), to.y()})); });
    }
    if (auto drag = surfaceDrag(item, pointer)) {
        return drag;
    }
    return freeDrag(actionOn("Move", item), center, pick.point, pointer, move);
}

void BodyEditor::click(const Pick& pick, const Pointer& pointer) {
    const Item box = focusedBox();
    if (pick.item.kind != ItemKind::Mesh) {
        choose(pick.item);
    } else if (isMovable(box)) {
        stepOut();
        const auto place = [=, known = PlacedSurface(analysis())](Scene& scene, Focus&, const std::stop_token&) {
            const BodyScene original = bodiesOf(scene);
            const auto center = restingCenter(PlacedSurface::of(original, known).surface,
                                              original.boxes[box.index].shape, pointer.ray());
            placeBody(bodiesOf(scene), original, box, center.value_or(pick.point));
        };
        document().editSlowly("Place box", place, Undo::OwnStep);
    }
}

void BodyEditor::select(Item item) {
    document().changeView([&](ViewState& view) {
        view.selected = item;
        if (item.kind == ItemKind::Box || item.kind == ItemKind::EndPose) {
            view.focus.body = item.index;
        }
    });
}

void BodyEditor::choose(Item item) {
    const BodyAnalysis& known = analysis();
    const auto& path = document().study().surveys.path;
    if (item.kind == ItemKind::Box || item.kind == ItemKind::EndPose) {
        select(item);
        return;
    }
    document().changeView([&](ViewState& view) {
        const auto stepInto = [&](TriangleId triangle) {
            if (known.pair && known.pair->triangle == triangle) {
                return;
            }
            view.focus.triangle = triangle;
            view.step = {};
        };
        if (item.kind == ItemKind::Axis) {
            view.axis = numberOf(view.axis) == static_cast<int>(item.index)
                            ? Axis::None
                            : axisNumbered(static_cast<int>(item.index));
        } else if (item.kind == ItemKind::OtherRun) {
            view.focus.onCompared = !view.focus.onCompared;
        } else if (item.kind == ItemKind::Jump && path && item.index < path->result.jumps.size()) {
            const PathJump& jump = path->result.jumps[item.index];
            view.focus.pathFraction = (item.part == 0 ? jump.before : jump.after).fraction;
        } else if (item.kind == ItemKind::Impact && known.sweep) {
            stepIntoSweep(view, *known.sweep, path);
        } else if (item.kind == ItemKind::Incident) {
            goToIncident(view, document().study().surveys.run, item);
        } else if (item.kind == ItemKind::Move) {
            view.step = {StepPhase::Move, item.index};
        } else if (item.kind == ItemKind::Contact && (!known.pair || known.box != item.part) &&
                   item.part < known.results.size() && item.index < known.results[item.part].contacts.size()) {
            view.focus.body = item.part;
            stepInto(known.results[item.part].contacts[item.index].triangle);
        } else {
            view.selected = item;
            if (item.kind == ItemKind::Triangle) {
                stepInto(item.index);
            }
        }
    });
}

void BodyEditor::stepOut() {
    document().changeView([&](ViewState& view) {
        if (std::exchange(view.axis, Axis::None) != Axis::None) {
            return;
        }
        if (view.focus.onSweep && (!view.focus.triangle || analysis().surface.size() == 1)) {
            view.focus.onSweep = false;
            view.step = {};
        }
        // Back on the step of the surface's story that is about this triangle.
        if (const auto triangle = std::exchange(view.focus.triangle, std::nullopt);
            triangle && view.step != StepKey{} && !view.focus.onSweep) {
            view.step = analysis().surface.size() > 1 ? StepKey{StepPhase::Candidate, *triangle} : StepKey{};
        } else {
            view.step = {};
        }
        view.selected = {ItemKind::Box, view.focus.body};
    });
}

void BodyEditor::nudge(const Vec2& direction, Pace pace, const Viewport& viewport) {
    const Item selected = document().view().selected;
    const Item item = isBody(scene(), selected) ? selected : focusedBox();
    if (!isMovable(item)) {
        return;
    }
    // Along whichever world axis lies most nearly that way on the screen.
    const Vec3 wanted = direction.x() * viewport.right() + direction.y() * viewport.up();
    int axis = 0;
    wanted.cwiseAbs().maxCoeff(&axis);
    Vec3 center = poseOf(scene(), item).center;
    const double step =
        std::pow(10, std::floor(std::log10(4 * viewport.unitsPerPixelAt(center))) + static_cast<int>(pace) - 1);
    const double moved = center[axis] + std::copysign(step, wanted[axis]);
    center[axis] =
        std::abs(snappedTo(moved, step / 1000) - moved) < 1e-9 * step ? snappedTo(moved, step / 1000) : moved;
    editContent<BodyScene>(
        document(), actionOn("Nudge", item), [&](BodyScene& edited) { placeBody(edited, scene(), item, center); },
        Undo::JoinsRepeat);
}

bool BodyEditor::canRemove() const {
    const Item item = document().view().selected;
    return isBody(scene(), item) || (item.kind == ItemKind::Mesh && item.index < scene().meshes.size());
}

void BodyEditor::duplicate() {
    Item item = document().view().selected;
    if (!isBody(scene(), item)) {
        return;
    }
    editContent<BodyScene>(document(), actionOn("Duplicate", item),
                           [&](BodyScene& edited) { item = duplicateBody(edited, item); });
    select(item);
}

void BodyEditor::remove() {
    const Item item = document().view().selected;
    if (!canRemove()) {
        return;
    }
    editContent<BodyScene>(document(), item.kind == ItemKind::Mesh ? "Delete mesh" : actionOn("Delete", item),
                           [&](BodyScene& edited) {
                               if (item.kind == ItemKind::Triangle) {
                                   edited.triangles.edit([&](auto& all) { all.erase(all.begin() + item.index); });
                               }
                               if (item.kind == ItemKind::Box) {
                                   edited.boxes.erase(edited.boxes.begin() + item.index);
                               }
                               if (item.kind == ItemKind::Mesh) {
                                   edited.meshes.erase(edited.meshes.begin() + item.index);
                               }
                               if (item.kind == ItemKind::EndPose) {
                                   edited.boxes[item.index].end.reset();
                               }
                               dropStaleAnswer(edited, scene());
                           });
    document().changeView([](ViewState& view) {
        view.selected = {};
        view.focus.triangle.reset();
    });
}

Table BodyEditor::objects() const {
    constexpr std::uint32_t mostTriangles = 200;
    Table table{Page::Why, "Objects", {{"", 1}}, {}};
    for (std::uint32_t i = 0; i < scene().boxes.size(); ++i) {
        table.rows.push_back({{scene().boxName(i)}, {ItemKind::Box, i}, Role::Box});
    }
    for (std::uint32_t i = 0; i < scene().meshes.size(); ++i) {
        table.rows.push_back({{scene().meshes[i].file.filename().string()}, {ItemKind::Mesh, i}, Role::Muted});
    }
    for (std::uint32_t i = 0; i < scene().triangles.size() && i < mostTriangles; ++i) {
        table.rows.push_back({{scene().triangleName(i)}, {ItemKind::Triangle, i}, Role::Triangle});
    }
    if (scene().triangles.size() > mostTriangles) {
        table.note = "Click the other triangles in the view.";
    }
    return table;
}

Form BodyEditor::properties() {
    return bodyProperties(document());
}
Form BodyEditor::options() {
    return bodyOptions(document());
}
Form BodyEditor::layers() {
    return bodyLayers(document());
}

void setMotion(Document& document, Motion motion) {
    const auto& scene = std::get<BodyScene>(document.scene().content);
    const std::uint32_t box = document.view().focus.bodyAmong(scene.boxes.size());
    if (motion == Motion::Path && box < scene.boxes.size() && !scene.boxes[box].end) {
        editContent<BodyScene>(document, "Add path", [&](BodyScene& edited) {
            const PosedBox& start = edited.boxes[box].shape;
            const Vec3 across = edited.up == UpAxis::X ? Vec3::UnitY() : Vec3::UnitX();
            edited.boxes[box].end = Pose{start.center + 3 * start.halfExtents.maxCoeff() * across, start.rotation};
        });
    }
    document.changeView([&](ViewState& view) {
        view.focus = {view.focus.body, {}, {}, motion};
        view.step = {};
        view.axis = Axis::None;
    });
}

ViewedScene sceneOfMoment(const Study& study) {
    const auto& analysis = std::get<BodyAnalysis>(*study.analysis);
    ViewedScene moment{study.scene, study.view};
    BodyScene& scene = bodiesOf(moment.scene);
    for (std::size_t i = 0; i < scene.boxes.size(); ++i) {
        scene.boxes[i].shape = analysis.boxes[i];
        if (!analysis.lanes.empty()) {
            scene.boxes[i].velocity = analysis.lanes[0].frame.bodies[i].velocity;
            scene.boxes[i].spin = analysis.lanes[0].frame.bodies[i].spin;
        }
    }
    if (analysis.box) {
        scene.options = analysis.lanes.empty() ? scene.options : StatedOptions::of(analysis.query.options);
        scene.handleSeams = analysis.query.handleSeams;
    }
    dropStaleAnswer(scene, std::get<BodyScene>(study.scene.content));
    moment.scene.expect.clear();
    moment.scene.title += analysis.lanes.empty() ? "" : ", frame " + std::to_string(analysis.lanes[0].frame.index);
    moment.view.focus = {study.view.focus.body, study.view.focus.triangle};
    return moment;
}

} // namespace hitscope
