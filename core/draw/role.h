#pragma once

#include "core/collision/axis.h"

namespace hitscope {

// What a primitive means. The theme gives it a color.
enum class Role : std::uint8_t {
    None,
    Canvas,
    Text,
    Muted,
    Grid,
    Highlight,
    Triangle,
    Box,
    Edge, // The three axis families, and the shapes that the first two come from.
    Contact,
    Good,
    Bad,
    Rival,
    WorldX,
    WorldY,
    WorldZ,
    Surface,
    Wire,
    Floor,
    Wall,
    OneSided,
    TwoSided,
    Cell,
};

constexpr Role roleOf(Axis axis) {
    if (axis == Axis::None) {
        return Role::Muted;
    }
    return std::array{Role::Triangle, Role::Box, Role::Edge}[static_cast<std::size_t>(familyOf(axis))];
}

constexpr Role roleOfWorldAxis(int axis) {
    return std::array{Role::WorldX, Role::WorldY, Role::WorldZ}[axis];
}

struct Paint {
    Role role = Role::None;
    float opacity = 1;
    float shade = 0; // From -1, the canvas's color, to 1, the text's.

    Paint() = default;
    Paint(Role paintRole, double paintOpacity = 1, double paintShade = 0)
        : role(paintRole), opacity(static_cast<float>(paintOpacity)), shade(static_cast<float>(paintShade)) {}
    bool operator==(const Paint&) const = default;
};

} // namespace hitscope
