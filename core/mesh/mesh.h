#pragma once

#include "core/spatial/bvh.h"

#include <memory>

namespace hitscope {

using TriangleId = std::uint32_t;

// Triangles with a BVH. They need not share vertices: seams are found by position.
class Mesh {
public:
    using Face = std::array<std::uint32_t, 3>;

    // Every index must name a vertex, and every coordinate be finite.
    Mesh(std::vector<Vec3> vertices, std::vector<Face> faces);
    static Mesh ofTriangles(const std::vector<Triangle>& triangles);

    [[nodiscard]] TriangleId size() const { return static_cast<TriangleId>(faces_.size()); }
    [[nodiscard]] Triangle triangle(TriangleId id) const {
        const Face& face = faces_[id];
        return {{vertices_[face[0]], vertices_[face[1]], vertices_[face[2]]}};
    }
    [[nodiscard]] const std::vector<Vec3>& vertices() const { return vertices_; }
    [[nodiscard]] const std::vector<Face>& faces() const { return faces_; }
    [[nodiscard]] const Bvh& bvh() const { return bvh_; }

private:
    std::vector<Vec3> vertices_;
    std::vector<Face> faces_;
    Bvh bvh_;
};

struct SurfaceHit {
    TriangleId triangle;
    double distance;
};

struct Candidate {
    TriangleId id;
    Triangle triangle;
    Bounds3 bounds;
};

// Several meshes as one surface, so that seams between them are handled too. Triangle ids run on from mesh to mesh.
class Surface {
public:
    Surface() = default;
    explicit Surface(std::vector<std::shared_ptr<const Mesh>> parts);

    [[nodiscard]] TriangleId size() const { return size_; }
    [[nodiscard]] Triangle triangle(TriangleId id) const;
    [[nodiscard]] Bounds3 bounds() const;
    [[nodiscard]] const std::vector<std::shared_ptr<const Mesh>>& parts() const { return parts_; }
    [[nodiscard]] std::optional<SurfaceHit> firstHit(const Ray& ray) const;
    // The triangles whose bounds are passed through by bounds of half size `reach` that go `length` along the ray, the
    // nearest first.
    [[nodiscard]] std::vector<SurfaceHit> along(const Ray& ray, double length, const Vec3& reach) const;
    bool operator==(const Surface&) const = default;

    // Replaces `found` with the triangles whose bounds touch `area`. Returns the BVH nodes opened.
    std::size_t query(const Bounds3& area, std::vector<Candidate>& found) const;

private:
    std::vector<std::shared_ptr<const Mesh>> parts_;
    TriangleId size_ = 0;
};

} // namespace hitscope
