#pragma once

#include "core/mesh/mesh_query.h"

#include <span>

namespace hitscope {

// A triangle that the box meets. Its contacts are a run in the query's one list.
struct TriangleHit {
    PairQuery query;
    SeamStep seam;
    double depthBefore;
    std::size_t firstContact;
    std::size_t contactCount;
};

struct Candidate {
    TriangleId id;
    Triangle triangle;
};

// How far apart two triangles may be and still count as joined under this box.
double weldDistance(const Box& box);

// Judges each hit's normal against the triangles around its deepest point and, if the query says so, corrects it.
// Corrected contacts are added to `contacts`, and the hit's run is moved to them.
void handleSeams(const Surface& surface, const MeshQuery& query, std::span<TriangleHit> hits,
                 std::vector<Contact>& contacts);

} // namespace hitscope
