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

// The game's own test of an AABB against a linedef, rounding included.
LineContact touchLine(const Rect& box, Point2 from, Point2 to);

} // namespace hitscope
