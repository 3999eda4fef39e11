#include "core/io/scenes/view_json.h"

namespace hitscope {
namespace {

Camera readCamera(const JsonNode& node, Camera camera) {
    node.allowKeys({"target", "span", "yaw", "pitch", "orthographic"});
    camera.target = node["target"].vector();
    camera.span = node["span"].numberIn(limits::smallestSpan, limits::coordinate);
    node.read("yaw", camera.yaw, &JsonNode::number, Numbers::Finite);
    node.read("pitch", camera.pitch, &JsonNode::numberIn, -90, 90);
    node.read("orthographic", camera.orthographic, &JsonNode::flag);
    return camera;
}

void writeCamera(JsonWriter& out, const Camera& camera, bool turns) {
    out.field("target", camera.target);
    out.field("span", camera.span);
    if (turns) {
        out.field("yaw", camera.yaw);
        out.field("pitch", camera.pitch);
        out.field("orthographic", camera.orthographic);
    }
}

void writeLayerChanges(JsonWriter& out, std::string_view key, const LayerSet& with, const LayerSet& without) {
    std::vector<std::string_view> ids;
    for (std::size_t i = 0; i < layerCount; ++i) {
        if (const auto layer = static_cast<Layer>(i); with.has(layer) && !without.has(layer)) {
            ids.push_back(idOf(layer));
        }
    }
    if (!ids.empty()) {
        out.key(key).list(ids);
    }
}

} // namespace

ViewState readView(const JsonNode& node) {
    node.allowKeys({"camera_3d", "camera_2d", "body", "triangle", "trail_point", "motion", "path_fraction", "frame",
                    "compared", "sweep", "step", "axis", "show", "hide", "axis_map_plane"});
    const auto index = [](const JsonNode& number) { return number.index(); };
    ViewState view;
    node.read("camera_3d", view.camera3d, readCamera, Camera::threeQuarter());
    if (const auto camera = node.find("camera_2d")) {
        camera->allowKeys({"target", "span"});
        view.camera2d = readCamera(*camera, {});
    }
    node.read("body", view.focus.body, index);
    node.read("triangle", view.focus.triangle, index);
    node.read("trail_point", view.focus.trailPoint, index);
    node.read("motion", view.focus.motion, &JsonNode::choice<Motion>);
    node.read("path_fraction", view.focus.pathFraction, &JsonNode::numberIn, 0, 1);
    node.read("frame", view.focus.frame, &JsonNode::index, limits::timelineFrames, 0);
    node.read("compared", view.focus.onCompared, &JsonNode::flag);
    node.read("sweep", view.focus.onSweep, &JsonNode::flag);
    node.read("axis", view.axis, &JsonNode::index, axisCount, 1);
    node.read("axis_map_plane", view.axisMapPlane, &JsonNode::choice<WorldPlane>);
    if (const auto step = node.find("step")) {
        step->expectList(2, R"(values, as in ["axis", 9])");
        view.step = {step->at(0).choice<StepPhase>(), step->at(1).index()};
    }
    node.forEach("show", layerCount, [&](const JsonNode& layer) { view.layers.set(layer.choice<Layer>(), true); });
    node.forEach("hide", layerCount, [&](const JsonNode& layer) { view.layers.set(layer.choice<Layer>(), false); });
    return view;
}

void writeView(JsonWriter& out, const ViewState& view) {
    const Focus& focus = view.focus;
    if (view.camera3d) {
        out.key("camera_3d").object([&] { writeCamera(out, *view.camera3d, true); });
    }
    if (view.camera2d) {
        out.key("camera_2d").object([&] { writeCamera(out, *view.camera2d, false); });
    }
    if (focus.body != 0) {
        out.field("body", focus.body);
    }
    if (focus.triangle) {
        out.field("triangle", *focus.triangle);
    }
    if (focus.trailPoint) {
        out.field("trail_point", *focus.trailPoint);
    }
    if (focus.motion != Motion::Still) {
        out.field("motion", idOf(focus.motion));
    }
    if (focus.pathFraction != 0) {
        out.field("path_fraction", focus.pathFraction);
    }
    if (focus.frame != 0) {
        out.field("frame", focus.frame);
    }
    if (focus.onCompared) {
        out.field("compared", true);
    }
    if (focus.onSweep) {
        out.field("sweep", true);
    }
    if (view.axis != Axis::None) {
        out.field("axis", numberOf(view.axis));
    }
    if (view.step != StepKey{}) {
        out.key("step").list(std::array{view.step}, [&](StepKey step) {
            out.value(idOf(step.phase));
            out.value(step.id);
        });
    }
    if (view.axisMapPlane != ViewState{}.axisMapPlane) {
        out.field("axis_map_plane", idOf(view.axisMapPlane));
    }
    writeLayerChanges(out, "show", view.layers, LayerSet::usual());
    writeLayerChanges(out, "hide", LayerSet::usual(), view.layers);
}

} // namespace hitscope
