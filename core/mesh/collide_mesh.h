#pragma once

#include "core/mesh/mesh_query.h"

namespace hitscope {

// Tests a box against a surface in four stages: pairs, the way out, normals, merging. Both overloads agree to the bit.
MeshResult collide(const Surface& surface, const MeshQuery& query);
MeshResult collide(const Surface& surface, const MeshQuery& query, MeshTrace& trace);

} // namespace hitscope
