#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace hitscope {

// The values are the numbers that users see. 5 + 3i + j is triangle edge i crossed with box axis j.
enum class Axis : std::uint8_t {
    None,
    TriangleNormal,
    BoxX,
    BoxY,
    BoxZ,
    Edge0X,
    Edge0Y,
    Edge0Z,
    Edge1X,
    Edge1Y,
    Edge1Z,
    Edge2X,
    Edge2Y,
    Edge2Z,
};

enum class AxisFamily : std::uint8_t { Triangle, Box, Edge };

inline constexpr int axisCount = 13;

constexpr int numberOf(Axis axis) {
    return static_cast<int>(axis);
}
constexpr Axis axisNumbered(int number) {
    return static_cast<Axis>(number);
}

constexpr AxisFamily familyOf(Axis axis) {
    if (axis == Axis::TriangleNormal) {
        return AxisFamily::Triangle;
    }
    return axis < Axis::Edge0X ? AxisFamily::Box : AxisFamily::Edge;
}

// For box and edge axes: 0, 1 or 2 for the box's X, Y or Z.
constexpr int boxAxisOf(Axis axis) {
    return (numberOf(axis) - 2) % 3;
}
// For edge axes: edge i runs from vertex i to the next.
constexpr int triangleEdgeOf(Axis axis) {
    return (numberOf(axis) - 5) / 3;
}

// The next of three box axes, vertices or edges, going round.
constexpr int nextOfThree(int index, int steps = 1) {
    return (index + steps) % 3;
}

inline constexpr auto allAxes = [] {
    std::array<Axis, axisCount> axes{};
    for (int i = 0; i < axisCount; ++i) {
        axes[i] = axisNumbered(i + 1);
    }
    return axes;
}();

class AxisSet {
public:
    constexpr AxisSet() = default;
    // Bit n is axis n.
    static constexpr AxisSet ofBits(unsigned bits) { return AxisSet(bits); }
    static constexpr AxisSet upTo(Axis last) { return AxisSet((2U << numberOf(last)) - 2); }

    [[nodiscard]] constexpr bool contains(Axis axis) const { return (bits_ >> numberOf(axis) & 1U) != 0; }
    [[nodiscard]] constexpr bool empty() const { return bits_ == 0; }

    // Of a set that is not empty.
    [[nodiscard]] constexpr Axis lowest() const { return axisNumbered(std::countr_zero(bits_)); }

    [[nodiscard]] constexpr unsigned bits() const { return bits_; }
    constexpr AxisSet operator&(AxisSet other) const { return AxisSet(bits_ & other.bits_); }
    constexpr AxisSet operator|(AxisSet other) const { return AxisSet(bits_ | other.bits_); }

    constexpr void set(Axis axis, bool included) {
        bits_ = (bits_ & ~(1U << numberOf(axis))) | static_cast<unsigned>(included) << numberOf(axis);
    }
    bool operator==(const AxisSet&) const = default;

private:
    explicit constexpr AxisSet(unsigned bits) : bits_(bits) {}
    unsigned bits_ = 0;
};

} // namespace hitscope
