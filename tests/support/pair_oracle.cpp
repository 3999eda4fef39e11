#include "tests/support/pair_oracle.h"

#include <fmt/format.h>

#include <cfloat>

namespace hitscope::test {
namespace {

#if LDBL_MANT_DIG >= 113
using Wide = long double;
#else
__extension__ using Wide = __float128;
#endif
using WidePoint = std::array<Wide, 3>;

WidePoint widened(const Vec3& v) {
    return {v.x(), v.y(), v.z()};
}
WidePoint minus(const WidePoint& a, const WidePoint& b) {
    return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}
Wide inner(const WidePoint& a, const WidePoint& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}
WidePoint outer(const WidePoint& a, const WidePoint& b) {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}
Wide lengthOf(const WidePoint& a) {
    return std::sqrt(static_cast<long double>(inner(a, a)));
}

double sizeOf(const Box& box, const Triangle& triangle) {
    return std::max(2 * box.halfExtents.maxCoeff(), triangle.bounds().sizes().maxCoeff());
}

std::vector<WidePoint> differences(const Box& box, const Triangle& triangle) {
    // A hair of thickness gives flat shapes the side planes that they would otherwise lack.
    const Wide hair = 1e-18 * sizeOf(box, triangle);
    std::vector<WidePoint> points;
    for (const Vec3& vertex : triangle.vertices) {
        for (int corner = 0; corner < 8; ++corner) {
            WidePoint point = minus(widened(vertex), widened(box.center));
            for (int axis = 0; axis < 3; ++axis) {
                const Wide reach = (box.halfExtents[axis] + hair) * ((corner >> axis & 1) != 0 ? 1 : -1);
                for (int k = 0; k < 3; ++k) {
                    point[k] -= reach * box.axes(k, axis);
                }
            }
            points.push_back(point);
        }
    }
    return points;
}

// It may stop as soon as the answer is known to be above `enough`.
Wide reachAlong(const std::vector<WidePoint>& points, const WidePoint& direction, Wide enough = 1e300) {
    Wide reach = -1e300;
    for (std::size_t i = 0; i < points.size() && reach < enough; ++i) {
        reach = std::max(reach, inner(points[i], direction));
    }
    return reach;
}

double distanceToTriangle(const Vec3& point, const Triangle& triangle) {
    const WidePoint normal =
        outer(minus(widened(triangle[1]), widened(triangle[0])), minus(widened(triangle[2]), widened(triangle[0])));
    Wide nearest = 1e300;
    bool overFace = true;
    for (int i = 0; i < 3; ++i) {
        const WidePoint edge = minus(widened(triangle[(i + 1) % 3]), widened(triangle[i]));
        const WidePoint offset = minus(widened(point), widened(triangle[i]));
        const Wide t = inner(edge, edge) > 0 ? std::clamp<Wide>(inner(offset, edge) / inner(edge, edge), 0, 1) : 0;
        nearest = std::min(nearest, lengthOf(minus(offset, {t * edge[0], t * edge[1], t * edge[2]})));
        overFace = overFace && inner(outer(edge, offset), normal) > 0;
    }
    return std::abs(static_cast<double>(
        overFace ? inner(minus(widened(point), widened(triangle[0])), normal) / lengthOf(normal) : nearest));
}

std::string faultInContacts(const Box& box, const Triangle& triangle, const PairResult& result, double tolerance) {
    double deepest = -1;
    for (const Contact& contact : result.contacts) {
        const double offBox = (box.toLocal(contact.onBox).cwiseAbs() - box.halfExtents).maxCoeff();
        if (!(std::abs(offBox) <= tolerance)) {
            return fmt::format("a contact is {} off the box's surface", offBox);
        }
        if (const double off = distanceToTriangle(contact.onTriangle, triangle); !(off <= tolerance)) {
            return fmt::format("a contact is {} off the triangle", off);
        }
        if (!((contact.onBox - contact.onTriangle + contact.depth * result.normal).norm() <= tolerance) ||
            contact.depth < 0) {
            return "a contact's points are not its depth apart";
        }
        if (std::ranges::count(result.contacts, contact.onBox, &Contact::onBox) != 1) {
            return "two contacts coincide";
        }
        deepest = std::max(deepest, contact.depth);
    }
    if (result.contacts.empty()) {
        return "there is no contact";
    }
    return std::abs(deepest - result.depth) <= tolerance
               ? ""
               : fmt::format("the deepest contact has {}, the axis {}", deepest, result.depth);
}

} // namespace

double oracleDepth(const Box& box, const Triangle& triangle) {
    const std::vector<WidePoint> points = differences(box, triangle);
    Wide least = 1e290;
    for (std::size_t a = 0; a < points.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            for (std::size_t c = 0; c < b; ++c) {
                const WidePoint normal = outer(minus(points[b], points[a]), minus(points[c], points[a]));
                const Wide length = lengthOf(normal);
                for (const WidePoint& direction : {normal, minus({}, normal)}) {
                    if (length > 0 && inner(points[a], direction) < least * length) {
                        least = std::min(least, reachAlong(points, direction, least * length) / length);
                    }
                }
            }
        }
    }
    return static_cast<double>(least);
}

std::string faultIn(const Box& box, const Triangle& triangle, const PairResult& result) {
    const double size = sizeOf(box, triangle);
    const double rounding = 1e-13 * size + 1e-15 * box.center.cwiseAbs().maxCoeff();
    const double tolerance = 1e-8 * size;
    const double depth = oracleDepth(box, triangle);
    const bool verdictFits =
        std::array{depth < 0, std::abs(depth) <= rounding, depth > 0}[static_cast<std::size_t>(result.verdict)];
    if (!verdictFits) {
        return fmt::format("verdict {} at a true depth of {}", static_cast<int>(result.verdict), depth);
    }
    if (!(std::abs(result.normal.norm() - 1) < 1e-12)) {
        return "the normal is not of unit length";
    }
    const auto alongNormal = static_cast<double>(reachAlong(differences(box, triangle), widened(result.normal)));
    if (!(std::abs(alongNormal - result.depth) <= tolerance)) {
        return fmt::format("along the normal the overlap is {}, not {}", alongNormal, result.depth);
    }
    if (!result.hit()) {
        return result.contacts.empty() ? "" : "a miss has contacts";
    }
    if (!(std::abs(result.depth - depth) <= tolerance)) {
        return fmt::format("depth {}, but truly {}", result.depth, depth);
    }
    return faultInContacts(box, triangle, result, tolerance);
}

} // namespace hitscope::test
