#include "core/base/ascii.h"
#include "core/io/files/files.h"
#include "core/io/maps/binary_map.h"
#include "core/io/meshes/formats.h"
#include "core/scene/limits.h"

#include <assimp/DefaultIOSystem.h>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/ProgressHandler.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/format.h>

namespace hitscope {
namespace {

class ImportProgress final : public Assimp::ProgressHandler {
public:
    explicit ImportProgress(const LoadContext& context) : context_(context) {}

    bool Update(float fraction) override {
        context_.report(0.8 * fraction);
        // Assimp ignores the result, but does pass an exception on as a failed import.
        throwIfCanceled(context_.stop);
        return true;
    }

private:
    const LoadContext& context_;
};

// Assimp takes a byte order mark for part of the first word.
class UnmarkedFiles final : public Assimp::DefaultIOSystem {
public:
    Assimp::IOStream* Open(const char* path, const char* mode) override {
        if (!Exists(path) || readPart(path, 0, byteOrderMark.size()) != byteOrderMark) {
            return DefaultIOSystem::Open(path, mode);
        }
        const std::string bytes(withoutByteOrderMark(readFile(path, limits::meshBytes)));
        auto* copy = new std::uint8_t[bytes.size()];
        std::ranges::copy(bytes, copy);
        return new Assimp::MemoryIOStream(copy, bytes.size(), true); // It owns the copy.
    }
};

TriangleSoup soupOf(const aiMesh& mesh) {
    TriangleSoup soup;
    soup.vertices.reserve(mesh.mNumVertices);
    soup.faces.reserve(mesh.mNumFaces);
    for (const aiVector3D& vertex : std::span(mesh.mVertices, mesh.mNumVertices)) {
        soup.vertices.emplace_back(vertex.x, vertex.y, vertex.z);
    }
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
        if (face.mNumIndices == 3) {
            soup.faces.push_back({face.mIndices[0], face.mIndices[1], face.mIndices[2]});
        }
    }
    return soup;
}

// In doubles: Assimp's own step for this would round far-placed nodes to floats.
void addNode(const aiScene& scene, const aiNode& node, const Eigen::Affine3d& parent, TriangleSoup& soup) {
    Eigen::Affine3d local;
    local.matrix() =
        Eigen::Map<const Eigen::Matrix<ai_real, 4, 4, Eigen::RowMajor>>(node.mTransformation[0]).cast<double>();
    const Eigen::Affine3d transform = parent * local;
    for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes)) {
        if (soup.vertices.empty() && transform.matrix().isIdentity(0)) {
            soup = soupOf(*scene.mMeshes[mesh]); // Most files are this one part, which is then not copied.
        } else {
            soup.add(soupOf(*scene.mMeshes[mesh]), transform);
        }
    }
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
        addNode(scene, *child, transform, soup);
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
            checkIndex(id, std::ranges::max(std::span(face.mIndices, face.mNumIndices)), mesh->mNumVertices);
        }
    }
}

TriangleSoup importSoup(const LoadContext& context, const std::function<const aiScene*(Assimp::Importer&)>& read) {
    auto owner = std::make_unique<Assimp::Importer>();
    Assimp::Importer& importer = *owner;
    importer.SetProgressHandler(new ImportProgress(context)); // It owns it.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    const aiScene* scene = read(importer);
    throwIfCanceled(context.stop);
    if (scene != nullptr) {
        checkIndexes(*scene);
        scene = importer.ApplyPostProcessing(aiProcess_Triangulate);
    }
    if (scene == nullptr) {
        throw InputError(fmt::format("cannot read the mesh: {}", importer.GetErrorString()));
    }
    TriangleSoup soup;
    if (scene->mRootNode != nullptr) {
        addNode(*scene, *scene->mRootNode, Eigen::Affine3d::Identity(), soup);
    }
    // It has allocated each face by itself.
    if (constexpr std::size_t worthAThread = 30'000; soup.faces.size() > worthAThread) {
        soup.freeing = std::async(std::launch::async, [owner = std::move(owner)]() mutable { owner.reset(); });
    }
    return soup;
}

} // namespace

TriangleSoup readWithAssimp(const std::filesystem::path& path, const LoadContext& context) {
    return importSoup(context, [&](Assimp::Importer& importer) {
        importer.SetIOHandler(new UnmarkedFiles); // It owns it.
        return importer.ReadFile(path.string(), 0);
    });
}

TriangleSoup readRoundedToFloats(const std::filesystem::path& path, const LoadContext& context) {
    TriangleSoup soup = readWithAssimp(path, context);
    soup.check();
    Bounds3 bounds;
    for (const Vec3& vertex : soup.vertices) {
        bounds.extend(vertex);
    }
    constexpr double harmlessShareOfSize = 1e-5;
    const double furthest = bounds.min().cwiseAbs().cwiseMax(bounds.max().cwiseAbs()).maxCoeff();
    if (const double rounding = furthest * std::numeric_limits<float>::epsilon() / 2;
        rounding > harmlessShareOfSize * bounds.sizes().maxCoeff()) {
        throw InputError(fmt::format("this format is read in floats, which at {:g} from the origin would move its "
                                     "vertices by up to {:.2g}: export it as OBJ or PLY, or nearer the origin",
                                     furthest, rounding));
    }
    return soup;
}

TriangleSoup readStl(const std::filesystem::path& path, const LoadContext& context) {
    constexpr std::size_t headerSize = 84;
    constexpr std::size_t facetSize = 50;
    const std::string head = readPart(path, 0, 4096);
    const std::size_t size = checkedFileSize(path, limits::meshBytes);
    const std::size_t facets = head.size() >= headerSize ? littleEndian<std::uint32_t>(head, headerSize - 4) : 0;
    const std::size_t needed = headerSize + facets * facetSize;
    if (size == needed) {
        return readWithAssimp(path, context);
    }
    // A binary file has a zero in its count or its first triangle. Its header may well start with "solid".
    const bool binary = head.size() >= headerSize && head.find('\0', headerSize - 4) <= headerSize + facetSize &&
                        !head.starts_with("\xFF\xFE") && !head.starts_with("\xFE\xFF");
    if (!binary) {
        if (upperCase(head).find("SOLID") == std::string::npos && head.find('\0') == std::string::npos) {
            throw InputError("cannot read the mesh: it is neither a binary STL nor text that starts with solid");
        }
        return readTextStl(path, context);
    }
    // What follows the last triangle is padding, unless it could be more of them.
    const std::string bytes = readFile(path, limits::meshBytes);
    if (size < needed ||
        (size >= needed + facetSize && bytes.find_first_not_of(std::string_view("\0 \r\n\x1A", 5), needed) < size)) {
        throw InputError(fmt::format("its header promises {} triangles, which need {} bytes, but it has {}{}", facets,
                                     needed, size, size < needed ? "; is it cut off?" : ""));
    }
    return importSoup(context, [&](Assimp::Importer& importer) {
        return importer.ReadFileFromMemory(bytes.data(), needed, 0, "stl");
    });
}

} // namespace hitscope
