#pragma once

#include "core/map/map.h"

#include <array>
#include <stop_token>

namespace hitscope {

// A constrained Delaunay triangulation of a whole map, void included.
struct Triangulation {
    static constexpr std::uint32_t outside = ~0U;

    struct Face {
        std::array<Point2, 3> corners;          // Counterclockwise.
        std::array<std::uint32_t, 3> neighbors; // Across the edge opposite each corner; `outside` past the hull.
        std::array<bool, 3> walled;             // Whether a linedef runs along that edge.
    };

    // A stretch of a linedef between two vertices of the triangulation.
    struct Piece {
        LinedefId linedef;
        Point2 from, to;
        std::uint32_t frontFace, backFace;
    };

    std::vector<Face> faces;
    std::vector<Piece> pieces; // In order along each linedef.
};

// Linedefs may cross and overlap. Throws InputError if they cross more often than any real map's do.
Triangulation triangulate(const Map& map, const std::stop_token& stop);

} // namespace hitscope
