#pragma once

#include "core/collision/detail/local_pair.h"
#include "core/collision/pair_trace.h"

namespace hitscope::detail {

// All 13 axes in box space, not yet normalized, in four rows of four lanes. A row's lanes are those of a Local:
// first the box axes themselves, with the triangle's normal in the spare lane, then their products with each edge.
struct alignas(32) AxisTable {
    static constexpr std::size_t lanes = 4;
    using Column = std::array<double, 4 * lanes>;

    Column low, high; // The triangle's shadow.
    Column radius;    // The box's shadow is [-radius, radius].
    Column lengthSquared;
    Column push; // How far the box must move along it, times its length.
    // A bit for each slot, which are in the order of the axes' numbers.
    unsigned usable; // Not of zero length.
    unsigned separating;

    // These two tables are a digit for each entry, from the right.
    static constexpr std::size_t slotOf(Axis axis) {
        return std::uint64_t{0xFEDB'A976'5321'04} >> 4 * numberOf(axis) & 0xFU;
    }
    static constexpr Axis axisIn(std::size_t slot) {
        return static_cast<Axis>(std::uint64_t{0xDCB0'A980'7650'4321} >> 4 * slot & 0xFU);
    }
    static constexpr unsigned slotsOf(AxisSet axes) {
        const unsigned bits = axes.bits();
        return (bits >> 1U & 0xFU) | (bits & 0xE0U) | (bits << 1U & 0xE00U) | (bits << 2U & 0xE000U);
    }
    static constexpr Axis lowestOf(unsigned slots) { return axisIn(std::countr_zero(slots)); }
    static constexpr bool has(unsigned slots, Axis axis) {
        return axis != Axis::None && (slots >> slotOf(axis) & 1U) != 0;
    }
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

// Without a branch, since which axis is wanted cannot be predicted: it is the sum of the three kinds, two of them zero.
inline Local rawDirection(const LocalPair& pair, std::size_t slot) {
    static constexpr std::array<std::uint8_t, 4> fromOfRow{0, 0, 1, 2};
    static constexpr std::array<std::uint8_t, 4> toOfRow{0, 1, 2, 0};
    static constexpr std::array<std::uint8_t, 16> ownLane{0, 1, 2, 3};
    static constexpr std::array<double, 16> ofFront{1};
    const std::size_t row = slot / AxisTable::lanes;
    const Local edge = pair.vertices[toOfRow[row]] - pair.vertices[fromOfRow[row]];
    return edge.cross(unitInLane(slot % AxisTable::lanes)) + unitInLane(ownLane[slot]) + pair.front * ofFront[slot];
}

// For a usable axis.
inline Projection project(const LocalPair& pair, const AxisTable& table, Axis axis, bool oneSided) {
    const std::size_t slot = AxisTable::slotOf(axis);
    const double length = std::sqrt(table.lengthSquared[slot]);
    const Local direction = rawDirection(pair, slot);
    // Positive to go as the axis points. A tie goes that way too.
    double preference = pair.noise * length - (table.high[slot] + table.low[slot]);
    if (oneSided) [[unlikely]] {
        const double frontward = direction.dot(pair.front);
        if (std::abs(frontward) > noiseRatio * length * std::sqrt(pair.front.squared())) {
            preference = frontward;
        }
    }
    const double signedLength = std::copysign(length, preference);
    const Local shadows = Local(table.low[slot], table.high[slot], table.radius[slot]) / signedLength;
    return {axis, direction / signedLength, std::abs(shadows.z()), std::min(shadows.x(), shadows.y()),
            std::max(shadows.x(), shadows.y())};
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
