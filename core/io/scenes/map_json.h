#pragma once

#include "core/io/json/json_reader.h"
#include "core/io/json/json_writer.h"

namespace hitscope {

// x, y, z, radius, height, step and mover: what a line of `probe` and a scene's mover have in common.
Mover readPosition(const JsonNode& node);

// Everything of a map scene but its "map" key, from and to the scene's top-level object.
void readMapContent(const JsonNode& root, MapScene& scene);
void writeMapContent(JsonWriter& out, const MapScene& scene);

} // namespace hitscope
