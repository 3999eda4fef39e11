#pragma once

#include <cstddef>

// Input past these is refused. docs/limits.md lists them for users.
namespace hitscope::limits {

inline constexpr std::size_t mebibyte = std::size_t{1} << 20U;

inline constexpr std::size_t sceneBytes = 512 * mebibyte;
inline constexpr std::size_t jsonLineBytes = mebibyte;
inline constexpr std::size_t wadBytes = 1024 * mebibyte; // Also for all the WADs in a zip, unpacked.
inline constexpr std::size_t mapBytes = 512 * mebibyte;  // The map lumps of one WAD.
inline constexpr std::size_t meshBytes = 512 * mebibyte;
inline constexpr std::size_t pasteBytes = 65'536;
inline constexpr int jsonDepth = 32;

inline constexpr std::size_t boxes = 1'000;
inline constexpr std::size_t triangles = 100'000;
inline constexpr std::size_t meshes = 100;
inline constexpr std::size_t meshTriangles = 10'000'000;
inline constexpr std::size_t faceCorners = 32'767;
inline constexpr std::size_t contactCap = 64;
inline constexpr std::size_t movers = 1'000;
inline constexpr std::size_t trailPoints = 2'000;
inline constexpr std::size_t mapRecords = 2'000'000; // Of each kind, in one map.

inline constexpr double coordinate = 1e12;
inline constexpr double mapCoordinate = 1e7;
inline constexpr double smallestRadius = 1.0 / 64;
inline constexpr double largestRadius = 4096;
inline constexpr double smallestSpan = 1e-12;
inline constexpr double shortestTimeStep = 1e-6;
inline constexpr int smallestImageSide = 16;
inline constexpr int imageSide = 8'192;
inline constexpr int simulationFrames = 10'000'000;
inline constexpr int timelineFrames = 100'000;

} // namespace hitscope::limits
