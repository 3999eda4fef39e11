#pragma once

#include "core/mesh/triangle_hit.h"

namespace hitscope {

// Among contacts that push the same way, keeps the outline and the deepest, so that a floor of many triangles
// answers as one would. `fates` has a place for each of `hits.contacts`.
void mergeContacts(const Hits& hits, std::span<ContactFate> fates, const MeshQuery& query);

} // namespace hitscope
