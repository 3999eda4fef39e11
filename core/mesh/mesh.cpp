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

std::size_t Surface::query(const Bounds3& area, std::vector<Candidate>& found) const {
    thread_local std::vector<TriangleId> ids; // Reused, since most queries are one of millions.
    found.clear();
    std::size_t opened = 0;
    TriangleId first = 0;
    for (const auto& part : parts_) {
        // In a large mesh each face and vertex is a cache miss, so all are asked for before any is used.
        ids.clear();
        opened += part->bvh().query(area, [&](TriangleId id) {
            ids.push_back(id);
            __builtin_prefetch(&part->faces()[id]);
        });
        for (const TriangleId id : ids) {
            for (const std::uint32_t vertex : part->faces()[id]) {
                __builtin_prefetch(&part->vertices()[vertex]);
            }
        }
        for (const TriangleId id : ids) {
            const Triangle triangle = part->triangle(id);
            if (const Bounds3 bounds = triangle.bounds(); gapBetween(bounds, area) <= 0) {
                found.push_back({first + id, triangle, bounds});
            }
        }
        first += part->size();
    }
    return opened;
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
        part->bvh().query(ray, std::numeric_limits<double>::infinity(), Vec3::Zero(), [&](TriangleId id) {
            const auto distance = hitTriangle(ray, part->triangle(id));
            if (distance && (!nearest || *distance < nearest->distance)) {
                nearest = {first + id, *distance};
            }
        });
        first += part->size();
    }
    return nearest;
}

std::vector<SurfaceHit> Surface::along(const Ray& ray, double length, const Vec3& reach) const {
    std::vector<SurfaceHit> found;
    TriangleId first = 0;
    for (const auto& part : parts_) {
        part->bvh().query(ray, length, reach, [&](TriangleId id) {
            const Bounds3 bounds = part->triangle(id).bounds();
            const auto distance = hitBounds(ray, {bounds.min() - reach, bounds.max() + reach});
            if (distance && *distance <= length) {
                found.push_back({first + id, *distance});
            }
        });
        first += part->size();
    }
    std::ranges::sort(found, {}, [](const SurfaceHit& hit) { return std::pair(hit.distance, hit.triangle); });
    return found;
}

} // namespace hitscope
