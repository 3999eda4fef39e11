#include "core/io/scenes/scene_json.h"

#include "core/io/files/files.h"
#include "core/io/maps/map_reader.h"
#include "core/io/meshes/mesh_reader.h"
#include "core/io/scenes/body_json.h"
#include "core/io/scenes/map_json.h"
#include "core/io/scenes/view_json.h"
#include "core/scene/starting_scenes.h"

#include <fmt/format.h>

namespace hitscope {
namespace {

// Scenes typed on Windows use backslashes.
std::filesystem::path readPath(const JsonNode& node) {
    std::string text = node.text();
    std::ranges::replace(text, '\\', '/');
    return text;
}

std::filesystem::path existingFile(const std::filesystem::path& named, std::string_view key,
                                   const LoadContext& context) {
    std::filesystem::path path = fullPath(std::filesystem::absolute(named).lexically_normal());
    if (context.relocated.contains(path)) {
        return context.relocated.at(path);
    }
    if (std::error_code ignored; !std::filesystem::exists(path, ignored)) {
        throw MissingFile(fmt::format("{}: there is no file {}", key, path.string()), path);
    }
    return path;
}

MapScene readMapScene(const JsonNode& root, const std::filesystem::path& folder, const LoadContext& context) {
    root.allowKeys({"hitscope", "title", "notes", "map", "movers", "edits", "options", "view", "expect"});
    const JsonNode source = root["map"];
    source.allowKeys({"file", "name"});
    MapScene scene;
    readMapContent(root, scene);
    std::string mapName;
    source.read("name", mapName, &JsonNode::text);
    const std::filesystem::path named = readPath(source["file"]);
    const std::filesystem::path located = locateMapFile(named, folder);
    scene.bareName = located != folder / named ? named.string() : "";
    const std::filesystem::path file = existingFile(located, "map.file", context);
    context.noteFile(file);
    scene.file = readMapFile(file);
    scene.map = scene.file->find(mapName);
    if (!root.find("movers")) {
        scene.movers = std::get<MapScene>(sceneOfMap(scene.file, mapName).content).movers;
    }
    return scene;
}

BodyScene readBodyScene(const JsonNode& root, const std::filesystem::path& folder, const LoadContext& context) {
    root.allowKeys({"hitscope", "title", "notes", "up", "boxes", "triangles", "meshes", "answer", "simulation",
                    "options", "view", "expect", "map"});
    BodyScene scene;
    readBodyContent(root, scene);
    root.forEach("meshes", limits::meshes, [&](const JsonNode& node) {
        const MeshPlacement placement = readPlacement(node);
        const auto file =
            existingFile(folder / readPath(node["file"]), fmt::format("meshes[{}].file", scene.meshes.size()), context);
        const auto twin = std::ranges::find(scene.meshes, file, &MeshBody::file);
        scene.meshes.push_back({file, twin != scene.meshes.end() ? twin->mesh : readMesh(file, context), placement});
        atPlace(fmt::format("meshes[{}]", scene.meshes.size() - 1), [&] { scene.checkMeshes(); });
    });
    return scene;
}

std::string pathFrom(const std::filesystem::path& folder, const std::filesystem::path& file) {
    return fullPath(file).lexically_proximate(fullPath(folder / "scene").parent_path()).generic_string();
}

void writeContent(JsonWriter& out, const BodyScene& scene, const std::filesystem::path& folder) {
    if (!scene.meshes.empty()) {
        out.key("meshes").objects(scene.meshes, [&](const MeshBody& body) {
            out.field("file", pathFrom(folder, body.file));
            writePlacement(out, body.placement);
        });
    }
    writeBodyContent(out, scene);
}

void writeContent(JsonWriter& out, const MapScene& scene, const std::filesystem::path& folder) {
    // A bare name travels between machines, but only while it still leads to the same file.
    std::error_code ignored;
    const bool bare = !scene.bareName.empty() &&
                      std::filesystem::equivalent(locateMapFile(scene.bareName, folder), scene.file->path, ignored);
    out.key("map").object([&] {
        out.field("file", bare ? scene.bareName : pathFrom(folder, scene.file->path));
        out.field("name", scene.map->name);
    });
    writeMapContent(out, scene);
}

} // namespace

ViewedScene readScene(std::string_view text, const std::filesystem::path& folder, const LoadContext& context) {
    JsonDocument document;
    const JsonNode root = document.parse(text);
    if (!root.find("hitscope")) {
        root.fail(R"(this is not a scene: it has no "hitscope": 1)");
    }
    if (const double version = root["hitscope"].number(); version != sceneFormatVersion) {
        root["hitscope"].fail(
            fmt::format("this Hitscope reads format version {}, not {}", sceneFormatVersion, version));
    }
    ViewedScene viewed;
    Scene& scene = viewed.scene;
    root.read("title", scene.title, &JsonNode::text);
    root.read("notes", scene.notes, &JsonNode::text);
    root.read("view", viewed.view, readView);
    if (const auto expect = root.find("expect")) {
        if (!expect->raw().IsObject()) {
            expect->fail("expected an object");
        }
        scene.expect = compactJson(expect->raw());
    }
    if (root.find("map")) {
        scene.content = readMapScene(root, folder, context);
    } else {
        scene.content = readBodyScene(root, folder, context);
    }
    return viewed;
}

std::string writeScene(const ViewedScene& viewed, const std::filesystem::path& folder) {
    const Scene& scene = viewed.scene;
    JsonWriter out;
    out.object([&] {
        out.field("hitscope", sceneFormatVersion);
        out.field("title", scene.title);
        out.field("notes", scene.notes);
        std::visit([&](const auto& content) { writeContent(out, content, folder); }, scene.content);
        out.key("view").object([&] { writeView(out, viewed.view); });
        if (!scene.expect.empty()) {
            out.key("expect").raw(scene.expect);
        }
    });
    // Whatever is saved must open again.
    std::string text = prettyJson(out.text());
    if (text.size() > limits::sceneBytes) {
        text = out.text();
    }
    if (text.size() > limits::sceneBytes) {
        throw InputError(
            fmt::format("the scene is larger than the limit of {} MiB", limits::sceneBytes / limits::mebibyte));
    }
    return text;
}

} // namespace hitscope
