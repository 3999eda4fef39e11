#pragma once

#include "core/io/files/load_context.h"
#include "core/io/meshes/soup.h"

// One reader a format. Each throws an InputError that gives the cause but not the file.
namespace hitscope {

// By CGAL, which reads in doubles.
TriangleSoup readObj(const std::filesystem::path& path, const LoadContext& context);
TriangleSoup readOff(const std::filesystem::path& path, const LoadContext& context);
TriangleSoup readPly(const std::filesystem::path& path, const LoadContext& context);
TriangleSoup readTextStl(const std::filesystem::path& path, const LoadContext& context);

// By TinyGLTF.
TriangleSoup readGltf(const std::filesystem::path& path, const LoadContext& context);

// By Assimp, which reads in floats.
TriangleSoup readStl(const std::filesystem::path& path, const LoadContext& context); // Text goes to readTextStl.
TriangleSoup readWithAssimp(const std::filesystem::path& path, const LoadContext& context);
// For a format that can hold doubles. It refuses a mesh whose shape floats would spoil.
TriangleSoup readRoundedToFloats(const std::filesystem::path& path, const LoadContext& context);

} // namespace hitscope
