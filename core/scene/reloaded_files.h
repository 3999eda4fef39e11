#pragma once

#include "core/scene/scene.h"

namespace hitscope {

// The latest contents of files that have changed on disk since a scene was opened.
struct ReloadedFiles {
    std::shared_ptr<const MapFile> map;
    std::map<std::filesystem::path, std::shared_ptr<const Mesh>> meshes;

    void add(const ReloadedFiles& newer);
    // Returns how many what-if edits were of parts that the map no longer has. Throws InputError if the scene's map is
    // gone from its file, or a mesh no longer fits its placement.
    std::size_t applyTo(Scene& scene) const;
};

} // namespace hitscope
