#pragma once

#include "core/geometry/box.h"
#include "core/geometry/triangle.h"

#include <optional>

namespace hitscope {

struct Ray {
    Vec3 origin;
    Vec3 direction; // Unit length.

    [[nodiscard]] Vec3 at(double distance) const { return origin + distance * direction; }
};

// Each gives the distance along the ray to the first hit in front of its origin.
std::optional<double> hitPlane(const Ray& ray, const Vec3& point, const Vec3& normal);
std::optional<double> hitTriangle(const Ray& ray, const Triangle& triangle);
std::optional<double> hitBounds(const Ray& ray, const Bounds3& bounds);
std::optional<double> hitBox(const Ray& ray, const Box& box);

// How far along `line` it comes closest to `ray`; nothing when they are parallel.
std::optional<double> closestAlong(const Ray& line, const Ray& ray);

} // namespace hitscope
