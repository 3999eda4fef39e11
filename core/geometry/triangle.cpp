#include "core/geometry/triangle.h"

#include <algorithm>

namespace hitscope {

bool Triangle::isWithin(double distance, const Vec3& point) const {
    const Vec3 front = edge(0).cross(edge(1));
    bool overFace = true;
    for (int i = 0; i < 3; ++i) {
        const Vec3 along = edge(i);
        const Vec3 offset = point - vertices[i];
        const double fraction =
            along.squaredNorm() > 0 ? std::clamp(offset.dot(along) / along.squaredNorm(), 0.0, 1.0) : 0;
        if ((offset - fraction * along).squaredNorm() <= distance * distance) {
            return true;
        }
        overFace = overFace && along.cross(offset).dot(front) > 0;
    }
    return overFace && std::abs(front.dot(point - vertices[0])) <= distance * front.norm();
}

} // namespace hitscope
