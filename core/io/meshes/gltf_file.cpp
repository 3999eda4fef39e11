#include "core/base/ascii.h"
#include "core/io/files/files.h"
#include "core/io/meshes/formats.h"
#include "core/io/meshes/gltf_scene.h"
#include "core/scene/limits.h"

#include <fmt/format.h>

namespace hitscope {
namespace {

constexpr std::string_view dracoExtension = "KHR_draco_mesh_compression";

bool leavesShapesAlone(std::string_view extension) {
    return std::ranges::any_of(std::array{"_materials_", "_texture_", "_lights_", "_technique", "_animation_", "_xmp"},
                               [&](const char* part) { return extension.find(part) != std::string_view::npos; });
}

bool contains(const std::vector<std::string>& names, std::string_view name) {
    return std::ranges::count(names, name) > 0;
}

// Draco is left to Assimp, which can unpack it but honors neither of the other two.
void checkExtensions(const tinygltf::Model& model, bool draco) {
    for (const std::string& name : model.extensionsRequired) {
        const bool honored = draco ? name == dracoExtension : name == "KHR_mesh_quantization" || name == gltfInstancing;
        if (!honored && !leavesShapesAlone(name)) {
            throw InputError(
                fmt::format("it requires the extension {:.60}, which is not supported{}: export it without", name,
                            draco ? " together with Draco" : ""));
        }
    }
    if (draco && contains(model.extensionsUsed, gltfInstancing)) {
        throw InputError(fmt::format("{} is not supported together with Draco: export it without", gltfInstancing));
    }
}

// glTF 1 is another format under the same name. Its version is often missing, but its lists are objects.
bool isFirstVersion(std::string_view bytes) {
    constexpr std::string_view key = "\"bufferViews\"";
    const std::size_t at = bytes.find(key);
    const std::size_t value = at == std::string_view::npos ? at : bytes.find_first_not_of(": \t\r\n", at + key.size());
    return value != std::string_view::npos && bytes[value] == '{';
}

// TinyGLTF reads a plus in a URI as a space, and would also look in the working folder. Files from Windows may differ
// from their URIs in letter case.
std::string findBeside(const std::string& wanted, void* /*user*/) {
    const std::filesystem::path path = wanted;
    const auto key = [](const std::filesystem::path& file) {
        std::string name = upperCase(file.filename().string());
        std::ranges::replace(name, '+', ' ');
        return name;
    };
    std::error_code ignored;
    if (path.is_relative() || std::filesystem::exists(path, ignored)) {
        return path.is_relative() ? "" : wanted;
    }
    for (const auto& entry : std::filesystem::directory_iterator(path.parent_path(), ignored)) {
        if (key(entry.path()) == key(path)) {
            return entry.path().string();
        }
    }
    return wanted;
}

template <class Callbacks = tinygltf::FsCallbacks>
Callbacks fileAccess(const LoadContext& context) {
    Callbacks access{};
    access.user_data = const_cast<LoadContext*>(&context); // It is only passed back to the line below.
    access.FileExists = [](const std::string& path, void* user) {
        std::error_code error;
        if (!path.empty()) {
            static_cast<const LoadContext*>(user)->noteFile(path);
        }
        return std::filesystem::file_size(path, error) <= limits::meshBytes && !error;
    };
    access.ExpandFilePath = findBeside;
    access.ReadWholeFile = tinygltf::ReadWholeFile;
    access.WriteWholeFile = tinygltf::WriteWholeFile;
    if constexpr (requires { access.GetFileSizeInBytes; }) {
        access.GetFileSizeInBytes = [](std::size_t* size, std::string*, const std::string& path, void*) {
            std::error_code error;
            *size = std::filesystem::file_size(path, error);
            return !error;
        };
    }
    return access;
}

} // namespace

TriangleSoup readGltf(const std::filesystem::path& path, const LoadContext& context) {
    const std::string file = readFile(path, limits::meshBytes);
    const std::string_view bytes = withoutByteOrderMark(file);
    const std::string folder = std::filesystem::absolute(path).parent_path().string();
    tinygltf::TinyGLTF reader;
    reader.SetFsCallbacks(fileAccess(context));
    reader.SetImageLoader([](auto...) { return true; }, nullptr);
    tinygltf::Model model;
    std::string error;
    std::string warning;
    const bool read =
        bytes.starts_with("glTF")
            ? reader.LoadBinaryFromMemory(&model, &error, &warning,
                                          reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), folder)
            : reader.LoadASCIIFromString(&model, &error, &warning, bytes.data(), bytes.size(), folder);
    const bool draco = contains(model.extensionsRequired, dracoExtension);
    checkExtensions(model, draco);
    if (isFirstVersion(bytes) || draco) {
        return readWithAssimp(path, context);
    }
    // Assimp overlooks flaws that have no bearing on shapes, such as a buffer that is longer than stated.
    if (!read && std::ranges::all_of(model.extensionsUsed, leavesShapesAlone) &&
        std::ranges::all_of(model.extensionsRequired, leavesShapesAlone)) {
        try {
            return readWithAssimp(path, context);
        } catch (const InputError&) {
            throwIfCanceled(context.stop); // Otherwise TinyGLTF's message is the clearer one.
        }
    }
    if (!read) {
        throw InputError("cannot read the mesh: " +
                         std::string(trimmed(std::string_view(error).substr(0, error.find('\n')))));
    }
    return trianglesOfScene(model, context);
}

} // namespace hitscope
