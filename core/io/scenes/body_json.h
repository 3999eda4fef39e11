#pragma once

#include "core/io/json/json_reader.h"
#include "core/io/json/json_writer.h"

namespace hitscope {

// Everything of a scene of boxes and triangles but its "meshes" key, from and to the scene's top-level object.
void readBodyContent(const JsonNode& root, BodyScene& scene);
void writeBodyContent(JsonWriter& out, const BodyScene& scene);

// The keys beside a mesh's "file".
MeshPlacement readPlacement(const JsonNode& mesh);
void writePlacement(JsonWriter& out, const MeshPlacement& placement);

} // namespace hitscope
