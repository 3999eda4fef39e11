#pragma once

#include "core/io/files/load_context.h"
#include "core/mesh/mesh.h"

namespace hitscope {

// Those of the formats that are read, each with its dot.
std::vector<std::string_view> meshExtensions();
bool isMeshFile(const std::filesystem::path& path);

// With its node transforms applied. Throws an InputError that names the file.
std::shared_ptr<const Mesh> readMesh(const std::filesystem::path& path, const LoadContext& context = {});

} // namespace hitscope
