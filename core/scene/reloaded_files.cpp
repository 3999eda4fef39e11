#include "core/scene/reloaded_files.h"

#include "core/scene/map_change.h"

namespace hitscope {

void ReloadedFiles::add(const ReloadedFiles& newer) {
    map = newer.map ? newer.map : map;
    for (const auto& [path, mesh] : newer.meshes) {
        meshes[path] = mesh;
    }
}

std::size_t ReloadedFiles::applyTo(Scene& scene) const {
    if (auto* content = std::get_if<MapScene>(&scene.content)) {
        return map ? moveToMap(*content, map) : 0;
    }
    auto& bodies = std::get<BodyScene>(scene.content);
    for (MeshBody& body : bodies.meshes) {
        if (const auto found = meshes.find(body.file); found != meshes.end()) {
            body.mesh = found->second;
        }
    }
    bodies.checkMeshes();
    return 0;
}

} // namespace hitscope
