#pragma once

#include "core/scene/scene.h"

namespace hitscope {

// Moves a scene to a newer version of its map. Editors renumber things, vertices, linedefs and sectors when they save,
// so each reference is found again by where it was. Returns how many what-if edits were lost because it is gone.
std::size_t moveToMap(MapScene& scene, const std::shared_ptr<const MapFile>& file);

} // namespace hitscope
