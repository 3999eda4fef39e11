#include "core/scene/scene.h"

#include "core/base/input_error.h"
#include "core/map/audit.h"
#include "core/scene/limits.h"

#include <fmt/format.h>

namespace hitscope {

Eigen::Affine3d MeshPlacement::transform() const {
    return Eigen::Translation3d(position) * Eigen::Affine3d(rotationOf(rotation)) * Eigen::Scaling(scale);
}

int SimulationSettings::frames() const {
    return static_cast<int>(std::clamp(std::round(duration / timeStep), 1.0, double{limits::timelineFrames}));
}

std::string BodyScene::boxName(std::size_t index) const {
    return boxes[index].name.empty() ? "box " + std::to_string(index) : boxes[index].name;
}

std::string BodyScene::triangleName(TriangleId id) const {
    return id < triangles.size() && !triangles[id].name.empty() ? triangles[id].name : "triangle " + std::to_string(id);
}

void BodyScene::checkMeshes() const {
    std::size_t total = 0;
    for (const MeshBody& body : meshes) {
        const std::string name = body.file.filename().string();
        if (body.placement.scale.cwiseAbs().minCoeff() == 0) {
            throw InputError(name + ": a mesh's scale cannot be 0");
        }
        const Bounds3 bounds = body.mesh->bvh().bounds().transformed(body.placement.transform());
        if (!(bounds.min().cwiseAbs().cwiseMax(bounds.max().cwiseAbs()).maxCoeff() <= limits::coordinate)) {
            throw InputError(
                fmt::format("{}: placed so, it would reach beyond the limit of {:g}", name, limits::coordinate));
        }
        total += body.mesh->size();
    }
    if (total > limits::meshTriangles || meshes.size() > limits::meshes) {
        throw InputError(fmt::format("the meshes are more than the limit of {} triangles in {} meshes",
                                     limits::meshTriangles, limits::meshes));
    }
}

SimulationSetup BodyScene::simulationSetup(Surface surface, ContactSource source) const {
    Frame start;
    for (const BoxBody& body : boxes) {
        start.bodies.push_back({body.shape, body.velocity, body.spin});
    }
    return {std::move(surface),  std::move(start),   options, handleSeams, source, gravity(),
            simulation.timeStep, simulation.friction};
}

std::string MapScene::moverName(std::size_t index) const {
    const Mover& mover = movers[index];
    if (!mover.name.empty()) {
        return mover.name;
    }
    const std::string kind = mover.body.kind == MoverKind::Player ? "Player" : "Monster";
    return std::ranges::count(movers, "", &Mover::name) == 1 ? kind : kind + " " + std::to_string(index);
}

PositionQuery MapScene::queryFor(std::size_t mover) const {
    const Mover& own = movers[mover];
    PositionQuery query{own.position, own.z, own.body, rules, things};
    const auto spawnOf = [&](const Mover& other) {
        const ThingType* type =
            other.thing && *other.thing < map->things.size() ? typeOf(*map, map->things[*other.thing]) : nullptr;
        return type != nullptr ? spawnQuery(*map, *other.thing, *type) : PositionQuery{};
    };
    query.game = spawnOf(own).game;
    query.amongPlayers = spawnOf(own).amongPlayers;
    for (std::uint32_t i = 0; i < movers.size(); ++i) {
        if (movers[i].thing) {
            query.liftedThings.push_back(*movers[i].thing);
        }
        if (i != mover && spawnOf(movers[i]).game.sharesAGameWith(query.game)) {
            query.bystanders.push_back({i, movers[i].position, movers[i].body.radius});
        }
    }
    return query;
}

} // namespace hitscope
