#pragma once

#include "core/mesh/mesh.h"

#include <future>
#include <span>

namespace hitscope {

// What a mesh file holds, once its parts are placed. Whatever adds to it throws InputError past the limits.
struct TriangleSoup {
    std::vector<Vec3> vertices;
    std::vector<Mesh::Face> faces;
    std::future<void> freeing; // The reader's own memory, which it may free while the BVH is built.

    // One more copy of `part`, whose indexes must be in range.
    void add(const TriangleSoup& part, const Eigen::Affine3d& transform);
    // Throws InputError unless there are triangles, every index names a vertex, and those are within the limits.
    // A vertex past them that no face uses, as scans have, is moved onto one that is used.
    void check();
};

// Faces of any number of corners, one after another.
struct PolygonSoup {
    std::vector<Vec3> vertices;
    std::vector<std::uint32_t> corners;
    std::vector<std::uint32_t> cornerCounts;

    // Points and lines are left out. Throws InputError for an index that is not a whole number from 0.
    void addFace(std::span<const double> indexes);
};

// The triangles keep the order of their faces. A face need not be convex.
TriangleSoup triangulated(PolygonSoup polygons);

// Each index after the first two makes a triangle with the two before it, or in a fan with the first and the last.
std::vector<Mesh::Face> facesOfStrip(std::span<const std::uint32_t> indexes);
std::vector<Mesh::Face> facesOfFan(std::span<const std::uint32_t> indexes);

// These throw InputError.
void checkIndex(std::size_t face, std::size_t vertex, std::size_t vertices);
void checkMeshSize(std::size_t triangles, std::size_t vertices);
std::uint32_t wholeIndex(double number);

} // namespace hitscope
