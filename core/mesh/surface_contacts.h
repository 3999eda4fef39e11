#pragma once

#include "core/mesh/merging.h"
#include "core/mesh/normals.h"

namespace hitscope {

// Gives `merger` the contacts of every triangle that the box meets, along the normal that the freed box gives it. What
// is decided goes into `trace`, if there is one.
void makeSurfaceContacts(const Surface& surface, const MeshQuery& query, Neighborhood& around, const FreedBox& freed,
                         ContactMerger& merger, MeshTrace* trace);

} // namespace hitscope
