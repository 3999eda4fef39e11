#pragma once

#include "core/scene/scene.h"

namespace hitscope {

// A scene's triangles and meshes as one surface, with what it was made from.
struct PlacedSurface {
    SharedList<TriangleBody> triangles;
    std::vector<MeshBody> meshes;
    Surface surface; // The loose triangles, if there are any, are its first part.

    // Keeps each part of `known` that is still right, so that a simulation or a survey of it stays valid.
    static PlacedSurface of(const BodyScene& scene, const PlacedSurface& known = {});

    [[nodiscard]] const std::shared_ptr<const Mesh>& placedMesh(std::size_t index) const {
        return surface.parts()[index + (triangles.empty() ? 0 : 1)];
    }
    // The loose triangle, or the mesh that holds it.
    [[nodiscard]] Item ownerOf(TriangleId id) const;
};

} // namespace hitscope
