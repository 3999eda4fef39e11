#pragma once

#include "core/io/captures/capture.h"
#include "core/io/files/load_context.h"
#include "core/scene/scene.h"

namespace hitscope {

enum class FileKind : std::uint8_t { Scene, Map, Mesh, Capture };

// By extension. Throws an InputError that names the file if it is none of ours.
FileKind kindOfFile(const std::filesystem::path& path);

// Any file as a scene: a map gets a player, a mesh a box, and a capture shows its first disagreement.
// Throws an InputError that names the file, the place and the cause.
ViewedScene openFileAsScene(const std::filesystem::path& path, std::string_view mapName = {},
                            const LoadContext& context = {});

// Throws InputError if the record's pair is not finite, since it then cannot be drawn.
ViewedScene sceneOfRecord(const std::filesystem::path& path, const CaptureEntry& entry);

} // namespace hitscope
