#pragma once

#include "core/io/files/load_context.h"
#include "core/io/meshes/soup.h"

#include <tiny_gltf.h>

namespace hitscope {

inline constexpr auto gltfInstancing = "EXT_mesh_gpu_instancing";

// The triangles of the model's default scene, where its nodes and their instances put them. Throws InputError.
TriangleSoup trianglesOfScene(const tinygltf::Model& model, const LoadContext& context);

} // namespace hitscope
