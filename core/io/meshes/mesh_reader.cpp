#include "core/io/meshes/mesh_reader.h"

#include "core/io/files/files.h"
#include "core/io/meshes/mesh_screening.h"
#include "core/scene/limits.h"

#include <assimp/DefaultIOSystem.h>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/ProgressHandler.hpp>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/format.h>

#include <future>
#include <span>

namespace hitscope {
namespace {

class ImportProgress final : public Assimp::ProgressHandler {
public:
    explicit ImportProgress(const LoadContext& context) : context_(context) {}

    bool Update(float fraction) override {
        if (context_.progress && fraction >= 0) {
            context_.progress(0.8 * fraction);
        }
        // Assimp ignores the result, but does pass an exception on as a failed import.
        if (context_.stop.stop_requested()) {
            throw InputError("canceled");
        }
        return true;
    }

private:
    const LoadContext& context_;
};

// Assimp takes a byte order mark for part of the first word.
class UnmarkedFiles final : public Assimp::DefaultIOSystem {
public:
    Assimp::IOStream* Open(const char* path, const char* mode) override {
        constexpr std::string_view mark = "\xEF\xBB\xBF";
        if (readPart(path, 0, mark.size()) != mark) {
            return DefaultIOSystem::Open(path, mode);
        }
        const std::string bytes = readFile(path, limits::meshBytes).substr(mark.size());
        auto* copy = new std::uint8_t[bytes.size()];
        std::ranges::copy(bytes, copy);
        return new Assimp::MemoryIOStream(copy, bytes.size(), true); // It owns the copy.
    }
};

// A thread is not worth starting for a small mesh.
std::launch launchFor(std::size_t vertices) {
    return vertices < 100'000 ? std::launch::deferred : std::launch::async | std::launch::deferred;
}

struct MeshParts {
    std::vector<Vec3> vertices;
    std::vector<Mesh::Face> faces;
};

void placeVertices(const aiMesh& mesh, const Eigen::Affine3d& transform, std::vector<Vec3>& vertices) {
    const std::size_t first = vertices.size();
    vertices.resize(first + mesh.mNumVertices);
    const auto place = [&](std::size_t from, std::size_t end) {
        for (std::size_t i = from; i < end; ++i) {
            const aiVector3D& vertex = mesh.mVertices[i];
            const Vec3& placed = vertices[first + i] = transform * Vec3(vertex.x, vertex.y, vertex.z);
            if (!(placed.cwiseAbs().sum() <= limits::coordinate)) {
                throw InputError(fmt::format("vertex {} is not finite, or is beyond the limit of {:g}", first + i,
                                             limits::coordinate));
            }
        }
    };
    // Most of the time goes to the system supplying new pages, which it does for two threads at once.
    const std::size_t half = mesh.mNumVertices / 2;
    auto secondHalf = std::async(launchFor(mesh.mNumVertices), place, half, mesh.mNumVertices);
    place(0, half);
    secondHalf.get();
}

void addInstance(const aiMesh& mesh, const Eigen::Affine3d& transform, MeshParts& parts) {
    if (parts.faces.size() + mesh.mNumFaces > limits::meshTriangles ||
        parts.vertices.size() + mesh.mNumVertices > 3 * limits::meshTriangles) {
        throw InputError(fmt::format("it has more than the limit of {} triangles", limits::meshTriangles));
    }
    const auto first = static_cast<std::uint32_t>(parts.vertices.size());
    if (first == 0) {
        parts.faces.reserve(mesh.mNumFaces);
    }
    placeVertices(mesh, transform, parts.vertices);
    // A mirroring transform would turn the fronts inward.
    const bool mirrored = transform.linear().determinant() < 0;
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
        if (face.mNumIndices == 3) {
            parts.faces.push_back({first + face.mIndices[0], first + face.mIndices[mirrored ? 2 : 1],
                                   first + face.mIndices[mirrored ? 1 : 2]});
        }
    }
}

// In doubles: Assimp's own step for this would round far-placed nodes to floats.
void addNode(const aiScene& scene, const aiNode& node, const Eigen::Affine3d& parent, MeshParts& parts) {
    Eigen::Affine3d local;
    local.matrix() =
        Eigen::Map<const Eigen::Matrix<ai_real, 4, 4, Eigen::RowMajor>>(node.mTransformation[0]).cast<double>();
    const Eigen::Affine3d transform = parent * local;
    for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes)) {
        addInstance(*scene.mMeshes[mesh], transform, parts);
    }
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
        addNode(scene, *child, transform, parts);
    }
}

// Assimp's later steps follow indexes without checking them.
void checkIndexes(const aiScene& scene) {
    for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
        if (mesh == nullptr || (mesh->mNumFaces > 0 && (mesh->mFaces == nullptr || mesh->mVertices == nullptr))) {
            throw InputError("a part of it has no vertices");
        }
        for (unsigned id = 0; id < mesh->mNumFaces; ++id) {
            const aiFace& face = mesh->mFaces[id];
            if (face.mNumIndices == 0 || face.mIndices == nullptr) {
                throw InputError(fmt::format("face {} has no vertices; is the file cut off?", id));
            }
            for (const unsigned vertex : std::span(face.mIndices, face.mNumIndices)) {
                if (vertex >= mesh->mNumVertices) {
                    throw InputError(
                        fmt::format("face {} uses vertex {}, which does not exist (there are {}); is the file cut off?",
                                    id, vertex, mesh->mNumVertices));
                }
            }
        }
    }
}

MeshParts importParts(Assimp::Importer& importer, const std::filesystem::path& path, const LoadContext& context) {
    if (!hasExtension(path, {".obj", ".stl", ".ply", ".gltf", ".glb"})) {
        throw InputError("a mesh must be an .obj, .stl, .ply, .gltf or .glb file");
    }
    screenMeshFile(path);
    // The importer owns both.
    importer.SetProgressHandler(new ImportProgress(context));
    importer.SetIOHandler(new UnmarkedFiles);
    const aiScene* scene = importer.ReadFile(path.string(), 0);
    if (context.stop.stop_requested()) {
        throw InputError("canceled");
    }
    if (scene != nullptr) {
        checkIndexes(*scene);
        scene = importer.ApplyPostProcessing(aiProcess_Triangulate);
    }
    if (scene == nullptr) {
        throw InputError(fmt::format("cannot read the mesh: {}", importer.GetErrorString()));
    }
    MeshParts parts;
    if (scene->mRootNode != nullptr) {
        addNode(*scene, *scene->mRootNode, Eigen::Affine3d::Identity(), parts);
    }
    if (parts.faces.empty()) {
        throw InputError("it has no triangles, only points, lines or nothing");
    }
    return parts;
}

} // namespace

std::shared_ptr<const Mesh> readMesh(const std::filesystem::path& path, const LoadContext& context) {
    return atPlace(path.string(), [&] {
        Assimp::Importer importer;
        MeshParts parts = importParts(importer, path, context);
        // It has allocated each face by itself, and freeing them takes long enough to be done beside the BVH.
        const auto freeing = std::async(launchFor(parts.vertices.size()), [&] { importer.FreeScene(); });
        if (context.progress) {
            context.progress(0.85);
        }
        return std::make_shared<const Mesh>(std::move(parts.vertices), std::move(parts.faces));
    });
}

} // namespace hitscope
