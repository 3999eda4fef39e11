#pragma once

#include "core/map/map.h"

#include <array>
#include <stop_token>

namespace hitscope {

// A point that is well inside one triangle is in no other.
enum class Placement : std::uint8_t { Outside, AtEdge, WellInside };

struct SectorTriangle {
    std::array<Point2, 3> corners; // Counterclockwise.
    SectorId sector = noSector;

    [[nodiscard]] Point2 center() const {
        const Point2 sum = corners[0] + corners[1] + corners[2];
        return {sum.x / 3, sum.y / 3};
    }
    [[nodiscard]] double area() const { return cross(corners[1] - corners[0], corners[2] - corners[0]) / 2; }
    [[nodiscard]] Rect bounds() const { return Rect{corners[0], corners[0]}.extend(corners[1]).extend(corners[2]); }

    // Whether any of `area` is inside all three edges. Edges count, with room for rounding, so that a point never
    // falls between two triangles.
    [[nodiscard]] bool reaches(const Rect& area) const {
        constexpr double rounding = 4 * std::numeric_limits<double>::epsilon();
        const auto inside = [&](Point2 from, Point2 to) {
            const Point2 edge = to - from;
            const Point2 offset = area.leftmostCorner(edge) - from;
            return static_cast<int>(cross(edge, offset) >= -rounding * std::abs(edge.x * offset.y));
        };
        return (inside(corners[0], corners[1]) & inside(corners[1], corners[2]) & inside(corners[2], corners[0])) != 0;
    }
    [[nodiscard]] Placement place(Point2 point) const {
        // Twice an area, and more than rounding can make of one in the largest map.
        constexpr double clearly = 1;
        const Point2 a = corners[0] - point;
        const Point2 b = corners[1] - point;
        const Point2 c = corners[2] - point;
        const double least = std::min(std::min(cross(a, b), cross(b, c)), cross(c, a));
        if (least < -clearly) {
            return Placement::Outside;
        }
        if (least > clearly) [[likely]] {
            return Placement::WellInside;
        }
        return reaches({point, point}) && bounds().contains(point) ? Placement::AtEdge : Placement::Outside;
    }
    [[nodiscard]] bool contains(Point2 point) const { return place(point) != Placement::Outside; }
};

struct Tessellation {
    std::vector<SectorTriangle> triangles; // Grouped by sector. A TRIANGLE element's id indexes this.
    std::vector<MapProblem> problems;
    bool leaks = false; // Somewhere a sector ends where there is no linedef.
};

Tessellation tessellate(const Map& map, const std::stop_token& stop = {});

} // namespace hitscope
