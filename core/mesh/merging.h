#pragma once

#include "core/mesh/mesh_query.h"

#include <span>

namespace hitscope {

// Among contacts that push the same way, keeps the outline and the deepest, so that a floor of many triangles answers
// as one would. Those along one of the `supports` are merged only with each other, so that their deepest is never lost.
// `fates` gets one for each contact.
std::vector<MeshContact> mergeContacts(std::span<const MeshContact> contacts, std::span<const Vec3> supports,
                                       const MeshQuery& query, std::vector<ContactFate>& fates);

// Whether two unit normals are one, rounded differently by each triangle's floats.
inline bool isSameNormal(const Vec3& a, const Vec3& b) {
    constexpr double distance = 1e-5;
    return (a - b).squaredNorm() <= distance * distance;
}

} // namespace hitscope
