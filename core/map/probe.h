#pragma once

#include "core/map/level.h"
#include "core/map/position_trace.h"

namespace hitscope {

// May the mover be at this position? Both overloads run one algorithm and give the same answer.
PositionResult probe(const Level& level, const PositionQuery& query);
PositionResult probe(const Level& level, const PositionQuery& query, PositionTrace& trace);

// The same into a result that is used again and again, whose lists then need no new memory.
void probeInto(const Level& level, const PositionQuery& query, PositionResult& result);

// Only the verdict: the first of the reasons in their order, or none if the move is allowed.
std::optional<BlockReason> firstBlockReason(const Level& level, const PositionQuery& query);

// For many queries close together, which can share the search for what is near.
struct MapObstacle {
    enum class Kind : std::uint8_t { Linedef, Thing, Bystander };

    Kind kind;
    std::uint32_t index;

    bool operator==(const MapObstacle&) const = default;
};

// What one obstacle brings to a verdict, whatever the mover's height.
struct Influence {
    std::optional<BlockReason> reason;
    double highestFloor, lowestFloor, lowestCeiling;
};

// All that the box may touch, and some that are close.
std::vector<MapObstacle> obstaclesNear(const Level& level, const PositionQuery& query);
// None if the box does not touch it.
std::optional<Influence> influenceOf(const Level& level, const PositionQuery& query, MapObstacle obstacle);
// The verdict in a map that has only these.
std::optional<BlockReason> firstBlockReasonAmong(const Level& level, const PositionQuery& query,
                                                 std::span<const MapObstacle> obstacles);

// The game's own test of an AABB against a linedef, rounding included.
LineContact touchLine(const Rect& box, Point2 from, Point2 to);

} // namespace hitscope
