#pragma once

#include "core/io/files/load_context.h"
#include "core/mesh/mesh.h"

namespace hitscope {

// Reads OBJ, STL, PLY or glTF, with node transforms applied. Throws an InputError that names the file.
std::shared_ptr<const Mesh> readMesh(const std::filesystem::path& path, const LoadContext& context = {});

} // namespace hitscope
