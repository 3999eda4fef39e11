#pragma once

#include "core/map/level.h"
#include "core/map/position_query.h"

namespace hitscope {

// A position that a walk asked about, and the height that the mover had then.
struct TrailPoint {
    Point2 reached;   // Where the mover stood afterwards.
    Point2 attempted; // The same, unless the move was blocked.
    double z = 0;

    [[nodiscard]] bool blocked() const { return reached != attempted; }
    bool operator==(const TrailPoint&) const = default;
};

struct Walk {
    Point2 position;
    double z = 0;
    std::vector<TrailPoint> trail;
};

// Moves from start.position toward `target` in strides too short to jump a line, sliding along what blocks.
// A mover that starts out blocked may back away from what blocks it, but gets no closer and meets nothing new.
Walk walk(const Level& level, const PositionQuery& start, Point2 target, const std::stop_token& stop = {});

// The height that a mover has after it is carried in a straight line to `target`, through walls if need be: that of
// the last allowed position on the way. So a quick drag climbs stairs as a slow one does.
double carriedHeight(const Level& level, const PositionQuery& start, Point2 target, const std::stop_token& stop = {});

} // namespace hitscope
