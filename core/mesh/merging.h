#pragma once

#include "core/mesh/mesh_query.h"

#include <span>

namespace hitscope {

// Among contacts that push the same way, keeps the outline and the deepest, so that a floor of many triangles
// answers as one would. `contacts` must be grouped by triangle.
void mergeContacts(std::span<const MeshContact> contacts, std::span<ContactFate> fates, const MeshQuery& query);

} // namespace hitscope
