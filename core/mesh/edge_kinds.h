#pragma once

#include "core/mesh/mesh.h"

#include <stop_token>

namespace hitscope {

// As seen from the triangle's front.
enum class EdgeKind : std::uint8_t { Boundary, Convex, Concave, Flat };

// The kind of each triangle's three edges. Edges are matched by position, so unwelded meshes and T-junctions count.
std::vector<std::array<EdgeKind, 3>> classifyEdges(const Mesh& mesh, const std::stop_token& stop = {});

} // namespace hitscope
