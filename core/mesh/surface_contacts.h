#pragma once

#include "core/mesh/normals.h"

namespace hitscope {

// The normals along which the contacts must be kept at their full depth, for them to free the box.
using SupportNormals = FixedList<Vec3, 8>;

// Adds the contacts of every triangle that the box meets, along the normal that the freed box gives it. What is decided
// goes into `trace`, if there is one.
SupportNormals makeSurfaceContacts(const Surface& surface, const MeshQuery& query, Neighborhood& around,
                                   const FreedBox& freed, std::vector<MeshContact>& contacts, MeshTrace* trace);

} // namespace hitscope
