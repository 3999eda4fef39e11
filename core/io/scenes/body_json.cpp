#include "core/io/scenes/body_json.h"

#include "core/io/json/pair_json.h"

namespace hitscope {
namespace {

BoxBody readBoxBody(const JsonNode& node) {
    node.allowKeys({"name", "center", "half_extents", "size", "min", "max", "quaternion_wxyz", "quaternion_xyzw",
                    "axes", "velocity", "angular_velocity", "end"});
    BoxBody body{{}, readBoxKeys(node)};
    node.read("name", body.name, &JsonNode::text);
    node.read("velocity", body.velocity, &JsonNode::vector, Numbers::Finite);
    node.read("angular_velocity", body.spin, &JsonNode::vector, Numbers::Finite);
    body.end = readEnd(node, body.shape);
    return body;
}

TriangleBody readTriangleBody(const JsonNode& node) {
    node.allowKeys({"name", "vertices"});
    TriangleBody body{{}, readTriangle(node["vertices"])};
    node.read("name", body.name, &JsonNode::text);
    return body;
}

SimulationSettings readSimulation(const JsonNode& node) {
    node.allowKeys({"gravity", "time_step", "friction", "duration", "contacts", "compare_with"});
    SimulationSettings settings;
    node.read("gravity", settings.gravity, &JsonNode::vector, Numbers::Finite);
    node.read("time_step", settings.timeStep, &JsonNode::numberIn, limits::shortestTimeStep, 1);
    node.read("friction", settings.friction, &JsonNode::numberIn, 0, limits::coordinate);
    node.read("duration", settings.duration, &JsonNode::numberIn, 0, limits::coordinate);
    node.read("contacts", settings.source, &JsonNode::choice<ContactSource>);
    node.read("compare_with", settings.compareWith, &JsonNode::choice<ContactSource>);
    return settings;
}

void writeBoxBody(JsonWriter& out, const BoxBody& body) {
    if (!body.name.empty()) {
        out.field("name", body.name);
    }
    writeBox(out, body.shape);
    if (body.velocity != Vec3::Zero()) {
        out.field("velocity", body.velocity);
    }
    if (body.spin != Vec3::Zero()) {
        out.field("angular_velocity", body.spin);
    }
    if (body.end) {
        out.key("end").object([&] {
            out.field("center", body.end->center);
            if (body.end->rotation != body.shape.rotation) {
                writeRotation(out, body.end->rotation);
            }
        });
    }
}

void writeSimulation(JsonWriter& out, const SimulationSettings& settings) {
    if (settings.gravity) {
        out.field("gravity", *settings.gravity);
    }
    out.field("time_step", settings.timeStep);
    out.field("friction", settings.friction);
    out.field("duration", settings.duration);
    out.field("contacts", idOf(settings.source));
    if (settings.compareWith) {
        out.field("compare_with", idOf(*settings.compareWith));
    }
}

} // namespace

MeshPlacement readPlacement(const JsonNode& mesh) {
    mesh.allowKeys({"file", "scale", "quaternion_wxyz", "quaternion_xyzw", "axes", "position"});
    MeshPlacement placement{.rotation = readRotation(mesh)};
    mesh.read("position", placement.position, &JsonNode::vector, Numbers::Finite);
    mesh.read("scale", placement.scale, [](const JsonNode& scale) {
        return scale.raw().IsArray() ? scale.vector() : Vec3::Constant(scale.number()).eval();
    });
    return placement;
}

void writePlacement(JsonWriter& out, const MeshPlacement& placement) {
    if (placement.scale != Vec3::Ones()) {
        out.field("scale", placement.scale);
    }
    if (placement.rotation != Quat::Identity()) {
        writeRotation(out, placement.rotation);
    }
    if (placement.position != Vec3::Zero()) {
        out.field("position", placement.position);
    }
}

void readBodyContent(const JsonNode& root, BodyScene& scene) {
    root.read("up", scene.up, &JsonNode::choice<UpAxis>);
    root.forEach("boxes", limits::boxes, [&](const JsonNode& node) { scene.boxes.push_back(readBoxBody(node)); });
    std::vector<TriangleBody> triangles;
    root.forEach("triangles", limits::triangles,
                 [&](const JsonNode& node) { triangles.push_back(readTriangleBody(node)); });
    scene.triangles = std::move(triangles);
    root.read("simulation", scene.simulation, readSimulation);
    root.read("answer", scene.answer, readAnswer);
    if (const auto options = root.find("options")) {
        readOptions(*options, scene.options, scene.handleSeams);
    }
}

void writeBodyContent(JsonWriter& out, const BodyScene& scene) {
    out.field("up", idOf(scene.up));
    out.key("boxes").objects(scene.boxes, [&](const BoxBody& body) { writeBoxBody(out, body); });
    out.key("triangles").objects(scene.triangles, [&](const TriangleBody& body) {
        if (!body.name.empty()) {
            out.field("name", body.name);
        }
        out.key("vertices").list(body.shape.vertices);
    });
    if (scene.answer) {
        out.key("answer").object([&] { writeAnswer(out, *scene.answer); });
    }
    if (scene.simulation != SimulationSettings{}) {
        out.key("simulation").object([&] { writeSimulation(out, scene.simulation); });
    }
    out.key("options").object([&] { writeOptions(out, scene.options, scene.handleSeams); });
}

} // namespace hitscope
