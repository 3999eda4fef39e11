#include "core/geometry/triangle.h"

#include <algorithm>
#include <limits>

namespace hitscope {

double Triangle::distanceTo(const Vec3& point) const {
    const Vec3 front = normal();
    bool overFace = !front.isZero();
    double toEdges = std::numeric_limits<double>::infinity();
    for (int i = 0; i < 3; ++i) {
        const Vec3 along = edge(i);
        const Vec3 offset = point - vertices[i];
        const double fraction =
            along.squaredNorm() > 0 ? std::clamp(offset.dot(along) / along.squaredNorm(), 0.0, 1.0) : 0;
        toEdges = std::min(toEdges, (offset - fraction * along).squaredNorm());
        overFace = overFace && along.cross(offset).dot(front) > 0;
    }
    return overFace ? std::abs(front.dot(point - vertices[0])) : std::sqrt(toEdges);
}

} // namespace hitscope
