#pragma once

#include "core/collision/detail/local_pair.h"
#include "core/collision/pair_trace.h"

namespace hitscope::detail {

// All 13 axes in box space, not yet normalized, in four rows of four lanes: the face axes, then each edge's three.
struct alignas(32) AxisTable {
    static constexpr std::size_t lanes = 4;
    using Column = std::array<double, 4 * lanes>;

    Column low, high; // The triangle's shadow.
    Column radius;    // The box's shadow is [-radius, radius].
    Column lengthSquared;
    Column push; // How far the box must move along it, times its length.
    AxisSet usable; // Not of zero length.
    AxisSet separating;

    static constexpr std::size_t slotOf(Axis axis) {
        constexpr std::array<std::uint8_t, axisCount + 1> slots{0, 0, 1, 2, 3, 4, 5, 6, 8, 9, 10, 12, 13, 14};
        return slots[numberOf(axis)];
    }
    // From a bit for each slot, and back.
    static constexpr AxisSet axesOf(unsigned slots) { return AxisSet::ofBits(((slots & 0x7FU) | (slots & 0x700U) >> 1U | (slots & 0x7000U) >> 2U) << 1U); }
    static constexpr unsigned slotsOf(AxisSet axes) { return (axes.bits() >> 1U & 0x7FU) | (axes.bits() & 0x700U) | (axes.bits() << 1U & 0x7000U); }
};

// One axis of unit length, facing the way it would push the box.
struct Projection {
    Axis axis;
    Local direction;
    double radius;
    double low;
    double high;

    [[nodiscard]] double overlap() const { return high + radius; }
};

// By table and not by branch, since which axis is wanted cannot be predicted. Every axis is the sum of
// an edge crossed with a box axis, a box axis and the normal, with two of the three weighed by zero.
inline Local rawDirection(const LocalPair& pair, Axis axis) {
    struct Recipe {
        std::uint8_t from, to; // The edge; none when they are equal.
        double ofFront;
        Local own;
        Local crossedWith;
    };
    static constexpr auto recipes = [] {
        constexpr std::array<Local, 3> units{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
        std::array<Recipe, axisCount + 1> all{};
        all[1].ofFront = 1;
        for (int j = 0; j < 3; ++j) {
            all[2 + j].own = units[j];
            for (std::uint8_t i = 0; i < 3; ++i) all[5 + 3 * i + j] = {i, static_cast<std::uint8_t>((i + 1) % 3), 0, {}, units[j]};
        }
        return all;
    }();
    const Recipe& recipe = recipes[numberOf(axis)];
    return (pair.vertices[recipe.to] - pair.vertices[recipe.from]).cross(recipe.crossedWith) + recipe.own + pair.front * recipe.ofFront;
}

// For a usable axis.
inline Projection project(const LocalPair& pair, const AxisTable& table, Axis axis, bool oneSided) {
    const std::size_t slot = AxisTable::slotOf(axis);
    const double length = std::sqrt(table.lengthSquared[slot]);
    const Local direction = rawDirection(pair, axis);
    // Positive to go as the axis points. A tie goes that way too.
    double preference = pair.noise * length - (table.high[slot] + table.low[slot]);
    if (oneSided) [[unlikely]] {
        const double frontward = direction.dot(pair.front);
        if (std::abs(frontward) > noiseRatio * length * std::sqrt(pair.front.squared())) preference = frontward;
    }
    const double signedLength = std::copysign(length, preference);
    const double first = table.low[slot] / signedLength;
    const double second = table.high[slot] / signedLength;
    return {axis, direction / signedLength, table.radius[slot] / length, std::min(first, second), std::max(first, second)};
}

// The axis that the test settles on, and why.
struct AxisChoiceMade {
    Projection winner;
    WinReason reason;
    double leastOverlap; // Whichever way the push goes, this decides whether the shapes only touch.
};

// What the vector lanes give back when asked to choose.
struct LeastAxis {
    Axis axis;
    double leastOverlap;
};

} // namespace hitscope::detail
