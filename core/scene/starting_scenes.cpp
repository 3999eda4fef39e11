#include "core/scene/starting_scenes.h"

#include "core/map/audit.h"
#include "core/mesh/collide_mesh.h"

namespace hitscope {

Scene sceneOfPair(const ReportedPair& pair, std::string title, UpAxis up) {
    BodyScene bodies;
    bodies.up = up;
    bodies.boxes.push_back({"box", pair.box});
    bodies.triangles = std::vector<TriangleBody>{{"triangle", pair.triangle}};
    bodies.answer = pair.answer;
    return {std::move(title), {}, std::move(bodies)};
}

Scene sceneOfMesh(MeshBody mesh, UpAxis up) {
    // A box that covers some dozens of triangles, and can still be seen beside the whole mesh.
    const Bounds3 bounds = mesh.mesh->bvh().bounds();
    const double size = std::max(bounds.sizes().maxCoeff(), 1e-9);
    const double half = size * std::clamp(2 / std::sqrt(mesh.mesh->size()), 0.004, 0.06);
    PosedBox box{mesh.mesh->triangle(0).centroid(), Vec3::Constant(half)};
    const Surface surface({mesh.mesh});
    for (const Vec3& aim : {Vec3(bounds.center() + Vec3(0.013, 0.007, 0.011) * size), box.center}) {
        if (const auto center = restingCenter(surface, box, {aim + 2 * size * directionOf(up), -directionOf(up)})) {
            box.center = *center;
            break;
        }
    }
    BodyScene bodies;
    bodies.up = up;
    bodies.boxes.push_back({"box", box});
    const std::string title = mesh.file.filename().string();
    bodies.meshes.push_back(std::move(mesh));
    return {title,
            "Drag the box over the surface, or click the mesh to put it there. To see where it would snag, switch off "
            "Handle seams in Options.",
            std::move(bodies)};
}

Mover moverOfThing(const Map& map, ThingId id) {
    const Thing& thing = map.things[id];
    const ThingType* type = typeOf(map, thing);
    return {nameOf(map, thing), thing.position, {}, type != nullptr ? bodyOf(*type) : MoverBody{}, id};
}

Scene sceneOfMap(std::shared_ptr<const MapFile> file, std::string_view mapName) {
    MapScene scene;
    scene.map = file->find(mapName);
    const Map& map = *scene.map;
    const auto rank = [&](const Thing& thing) {
        const ThingType* type = typeOf(map, thing);
        return type != nullptr && type->kind == ThingKind::PlayerStart ? thing.type : 100;
    };
    Mover player;
    if (!map.things.empty()) {
        player.position = std::ranges::min(map.things, {}, rank).position;
    } else if (const auto line = std::ranges::find(map.linedefs, true, &Linedef::usable); line != map.linedefs.end()) {
        const Point2 along = map.end(*line) - map.start(*line);
        player.position =
            map.middle(*line) + Point2{along.y, -along.x} * (2 * player.body.radius / std::max(length(along), 1.0));
    }
    scene.movers.push_back(player);
    const std::string title = std::filesystem::path(file->path).filename().string() + " " + map.name;
    scene.file = std::move(file);
    return {title, "Drag the box, or walk it with the arrow keys. Click a monster to become it.", std::move(scene)};
}

std::optional<Vec3> restingCenter(const Surface& surface, const PosedBox& box, const Ray& ray) {
    constexpr double sunkRatio = 0.04;
    const auto hit = surface.firstHit(ray);
    if (!hit) {
        return std::nullopt;
    }
    Vec3 normal = surface.triangle(hit->triangle).normal();
    normal *= normal.dot(ray.direction) > 0 ? -1 : 1;
    MeshQuery query{.box = box.box(), .workLimit = quickWorkLimit / 8};
    const double sunk = sunkRatio * box.halfExtents.minCoeff();
    query.box.center = ray.at(hit->distance) + (query.box.reachAlong(normal) - sunk) * normal;
    // On uneven ground the box now floats, or another part of it is deeper.
    constexpr int mostCorrections = 8;
    for (int correction = 0; correction < mostCorrections; ++correction) {
        const MeshResult result = collide(surface, query);
        const MeshContact* deepest = result.deepest();
        if (deepest != nullptr && deepest->depth <= 1.01 * sunk) {
            break;
        }
        query.box.center += deepest != nullptr ? Vec3((deepest->depth - sunk) * deepest->normal)
                                               : Vec3(-0.25 * box.halfExtents.minCoeff() * normal);
    }
    return query.box.center;
}

} // namespace hitscope
