#pragma once

#include "core/mesh/triangle_hit.h"

namespace hitscope {

// A box that rests on a table has the table's side inside it, and on a floor of blocks it has their buried faces. Such
// hits lie behind a surface that the box also meets. This drops them, or gives them that surface's normal.
void settleHiddenFaces(const Surface& surface, const Box& box, std::span<TriangleHit> hits,
                       std::vector<Contact>& contacts);

} // namespace hitscope
