#pragma once

#include "core/io/files/load_context.h"
#include "core/scene/scene.h"

namespace hitscope {

inline constexpr int sceneFormatVersion = 1;

// Paths in a scene are relative to `folder`. Reading loads the meshes or the map that it names.
ViewedScene readScene(std::string_view text, const std::filesystem::path& folder, const LoadContext& context = {});
std::string writeScene(const ViewedScene& viewed, const std::filesystem::path& folder);

} // namespace hitscope
