#include "core/base/input_error.h"
#include "core/io/meshes/soup.h"
#include "core/scene/limits.h"

#include <assimp/BaseImporter.h>
#include <assimp/Importer.hpp>
#include <assimp/importerdesc.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/format.h>

#include <numeric>

namespace hitscope {
namespace {

// Assimp triangulates only what it has imported, so this poses as a file format. Its vertex i is the soup's corner i,
// measured from the face's first corner so that floats are enough.
class PolygonSource final : public Assimp::BaseImporter {
public:
    static constexpr auto extension = "polygons";

    explicit PolygonSource(const PolygonSoup& soup) : soup_(soup) { description_.mFileExtensions = extension; }

    bool CanRead(const std::string& /*file*/, Assimp::IOSystem* /*files*/, bool /*look*/) const override {
        return true;
    }
    [[nodiscard]] const aiImporterDesc* GetInfo() const override { return &description_; }

protected:
    // The scene owns all that is allocated here.
    void InternReadFile(const std::string& /*file*/, aiScene* scene, Assimp::IOSystem* /*files*/) override {
        scene->mRootNode = new aiNode;
        scene->mMeshes = new aiMesh*[1]{new aiMesh};
        scene->mNumMeshes = 1;
        aiMesh& mesh = *scene->mMeshes[0];
        mesh.mVertices = new aiVector3D[mesh.mNumVertices = soup_.corners.size()];
        mesh.mFaces = new aiFace[mesh.mNumFaces = soup_.cornerCounts.size()];
        unsigned first = 0;
        for (unsigned id = 0; id < mesh.mNumFaces; ++id) {
            aiFace& face = mesh.mFaces[id];
            face.mIndices = new unsigned[face.mNumIndices = soup_.cornerCounts[id]];
            std::iota(face.mIndices, face.mIndices + face.mNumIndices, first);
            for (const unsigned corner : std::span(face.mIndices, face.mNumIndices)) {
                const Eigen::Vector3f local =
                    (soup_.vertices[soup_.corners[corner]] - soup_.vertices[soup_.corners[first]]).cast<float>();
                mesh.mVertices[corner] = {local.x(), local.y(), local.z()};
            }
            first += face.mNumIndices;
        }
    }

private:
    const PolygonSoup& soup_;
    aiImporterDesc description_{.mName = extension};
};

void checkFaces(const PolygonSoup& soup) {
    std::span<const std::uint32_t> rest = soup.corners;
    for (std::size_t face = 0; face < soup.cornerCounts.size(); ++face) {
        const std::uint32_t count = soup.cornerCounts[face];
        if (count > limits::faceCorners) {
            throw InputError(fmt::format("face {} has more than the limit of {} corners", face, limits::faceCorners));
        }
        checkIndex(face, std::ranges::max(rest.first(count)), soup.vertices.size());
        rest = rest.subspan(count);
    }
}

std::vector<Mesh::Face> cutIntoTriangles(const PolygonSoup& soup) {
    Assimp::Importer importer;
    importer.RegisterLoader(new PolygonSource(soup));
    const aiScene* scene = importer.ReadFileFromMemory(" ", 1, aiProcess_Triangulate, PolygonSource::extension);
    if (scene == nullptr) {
        throw InputError(fmt::format("cannot triangulate its faces: {}", importer.GetErrorString()));
    }
    std::span<const aiFace> rest(scene->mMeshes[0]->mFaces, scene->mMeshes[0]->mNumFaces);
    std::vector<Mesh::Face> faces;
    std::size_t end = 0;
    for (const std::uint32_t count : soup.cornerCounts) {
        const std::size_t before = faces.size();
        for (end += count; !rest.empty() && rest[0].mIndices[0] < end; rest = rest.subspan(1)) {
            const unsigned* corners = rest[0].mIndices;
            faces.push_back({soup.corners[corners[0]], soup.corners[corners[1]], soup.corners[corners[2]]});
        }
        // A face that crosses itself has no proper triangulation. A fan at least leaves no hole.
        if (faces.size() - before < count - 2) {
            faces.resize(before);
            std::ranges::copy(facesOfFan(std::span(soup.corners).subspan(end - count, count)),
                              std::back_inserter(faces));
        }
    }
    return faces;
}

} // namespace

TriangleSoup triangulated(PolygonSoup polygons) {
    checkFaces(polygons);
    TriangleSoup soup;
    if (const std::vector<std::uint32_t>& corners = polygons.corners;
        corners.size() == 3 * polygons.cornerCounts.size()) {
        for (std::size_t i = 0; i < corners.size(); i += 3) {
            soup.faces.push_back({corners[i], corners[i + 1], corners[i + 2]});
        }
    } else {
        soup.faces = cutIntoTriangles(polygons);
    }
    soup.vertices = std::move(polygons.vertices);
    return soup;
}

} // namespace hitscope
