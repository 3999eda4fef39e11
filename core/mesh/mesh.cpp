#include "core/mesh/mesh.h"

namespace hitscope {

Mesh::Mesh(std::vector<Vec3> vertices, std::vector<Face> faces)
    : vertices_(std::move(vertices)), faces_(std::move(faces)),
      bvh_(size(), [this](TriangleId id) { return triangle(id).bounds(); }) {}

Mesh Mesh::ofTriangles(const std::vector<Triangle>& triangles) {
    std::vector<Vec3> vertices;
    std::vector<Face> faces;
    for (const Triangle& triangle : triangles) {
        const auto first = static_cast<std::uint32_t>(vertices.size());
        vertices.insert(vertices.end(), triangle.vertices.begin(), triangle.vertices.end());
        faces.push_back({first, first + 1, first + 2});
    }
    return {std::move(vertices), std::move(faces)};
}

Surface::Surface(std::vector<std::shared_ptr<const Mesh>> parts) : parts_(std::move(parts)) {
    for (const auto& part : parts_) {
        size_ += part->size();
    }
}

Triangle Surface::triangle(TriangleId id) const {
    auto part = parts_.begin();
    for (; id >= (*part)->size(); ++part) {
        id -= (*part)->size();
    }
    return (*part)->triangle(id);
}

Bounds3 Surface::bounds() const {
    Bounds3 all;
    for (const auto& part : parts_) {
        all.extend(part->bvh().bounds());
    }
    return all;
}

std::optional<SurfaceHit> Surface::firstHit(const Ray& ray) const {
    std::optional<SurfaceHit> nearest;
    TriangleId first = 0;
    for (const auto& part : parts_) {
        part->bvh().query(ray, [&](TriangleId id) {
            const auto distance = hitTriangle(ray, part->triangle(id));
            if (distance && (!nearest || *distance < nearest->distance)) {
                nearest = {first + id, *distance};
            }
        });
        first += part->size();
    }
    return nearest;
}

} // namespace hitscope
