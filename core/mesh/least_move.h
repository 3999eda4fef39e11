#pragma once

#include "core/geometry/vector.h"

#include <optional>
#include <span>

namespace hitscope {

// A move obeys this if it goes at least `distance` along `normal`, less the slack.
struct MoveLimit {
    Vec3 normal; // Unit length.
    double distance;
    double slack;

    [[nodiscard]] bool allows(const Vec3& move) const { return normal.dot(move) >= distance - slack; }
};

// The shortest move that obeys every limit, if any does.
std::optional<Vec3> leastMove(std::span<const MoveLimit> limits);

} // namespace hitscope
