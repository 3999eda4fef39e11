#include "core/io/meshes/mesh_reader.h"

#include "core/io/files/files.h"
#include "core/io/meshes/formats.h"
#include "core/scene/limits.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hitscope {
namespace {

struct MeshFormat {
    std::string_view extension;
    TriangleSoup (*read)(const std::filesystem::path&, const LoadContext&);
};

constexpr auto meshFormats = std::to_array<MeshFormat>({{".obj", readObj},
                                                        {".stl", readStl},
                                                        {".ply", readPly},
                                                        {".off", readOff},
                                                        {".gltf", readGltf},
                                                        {".glb", readGltf},
                                                        {".fbx", readRoundedToFloats},
                                                        {".dae", readRoundedToFloats},
                                                        {".3ds", readWithAssimp}});

const MeshFormat* formatOf(const std::filesystem::path& path) {
    const auto* found = std::ranges::find_if(
        meshFormats, [&](const MeshFormat& format) { return hasExtension(path, {format.extension}); });
    return found != meshFormats.end() ? found : nullptr;
}

} // namespace

std::vector<std::string_view> meshExtensions() {
    std::vector<std::string_view> extensions(meshFormats.size());
    std::ranges::transform(meshFormats, extensions.begin(), &MeshFormat::extension);
    return extensions;
}

bool isMeshFile(const std::filesystem::path& path) {
    return formatOf(path) != nullptr;
}

std::shared_ptr<const Mesh> readMesh(const std::filesystem::path& path, const LoadContext& context) {
    return atPlace(path.string(), [&] {
        const MeshFormat* format = formatOf(path);
        if (format == nullptr) {
            throw InputError(fmt::format("a mesh's name must end in one of {}", fmt::join(meshExtensions(), ", ")));
        }
        context.noteFile(path);
        if (checkedFileSize(path, limits::meshBytes) == 0) {
            throw InputError("the file is empty");
        }
        TriangleSoup soup;
        try {
            soup = format->read(path, context);
        } catch (const std::logic_error& error) { // A library's own checks, or a count too large to allocate for.
            throw InputError(fmt::format("cannot read the mesh: {:.200}", error.what()));
        }
        soup.check();
        throwIfCanceled(context.stop);
        context.report(0.85);
        return std::make_shared<const Mesh>(std::move(soup.vertices), std::move(soup.faces));
    });
}

} // namespace hitscope
