#include "ui/tools/body_selection.h"

#include "core/base/input_error.h"
#include "core/draw/ground_grid.h"
#include "core/scene/limits.h"

namespace hitscope {
namespace {

template <class Body>
Item append(std::vector<Body>& bodies, Body body, ItemKind kind, std::size_t limit) {
    if (bodies.size() >= limit) {
        throw InputError("A scene holds at most " + std::to_string(limit) + " of these.");
    }
    bodies.push_back(std::move(body));
    return {kind, static_cast<std::uint32_t>(bodies.size() - 1)};
}

Item appendTriangle(BodyScene& scene, const TriangleBody& body) {
    Item added;
    scene.triangles.edit([&](auto& all) { added = append(all, body, ItemKind::Triangle, limits::triangles); });
    return added;
}

Vec3 sidewaysOf(UpAxis up) {
    return up == UpAxis::X ? Vec3::UnitY() : Vec3::UnitX();
}

} // namespace

bool isBody(const BodyScene& scene, Item item) {
    if (item.kind == ItemKind::Triangle) {
        return item.index < scene.triangles.size();
    }
    return item.index < scene.boxes.size() &&
           (item.kind == ItemKind::Box || (item.kind == ItemKind::EndPose && scene.boxes[item.index].end));
}

Pose poseOf(const BodyScene& scene, Item item) {
    if (item.kind == ItemKind::Triangle) {
        return {scene.triangles[item.index].shape.centroid()};
    }
    const BoxBody& body = scene.boxes[item.index];
    return item.kind == ItemKind::EndPose ? body.end.value() : Pose{body.shape.center, body.shape.rotation};
}

void placeBody(BodyScene& scene, const BodyScene& original, Item item, const Vec3& center, const Quat& turn) {
    const Pose from = poseOf(original, item);
    const bool turns = turn != Quat::Identity();
    const Pose to{center, turns ? (turn * from.rotation).normalized() : from.rotation};
    if (item.kind == ItemKind::Triangle) {
        Triangle placed = original.triangles[item.index].shape;
        for (Vec3& vertex : placed.vertices) {
            vertex = (turns ? Vec3(from.center + turn * (vertex - from.center)) : vertex) + (center - from.center);
        }
        scene.triangles.edit([&](auto& all) { all[item.index].shape = placed; });
    } else if (item.kind == ItemKind::EndPose) {
        scene.boxes[item.index].end = to;
    } else {
        scene.boxes[item.index].shape.center = to.center;
        scene.boxes[item.index].shape.rotation = to.rotation;
    }
    dropStaleAnswer(scene, original);
}

void dropStaleAnswer(BodyScene& scene, const BodyScene& original) {
    const bool hasPair =
        !scene.boxes.empty() && !scene.triangles.empty() && !original.boxes.empty() && !original.triangles.empty();
    const bool same = hasPair && scene.boxes[0].shape == original.boxes[0].shape &&
                      scene.triangles[0].shape == original.triangles[0].shape;
    scene.answer = same ? original.answer : std::nullopt;
}

Item addBox(BodyScene& scene, const Camera& camera) {
    const double half = roundNumberBelow(camera.span / 8);
    const Vec3 center = ((camera.target / half).array().round() * half).matrix() +
                        2 * half * (directionOf(scene.up) + sidewaysOf(scene.up));
    return append(scene.boxes, {{}, {center, Vec3::Constant(half)}}, ItemKind::Box, limits::boxes);
}

Item addTriangle(BodyScene& scene, const Camera& camera) {
    const double size = roundNumberBelow(camera.span / 3);
    const Vec3 middle = (camera.target * 4 / size).array().round() * size / 4;
    const Vec3 u = size * sidewaysOf(scene.up);
    const Vec3 v = directionOf(scene.up).cross(u);
    return appendTriangle(scene, {{}, {{middle - u - v, middle + u - v, middle + v}}});
}

Item duplicateBody(BodyScene& scene, Item item) {
    const auto renamed = [](auto body) {
        body.name += body.name.empty() ? "" : " copy";
        return body;
    };
    const bool triangle = item.kind == ItemKind::Triangle;
    const Bounds3 bounds =
        triangle ? scene.triangles[item.index].shape.bounds() : scene.boxes[item.index].shape.box().bounds();
    const Item copy = triangle ? appendTriangle(scene, renamed(scene.triangles[item.index]))
                               : append(scene.boxes, renamed(scene.boxes[item.index]), ItemKind::Box, limits::boxes);
    placeBody(scene, BodyScene(scene), copy,
              poseOf(scene, copy).center + sidewaysOf(scene.up) * 1.1 * bounds.sizes().maxCoeff());
    return copy;
}

} // namespace hitscope
