#pragma once

#include <algorithm>
#include <cmath>
#include <compare>
#include <limits>

// The plane geometry of maps. It is small enough to do without Eigen, which keeps map code quick to compile.
namespace hitscope {

struct Point2 {
    double x = 0;
    double y = 0;

    auto operator<=>(const Point2&) const = default;
    Point2 operator+(Point2 other) const { return {x + other.x, y + other.y}; }
    Point2 operator-(Point2 other) const { return {x - other.x, y - other.y}; }
    Point2 operator*(double factor) const { return {x * factor, y * factor}; }
};

inline double dot(Point2 a, Point2 b) {
    return a.x * b.x + a.y * b.y;
}
inline double cross(Point2 a, Point2 b) {
    return a.x * b.y - a.y * b.x;
}
inline double length(Point2 a) {
    return std::sqrt(dot(a, a));
}

inline Point2 closestOnSegment(Point2 point, Point2 from, Point2 to) {
    const Point2 along = to - from;
    const double squared = dot(along, along);
    return squared > 0 ? from + along * std::clamp(dot(point - from, along) / squared, 0.0, 1.0) : from;
}

// An axis-aligned bounding box; empty until it is extended.
struct Rect {
    Point2 min{std::numeric_limits<double>::infinity(), std::numeric_limits<double>::infinity()};
    Point2 max{-std::numeric_limits<double>::infinity(), -std::numeric_limits<double>::infinity()};

    static Rect around(Point2 center, double radius) { return Rect{center, center}.grown(radius); }
    bool operator==(const Rect&) const = default;

    Rect& extend(Point2 point) {
        min = {std::min(min.x, point.x), std::min(min.y, point.y)};
        max = {std::max(max.x, point.x), std::max(max.y, point.y)};
        return *this;
    }
    [[nodiscard]] Rect grown(double margin) const {
        return {min - Point2{margin, margin}, max + Point2{margin, margin}};
    }
    [[nodiscard]] bool empty() const { return min.x > max.x; }
    [[nodiscard]] Point2 center() const { return (min + max) * 0.5; }
    [[nodiscard]] Point2 size() const { return max - min; }
    [[nodiscard]] bool contains(Point2 point) const { return touches({point, point}); }

    // Sharing only a border counts for `touches` and not for `overlaps`.
    [[nodiscard]] bool touches(const Rect& other) const {
        return min.x <= other.max.x && max.x >= other.min.x && min.y <= other.max.y && max.y >= other.min.y;
    }
    // Without a branch for each side, where the answer cannot be predicted.
    [[nodiscard]] bool surrounds(Point2 point) const {
        return std::max(std::max(min.x - point.x, point.x - max.x), std::max(min.y - point.y, point.y - max.y)) < 0;
    }
    [[nodiscard]] bool overlaps(const Rect& other) const {
        return min.x < other.max.x && max.x > other.min.x && min.y < other.max.y && max.y > other.min.y;
    }

    // The corner that lies furthest to the left of a line with this direction.
    [[nodiscard]] Point2 leftmostCorner(Point2 direction) const {
        return {direction.y > 0 ? min.x : max.x, direction.x > 0 ? max.y : min.y};
    }
};

} // namespace hitscope
