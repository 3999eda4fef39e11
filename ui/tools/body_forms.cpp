#include "ui/tools/body_forms.h"

#include "core/base/input_error.h"
#include "core/present/common/words.h"
#include "core/present/surface/surface_story.h"
#include "core/scene/ids.h"
#include "ui/tools/body_selection.h"
#include "ui/tools/form_builder.h"

namespace hitscope {
namespace {

using BodyForm = FormBuilder<BodyScene>;

// Degrees about the world's X, then Y, then Z.
Vec3 anglesOf(const Quat& rotation) {
    const Mat3 m = rotationOf(rotation);
    const double level = std::hypot(m(0, 0), m(1, 0));
    const Vec3 radians =
        level > 1e-9 ? Vec3(std::atan2(m(2, 1), m(2, 2)), std::atan2(-m(2, 0), level), std::atan2(m(1, 0), m(0, 0)))
                     : Vec3(std::atan2(-m(1, 2), m(1, 1)), std::atan2(-m(2, 0), level), 0);
    return (radians / degree * 1e10).array().round() / 1e10;
}

void addRotation(BodyForm& form, const std::function<Quat&(BodyScene&)>& rotation) {
    const Quat& q = rotation(form.copy());
    const Vec3 angles = anglesOf(q);
    form.numbers("Rotation in degrees", "About the world's X, then Y, then Z", {angles.begin(), angles.end()},
                 [=](BodyScene& scene, int index, double value) {
                     Vec3 wanted = angles;
                     wanted[index] = value;
                     Quat turned = Quat::Identity();
                     for (int axis = 0; axis < 3; ++axis) {
                         turned = Eigen::AngleAxisd(wanted[axis] * degree, Vec3::Unit(axis)) * turned;
                     }
                     rotation(scene) = turned;
                 });
    form.numbers("Quaternion w, x, y, z", "It need not be of unit length", {q.w(), q.x(), q.y(), q.z()},
                 [=](BodyScene& scene, int index, double value) {
                     rotation(scene).coeffs()[(index + 3) % 4] = value;
                     if (rotation(scene).squaredNorm() == 0) {
                         throw InputError("A quaternion cannot be zero.");
                     }
                 });
}

void addBoxFields(BodyForm& form, std::uint32_t i, Motion motion) {
    form.vector("Center", {}, [i](BodyScene& scene) -> Vec3& { return scene.boxes[i].shape.center; });
    form.vector(
        "Half extents", "Half of each side's length",
        [i](BodyScene& scene) -> Vec3& { return scene.boxes[i].shape.halfExtents; }, 0);
    addRotation(form, [i](BodyScene& scene) -> Quat& { return scene.boxes[i].shape.rotation; });
    if (motion == Motion::Simulation) {
        form.vector("Velocity", "At the start", [i](BodyScene& scene) -> Vec3& { return scene.boxes[i].velocity; });
        form.vector("Angular velocity", "Radians a second about the world's axes, at the start",
                    [i](BodyScene& scene) -> Vec3& { return scene.boxes[i].spin; });
    }
    form.text("Name", form.copy().boxes[i].name,
              [i](BodyScene& scene, const std::string& name) { scene.boxes[i].name = name; });
}

void addTriangleFields(BodyForm& form, std::uint32_t i) {
    const TriangleBody body = form.copy().triangles[i];
    for (int vertex = 0; vertex < 3; ++vertex) {
        form.numbers(QString("Vertex %1").arg(vertex), {}, {body.shape[vertex].begin(), body.shape[vertex].end()},
                     [=](BodyScene& scene, int index, double value) {
                         scene.triangles.edit([&](auto& all) { all[i].shape[vertex][index] = value; });
                     });
    }
    form.text("Name", body.name, [i](BodyScene& scene, const std::string& name) {
        scene.triangles.edit([&](auto& all) { all[i].name = name; });
    });
}

void addMeshFields(BodyForm& form, std::uint32_t i) {
    form.vector("Position", "Where the file's origin goes",
                [i](BodyScene& scene) -> Vec3& { return scene.meshes[i].placement.position; });
    form.numbers("Scale", "Along all three axes. 0.01 takes centimeters to meters",
                 {form.copy().meshes[i].placement.scale.x()},
                 [i](BodyScene& scene, int, double value) { scene.meshes[i].placement.scale.setConstant(value); });
    form.vector("Scale along each axis", "The file's own axes",
                [i](BodyScene& scene) -> Vec3& { return scene.meshes[i].placement.scale; });
    addRotation(form, [i](BodyScene& scene) -> Quat& { return scene.meshes[i].placement.rotation; });
}

QStringList numberedAxes(const QString& first) {
    QStringList names{first};
    for (const Axis axis : allAxes) {
        names.append(QString("%1  %2").arg(numberOf(axis)).arg(toQt(axisName(axis))));
    }
    return names;
}

void addSimulationFields(BodyForm& form) {
    QStringList sources;
    for (std::size_t i = 0; i < idsOf<ContactSource>.size(); ++i) {
        sources.append(toQt(sourceName(static_cast<ContactSource>(i))));
    }
    const BodyScene& now = form.copy();
    form.heading("Simulation");
    form.choice("Contacts from", "What feeds ODE's solver", sources,
                [](BodyScene& scene) -> auto& { return scene.simulation.source; });
    form.choose("Beside it, run", "A second run from the same start", QStringList{"Nothing"} + sources,
                now.simulation.compareWith ? static_cast<int>(*now.simulation.compareWith) + 1 : 0,
                [](BodyScene& scene, int index) {
                    scene.simulation.compareWith =
                        index > 0 ? std::optional(static_cast<ContactSource>(index - 1)) : std::nullopt;
                });
    const Vec3 gravity = now.gravity();
    form.numbers("Gravity", {}, {gravity.begin(), gravity.end()}, [](BodyScene& scene, int index, double value) {
        scene.simulation.gravity.emplace(scene.gravity())[index] = value;
    });
    form.number("Friction", {}, [](BodyScene& scene) -> auto& { return scene.simulation.friction; }, 0);
    form.number(
        "Time step", "Seconds", [](BodyScene& scene) -> auto& { return scene.simulation.timeStep; },
        limits::shortestTimeStep, 1);
    form.number(
        "Duration", "Seconds on the timeline", [](BodyScene& scene) -> auto& { return scene.simulation.duration; }, 0);
    form.heading("The test");
}

// These have other defaults in a simulation, so the form shows the values that are in force.
void addTuningFields(BodyForm& form, const Focus& focus) {
    const BodyScene& now = form.copy();
    const bool simulated = focus.motion == Motion::Simulation && !now.boxes.empty();
    const PairOptions inForce =
        simulated ? now.options.forSimulation(now.boxes[focus.bodyAmong(now.boxes.size())].shape.halfExtents)
                  : now.options.forPose();
    const auto stateBias = [](BodyScene& scene, EdgeBias bias) {
        scene.options.edgeBias = bias.factor;
        scene.options.edgeSlack = bias.slack;
    };
    const EdgeBias bias = inForce.edgeBias;
    form.numbers(
        "Edge bias", "An edge axis wins only if its overlap times this, plus the slack, is least. ODE uses 1.5",
        {bias.factor}, [=](BodyScene& scene, int, double value) { stateBias(scene, {value, bias.slack}); }, 1);
    form.numbers(
        "Edge slack", "Added to an edge axis's overlap", {bias.slack},
        [=](BodyScene& scene, int, double value) { stateBias(scene, {bias.factor, value}); }, 0);
    form.numbers(
        "Contact cap", "Keep the deepest and the most widely spread. 0 keeps all",
        {static_cast<double>(inForce.maxContacts)},
        [](BodyScene& scene, int, double value) { scene.options.maxContacts = static_cast<int>(value); }, 0,
        limits::contactCap);
    if (now.options != StatedOptions{now.options.others}) {
        form.button("Reset these three", "A pose and a simulation then each use their own defaults",
                    [](BodyScene& scene) { scene.options = {scene.options.others}; });
    }
}

} // namespace

Form bodyProperties(Document& document) {
    BodyForm form(document, dropStaleAnswer);
    const Item item = document.view().selected;
    const std::uint32_t i = item.index;
    if (isBody(form.copy(), item) && item.kind == ItemKind::Box) {
        addBoxFields(form, i, document.view().focus.motion);
    } else if (isBody(form.copy(), item) && item.kind == ItemKind::EndPose) {
        form.vector("Center at the end", {},
                    [i](BodyScene& scene) -> Vec3& { return scene.boxes[i].end.value().center; });
        addRotation(form, [i](BodyScene& scene) -> Quat& { return scene.boxes[i].end.value().rotation; });
    } else if (isBody(form.copy(), item)) {
        addTriangleFields(form, i);
    } else if (item.kind == ItemKind::Mesh && i < form.copy().meshes.size()) {
        addMeshFields(form, i);
    }
    form.append(sceneFields(document));
    form.choice("Up", "For the camera, the grid and gravity", {"X", "Y", "Z"},
                [](BodyScene& scene) -> auto& { return scene.up; });
    return form.take();
}

Form bodyOptions(Document& document) {
    BodyForm form(document);
    // What the source of a simulation's contacts settles is not offered a second time.
    ContactSource source = ContactSource::ThirteenAxes;
    if (document.view().focus.motion == Motion::Simulation) {
        addSimulationFields(form);
        source = form.copy().simulation.source;
    }
    if (source != ContactSource::FourAxes) {
        form.choice("Axes", "Four axes are cheaper, but call some near misses hits", {"All 13", "4 face axes only"},
                    [](BodyScene& scene) -> auto& { return scene.options.others.axes; });
    }
    if (source != ContactSource::AlwaysClipTriangle && source != ContactSource::AlwaysClipBox) {
        form.choice("Contacts", "The last two are ODE's older methods, each with the triangle's normal",
                    {"By the winning axis", "Always clip the triangle", "Always clip the box"},
                    [](BodyScene& scene) -> auto& { return scene.options.others.policy; });
    }
    form.choice("Force", "This axis wins whenever the shapes meet", numberedAxes("No axis"),
                [](BodyScene& scene) -> auto& { return scene.options.others.forced; });
    if (source != ContactSource::SeamsOff) {
        form.toggle("Handle seams", "Correct normals that come from the edges between triangles",
                    [](BodyScene& scene) -> auto& { return scene.handleSeams; });
    }
    form.toggle("One-sided", "Never push the box toward a triangle's back",
                [](BodyScene& scene) -> auto& { return scene.options.others.oneSided; });
    addTuningFields(form, document.view().focus);
    form.heading("Test these axes");
    static const QStringList names = numberedAxes({});
    for (const Axis axis : allAxes) {
        form.flag(names[numberOf(axis)], {}, !form.copy().options.others.disabled.contains(axis),
                  [axis](BodyScene& scene, bool on) { scene.options.others.disabled.set(axis, !on); });
    }
    return form.take();
}

Form bodyLayers(Document& document) {
    using enum LegendEntry::Swatch;
    const auto setPlane = [&document](int index) {
        document.changeView([&](ViewState& view) { view.axisMapPlane = static_cast<WorldPlane>(index); });
    };
    return {layerField(document, Layer::Labels, "Labels", {}),
            layerField(document, Layer::Grid, "Ground grid", {}),
            layerField(document, Layer::MeshEdges, "Kinds of mesh edge", "Boundary, convex, concave or flat",
                       {{"", Role::Bad, Line}, {"", Role::Triangle, Line}, {"", Role::Edge, Line}}),
            layerField(document, Layer::AxisMap, "Axis map",
                       "Colors a plane by the axis that would win with the box's center at each point",
                       {{"", Role::Triangle}, {"", Role::Box}, {"", Role::Edge}}),
            {"Its plane",
             {},
             ChoiceField{{"Y and Z", "X and Z", "X and Y"}, static_cast<int>(document.view().axisMapPlane), setPlane}}};
}

} // namespace hitscope
