#pragma once

#include "core/geometry/box.h"

namespace hitscope {

struct Pose {
    Vec3 center = Vec3::Zero();
    Quat rotation = Quat::Identity(); // Not zero.

    bool operator==(const Pose&) const = default;
};

// A box whose center goes straight to `end` while it turns evenly, by the shortest arc. Time runs from 0 to 1.
struct BoxPath {
    PosedBox start;
    Pose end;

    [[nodiscard]] PosedBox at(double time) const;
    // The rest of the path from `from`, up to `to`.
    [[nodiscard]] BoxPath part(double from, double to) const;
    // Along the axis that it turns about, and as long as the angle in radians.
    [[nodiscard]] Vec3 turn() const;
    // How far the box reaches from that axis. Zero if it does not turn.
    [[nodiscard]] double turningArm() const;
    bool operator==(const BoxPath&) const = default;
};

} // namespace hitscope
