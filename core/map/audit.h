#pragma once

#include "core/map/level.h"
#include "core/map/position_query.h"
#include "core/map/thing_types.h"

namespace hitscope {

struct StuckThing {
    ThingId thing;
    std::vector<Blocker> blockers;
};

MoverBody bodyOf(const ThingType& type);

// The query that asks whether a monster or player start is free where the map puts it, in any game that has it.
PositionQuery spawnQuery(const Map& map, ThingId id, const ThingType& type);

std::vector<StuckThing> findStuckThings(const Level& level);

} // namespace hitscope
