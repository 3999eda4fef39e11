#pragma once

#include <filesystem>

namespace hitscope {

// Refuses, with an InputError, a file that is past the limits or whose header promises more than it holds. Assimp
// would believe the header and allocate for it.
void screenMeshFile(const std::filesystem::path& path);

} // namespace hitscope
