#pragma once

#include "core/mesh/triangle_hit.h"

namespace hitscope {

// Judges each hit's normal against the triangles around its deepest point and, if the query says so, corrects it.
// `candidates` are the triangles that touch `area`.
void handleSeams(const Surface& surface, const MeshQuery& query, const Bounds3& area,
                 std::span<const Candidate> candidates, std::span<TriangleHit> hits, std::vector<Contact>& contacts);

} // namespace hitscope
