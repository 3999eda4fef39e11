#include "core/io/open_file.h"

#include "core/io/files/files.h"
#include "core/io/maps/map_reader.h"
#include "core/io/meshes/mesh_reader.h"
#include "core/io/scenes/scene_json.h"
#include "core/scene/limits.h"
#include "core/scene/starting_scenes.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hitscope {
namespace {

// Paths lead from where the scene really is. Format 1 also has scenes whose paths lead from a link to it or its folder.
ViewedScene readSceneAt(const std::filesystem::path& path, const LoadContext& context) {
    const std::string text = readFile(path, limits::sceneBytes);
    const std::filesystem::path named = std::filesystem::absolute(path).parent_path();
    try {
        return readScene(text, realFolderOf(path), context);
    } catch (const MissingFile&) {
        if (named == realFolderOf(path)) {
            throw;
        }
        return readScene(text, named, context);
    }
}

ViewedScene openSceneFile(const std::filesystem::path& path, const LoadContext& context) {
    try {
        context.noteFile(path);
        return readSceneAt(path, context);
    } catch (const MissingFile& missing) {
        throw MissingFile(path.string() + ": " + missing.what(), missing.file);
    } catch (const InputError& error) {
        throw InputError(path.string() + ": " + error.what());
    }
}

ViewedScene openMap(const std::filesystem::path& path, std::string_view mapName, const LoadContext& context) {
    const std::filesystem::path located = locateMapFile(path, {});
    context.noteFile(located);
    Scene scene = sceneOfMap(readMapFile(fullPath(located)), mapName);
    if (locateMapFile(path.filename(), "/") == located) {
        std::get<MapScene>(scene.content).bareName = path.filename().string();
    }
    return {std::move(scene)};
}

// glTF is Y-up by its standard, OBJ by habit, and Assimp turns DAE and 3DS that way. A mesh that is far flatter along
// one axis is ground.
UpAxis likelyUp(const std::filesystem::path& path, const Mesh& mesh) {
    const Vec3 sizes = mesh.bvh().bounds().sizes();
    if (hasExtension(path, {".gltf", ".glb", ".dae", ".3ds"}) || 2 * sizes.y() < std::min(sizes.x(), sizes.z())) {
        return UpAxis::Y;
    }
    return hasExtension(path, {".obj", ".fbx"}) && 2 * sizes.z() >= std::min(sizes.x(), sizes.y()) ? UpAxis::Y
                                                                                                   : UpAxis::Z;
}

ViewedScene openCapture(const std::filesystem::path& path) {
    const std::vector<CaptureEntry> entries = CaptureScanner(path).scan(openingBatch);
    if (entries.empty()) {
        throw InputError(path.string() + ": there is no whole record in this capture");
    }
    return sceneOfRecord(path, entries[openingRecord(entries)]);
}

} // namespace

FileKind kindOfFile(const std::filesystem::path& path) {
    if (hasExtension(path, {".json"})) {
        return FileKind::Scene;
    }
    if (hasExtension(path, {".wad", ".zip", ".pk3", ".iwad", ".ipk3"})) {
        return FileKind::Map;
    }
    if (isMeshFile(path)) {
        return FileKind::Mesh;
    }
    if (hasExtension(path, {".jsonl", ".ndjson"})) {
        return FileKind::Capture;
    }
    atPlace(path.string(), [&] { return openFile(path); });
    throw InputError(fmt::format("{}: unknown kind of file. Hitscope opens scenes (.json), maps (.wad, .zip, .pk3), "
                                 "meshes ({}) and captures (.jsonl)",
                                 path.string(), fmt::join(meshExtensions(), ", ")));
}

ViewedScene openFileAsScene(const std::filesystem::path& path, std::string_view mapName, const LoadContext& context) {
    const FileKind kind = kindOfFile(path);
    if (kind == FileKind::Map) {
        return openMap(path, mapName, context);
    }
    if (!mapName.empty()) {
        throw InputError(path.string() + ": a map name applies only to a .wad, .zip or .pk3 file");
    }
    if (kind == FileKind::Scene) {
        return openSceneFile(path, context);
    }
    if (kind == FileKind::Capture) {
        return openCapture(path);
    }
    const auto mesh = readMesh(path, context);
    return {sceneOfMesh({fullPath(path), mesh}, likelyUp(path, *mesh))};
}

ViewedScene sceneOfRecord(const std::filesystem::path& path, const CaptureEntry& entry) {
    const CaptureRecord record = readCaptureRecord(path, entry);
    if (!record.pair.finite()) {
        throw InputError(
            fmt::format("{}: line {}: the box or the triangle is not finite, so the fault came before this test",
                        path.string(), entry.line));
    }
    std::string title = fmt::format("{} line {}", path.filename().string(), entry.line);
    if (record.frame) {
        title += fmt::format(", frame {}", *record.frame);
    }
    if (!record.label.empty()) {
        title += ": " + record.label;
    }
    return {sceneOfPair(record.pair, title)};
}

} // namespace hitscope
