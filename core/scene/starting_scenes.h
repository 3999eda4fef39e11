#pragma once

#include "core/scene/scene.h"

// The scene that something other than a scene file opens into.
namespace hitscope {

Scene sceneOfPair(const ReportedPair& pair, std::string title, UpAxis up = UpAxis::Z);
// With a box resting on the middle of the mesh.
Scene sceneOfMesh(MeshBody mesh, UpAxis up);
// With a player on the first start.
Scene sceneOfMap(std::shared_ptr<const MapFile> file, std::string_view mapName);

Mover moverOfThing(const Map& map, ThingId id);

// Where the box's center goes to rest on the surface that `ray` meets, sunk a little so that it has contacts.
std::optional<Vec3> restingCenter(const Surface& surface, const PosedBox& box, const Ray& ray);

} // namespace hitscope
