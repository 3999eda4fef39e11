#pragma once

#include "core/map/map_file.h"

#include <filesystem>

namespace hitscope {

// Opens a WAD, zip or PK3. Throws an InputError that names the file.
std::shared_ptr<const MapFile> readMapFile(const std::filesystem::path& path);

// `name` under `folder`. If it is not there and has no folder of its own, it is looked for as Doom ports do: in
// DOOMWADDIR, DOOMWADPATH and games/doom or doom under the XDG data folders.
std::filesystem::path locateMapFile(const std::filesystem::path& name, const std::filesystem::path& folder);

} // namespace hitscope
