#include "core/io/meshes/soup.h"

#include "core/base/input_error.h"
#include "core/scene/limits.h"

#include <fmt/format.h>

namespace hitscope {

void checkIndex(std::size_t face, std::size_t vertex, std::size_t vertices) {
    if (vertex >= vertices) {
        throw InputError(fmt::format(
            "face {} uses vertex {}, which does not exist (there are {}, counted from 0); is the file cut off?", face,
            vertex, vertices));
    }
}

void checkMeshSize(std::size_t triangles, std::size_t vertices) {
    if (triangles > limits::meshTriangles || vertices > 3 * limits::meshTriangles) {
        throw InputError(fmt::format("it has more than the limit of {} triangles", limits::meshTriangles));
    }
}

std::uint32_t wholeIndex(double number) {
    if (number >= 0 && number <= std::numeric_limits<std::uint32_t>::max() && number == std::floor(number)) {
        return static_cast<std::uint32_t>(number);
    }
    throw InputError(fmt::format("{} is not the index of a vertex", number));
}

void TriangleSoup::add(const TriangleSoup& part, const Eigen::Affine3d& transform) {
    checkMeshSize(faces.size() + part.faces.size(), vertices.size() + part.vertices.size());
    const auto first = static_cast<std::uint32_t>(vertices.size());
    for (const Vec3& vertex : part.vertices) {
        vertices.emplace_back(transform * vertex);
    }
    // A mirroring transform would turn the fronts inward.
    const bool mirrored = transform.linear().determinant() < 0;
    for (const Mesh::Face& face : part.faces) {
        faces.push_back({first + face[0], first + face[mirrored ? 2 : 1], first + face[mirrored ? 1 : 2]});
    }
}

void TriangleSoup::check() {
    if (faces.empty()) {
        throw InputError("it has no triangles, only points, lines or nothing");
    }
    checkMeshSize(faces.size(), vertices.size());
    for (std::size_t id = 0; id < faces.size(); ++id) {
        checkIndex(id, std::ranges::max(faces[id]), vertices.size());
    }
    const auto wild = [](const Vec3& vertex) { return !(vertex.cwiseAbs().sum() <= limits::coordinate); };
    if (std::ranges::none_of(vertices, wild)) {
        return;
    }
    for (const Mesh::Face& face : faces) {
        for (const std::uint32_t id : face) {
            if (wild(vertices[id])) {
                throw InputError(
                    fmt::format("vertex {} is not finite, or is beyond the limit of {:g}", id, limits::coordinate));
            }
        }
    }
    std::ranges::replace_if(vertices, wild, Vec3(vertices[faces[0][0]]));
}

void PolygonSoup::addFace(std::span<const double> indexes) {
    if (indexes.size() >= 3) {
        std::ranges::transform(indexes, std::back_inserter(corners), wholeIndex);
        cornerCounts.push_back(static_cast<std::uint32_t>(indexes.size()));
        checkMeshSize(corners.size() - 2 * cornerCounts.size(), vertices.size());
    }
}

std::vector<Mesh::Face> facesOfStrip(std::span<const std::uint32_t> indexes) {
    std::vector<Mesh::Face> faces;
    for (std::size_t i = 0; i + 2 < indexes.size(); ++i) {
        // Every other one is turned over, so that all face one way.
        faces.push_back({indexes[i + i % 2], indexes[i + 1 - i % 2], indexes[i + 2]});
    }
    return faces;
}

std::vector<Mesh::Face> facesOfFan(std::span<const std::uint32_t> indexes) {
    std::vector<Mesh::Face> faces;
    for (std::size_t i = 1; i + 1 < indexes.size(); ++i) {
        faces.push_back({indexes[0], indexes[i], indexes[i + 1]});
    }
    return faces;
}

} // namespace hitscope
