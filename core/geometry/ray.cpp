#include "core/geometry/ray.h"

#include <algorithm>
#include <limits>

namespace hitscope {

std::optional<double> hitPlane(const Ray& ray, const Vec3& point, const Vec3& normal) {
    const double distance = normal.dot(point - ray.origin) / normal.dot(ray.direction);
    return std::isfinite(distance) && distance >= 0 ? std::optional(distance) : std::nullopt;
}

std::optional<double> hitTriangle(const Ray& ray, const Triangle& triangle) {
    const Vec3 normal = triangle.normal();
    const auto distance = hitPlane(ray, triangle[0], normal);
    for (int i = 0; distance && i < 3; ++i) {
        if (triangle.edge(i).cross(ray.at(*distance) - triangle[i]).dot(normal) < 0) {
            return std::nullopt;
        }
    }
    return distance;
}

std::optional<double> hitBounds(const Ray& ray, const Bounds3& bounds) {
    double enter = 0;
    double leave = std::numeric_limits<double>::infinity();
    for (int k = 0; k < 3; ++k) {
        const double low = bounds.min()[k] - ray.origin[k];
        const double high = bounds.max()[k] - ray.origin[k];
        if (ray.direction[k] != 0) {
            enter = std::max(enter, std::min(low / ray.direction[k], high / ray.direction[k]));
            leave = std::min(leave, std::max(low / ray.direction[k], high / ray.direction[k]));
        } else if (low > 0 || high < 0) {
            return std::nullopt;
        }
    }
    return enter <= leave ? std::optional(enter) : std::nullopt;
}

std::optional<double> hitBox(const Ray& ray, const Box& box) {
    return hitBounds({box.toLocal(ray.origin), box.axes.transpose() * ray.direction},
                     {-box.halfExtents, box.halfExtents});
}

std::optional<double> closestAlong(const Ray& line, const Ray& ray) {
    constexpr double parallelSineSquared = 1e-6;
    const Vec3 across = line.direction - line.direction.dot(ray.direction) * ray.direction;
    if (across.squaredNorm() < parallelSineSquared) {
        return std::nullopt;
    }
    return (ray.origin - line.origin).dot(across) / across.squaredNorm();
}

} // namespace hitscope
