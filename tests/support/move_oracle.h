#pragma once

#include "core/geometry/box.h"
#include "core/geometry/triangle.h"

#include <optional>
#include <span>
#include <vector>

// Which moves of a box are free, by brute force. It knows nothing of the 13 axes or of any search: the moves that a
// triangle forbids are the convex hull of the 24 differences between a vertex and a corner.
namespace hitscope::test {

struct HalfSpace {
    Vec3 normal;
    double distance; // A move is in it if it goes this far along the normal.
};

class MoveOracle {
public:
    // It knows the moves that are no longer than `reach`.
    MoveOracle(const Box& box, std::span<const Triangle> triangles, double reach);

    // How deep the moved box is in the triangle that it is deepest in. Negative if it is clear of all.
    [[nodiscard]] double overlapAfter(const Vec3& move) const;
    // It tries the nearest point of every plane, of every two planes and of every three.
    [[nodiscard]] std::optional<Vec3> shortestFreeMove() const;
    // The share of `move` after which the box first touches.
    [[nodiscard]] std::optional<double> firstTouch(const Vec3& move) const;

private:
    std::vector<std::vector<HalfSpace>> hulls_; // The outside of each face.
    double reach_;
};

// The shortest move that is in them all, if it is no longer than `reach`.
std::optional<Vec3> shortestMoveInAll(std::span<const HalfSpace> spaces, double reach);

// Whether any of the triangle is more than `depth` inside the box. It is quick, and only clips.
bool reachesInto(const Box& box, const Triangle& triangle, double depth);

} // namespace hitscope::test
