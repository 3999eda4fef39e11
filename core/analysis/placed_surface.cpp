#include "core/analysis/placed_surface.h"

namespace hitscope {
namespace {

std::shared_ptr<const Mesh> meshOfLoose(const SharedList<TriangleBody>& triangles, const PlacedSurface& known) {
    if (triangles == known.triangles ||
        std::ranges::equal(triangles, known.triangles, {}, &TriangleBody::shape, &TriangleBody::shape)) {
        return known.surface.parts()[0];
    }
    std::vector<Triangle> shapes(triangles.size());
    std::ranges::transform(triangles, shapes.begin(), &TriangleBody::shape);
    return std::make_shared<const Mesh>(Mesh::ofTriangles(shapes));
}

std::shared_ptr<const Mesh> meshInPlace(const MeshBody& body, const PlacedSurface& known) {
    if (const auto same = std::ranges::find(known.meshes, body); same != known.meshes.end()) {
        return known.placedMesh(same - known.meshes.begin());
    }
    if (body.placement == MeshPlacement{}) {
        return body.mesh;
    }
    const Eigen::Affine3d transform = body.placement.transform();
    std::vector<Vec3> vertices = body.mesh->vertices();
    std::vector<Mesh::Face> faces = body.mesh->faces();
    for (Vec3& vertex : vertices) {
        vertex = transform * vertex;
    }
    // A mirroring scale would turn the fronts inward.
    for (Mesh::Face& face : body.placement.scale.cwiseSign().prod() < 0 ? std::span(faces) : std::span<Mesh::Face>()) {
        std::swap(face[1], face[2]);
    }
    return std::make_shared<const Mesh>(std::move(vertices), std::move(faces));
}

} // namespace

PlacedSurface PlacedSurface::of(const BodyScene& scene, const PlacedSurface& known) {
    std::vector<std::shared_ptr<const Mesh>> parts;
    if (!scene.triangles.empty()) {
        parts.push_back(meshOfLoose(scene.triangles, known));
    }
    for (const MeshBody& body : scene.meshes) {
        parts.push_back(meshInPlace(body, known));
    }
    return {scene.triangles, scene.meshes, Surface(std::move(parts))};
}

Item PlacedSurface::ownerOf(TriangleId id) const {
    Item owner{ItemKind::Mesh};
    for (std::size_t end = triangles.size(); id >= end; ++owner.index) {
        end += meshes[owner.index].mesh->size();
        if (id < end) {
            return owner;
        }
    }
    return {ItemKind::Triangle, id};
}

} // namespace hitscope
