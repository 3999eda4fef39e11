#include "core/collision/detail/local_pair-inl.h"
#include "core/collision/pair_trace.h"

HWY_BEFORE_NAMESPACE();
namespace hitscope::detail::HWY_NAMESPACE {

// A number for each of the 13 axes, in four rows of four slots. A row's lanes are those of a Local: first the box axes
// themselves, with the triangle's normal in the spare lane, then their products with each edge.
class AxisColumn {
public:
    static constexpr std::size_t rows = 4;
    static constexpr std::size_t width = 4;

    double& operator[](std::size_t slot) { return slots_[slot]; }
    double operator[](std::size_t slot) const { return slots_[slot]; }
    [[nodiscard]] Quad row(std::size_t index) const { return Quad::load(&slots_[index * width]); }
    void setRow(std::size_t index, const Quad& values) { values.store(&slots_[index * width]); }

private:
    alignas(32) std::array<double, rows * width> slots_;
};

// An axis's place in a column. Slots are in the order of the axes' numbers.
using Slot = std::size_t;
inline constexpr Slot normalSlot = 0;
inline constexpr Slot firstEdgeSlot = AxisColumn::width;
inline constexpr Slot noSlot = 12; // A spare lane, so it is never usable.

// These two tables are a digit for each entry, from the right.
constexpr Slot slotOf(Axis axis) {
    return std::uint64_t{0xFEDB'A976'5321'0C} >> 4 * numberOf(axis) & 0xFU;
}
constexpr Axis axisIn(Slot slot) {
    return static_cast<Axis>(std::uint64_t{0xDCB0'A980'7650'4321} >> 4 * slot & 0xFU);
}
constexpr int boxAxisIn(Slot slot) {
    return static_cast<int>(slot % AxisColumn::width) - 1;
}
constexpr int triangleEdgeIn(Slot slot) {
    return static_cast<int>(slot / AxisColumn::width) - 1;
}

// A bit for each slot.
using Slots = unsigned;
constexpr Slots slotsOf(AxisSet axes) {
    const unsigned bits = axes.bits();
    return (bits >> 1U & 0xFU) | (bits & 0xE0U) | (bits << 1U & 0xE00U) | (bits << 2U & 0xE000U);
}
constexpr bool holds(Slots slots, Axis axis) {
    return (slots >> slotOf(axis) & 1U) != 0;
}

// Both shapes' shadows in box space, on axes that are not yet normalized.
struct AxisTable {
    AxisColumn low, high; // The triangle's shadow.
    AxisColumn radius;    // The box's shadow is [-radius, radius].
    AxisColumn length;
    Local unitNormal; // Zero when the triangle has collapsed.
    AxisColumn push;  // The overlap times the length. Infinite for an axis of zero length.

    [[nodiscard]] bool usable(Axis axis) const { return axis != Axis::None && push[slotOf(axis)] < infinity; }

    // Each of these returns false if there can be no gap. That is known sooner than the gaps, which must be wider than
    // a touch, and the sooner a wrong guess at the branch is found the less it costs.
    bool measureFaces(const LocalPair& pair) {
        const auto& [a, b, c] = pair.triangle.vertices;
        // On a box axis, a shadow is just a coordinate.
        const Quad lows = lanes::min(lanes::min(a, b), c);
        const Quad highs = lanes::max(lanes::max(a, b), c);
        // For the rest, only the spare lane counts.
        const Quad ofA = Quad::sums(pair.front * a, pair.front.abs() * pair.half, pair.front * b, pair.front * c);
        const Quad ofBox = ofA.shuffled<1, 0, 3, 2>();
        const Quad ofB = ofA.spread<2>();
        const Quad ofC = ofA.spread<3>();
        record(0, lows.withSpareOf(lanes::min(lanes::min(ofA, ofB), ofC)),
               highs.withSpareOf(lanes::max(lanes::max(ofA, ofB), ofC)), pair.half.withSpareOf(ofBox),
               Quad::all(1).withSpareOf(Quad::all(pair.frontSquared)), 0);
        unitNormal = pair.front / lanes::max(length.row(0).spread<0>(), Quad::all(std::numeric_limits<double>::min()));
        return (lanes::less(pair.half, lanes::max(lows, -highs)) |
                static_cast<unsigned>(ofBox.lane(0) < std::abs(ofA.lane(0)))) != 0;
    }

    bool measureEdges(const LocalPair& pair) {
        // Lane j holds the two coordinates that remain when looking along box axis j.
        struct Flat {
            explicit Flat(const Local& point) : u(point.yzx()), v(point.zxy()) {}
            Quad u, v;
        };
        const Flat half(pair.half);
        const auto measure = [&](std::size_t row, const Flat& from, const Flat& to, const Flat& apex) {
            const Quad u = to.u - from.u;
            const Quad v = to.v - from.v;
            // Both ends of the edge cast the same shadow.
            const Quad ofEdge = v * from.u - u * from.v;
            const Quad ofApex = v * apex.u - u * apex.v;
            record(row, lanes::min(ofEdge, ofApex), lanes::max(ofEdge, ofApex), v.abs() * half.u + u.abs() * half.v,
                   u * u + v * v, pair.noise);
            return lanes::less(push.row(row), Quad::zero());
        };
        const Flat a(pair.triangle[0]);
        const Flat b(pair.triangle[1]);
        const Flat c(pair.triangle[2]);
        return (measure(1, a, b, c) | measure(2, b, c, a) | measure(3, c, a, b)) != 0;
    }

    [[nodiscard]] Slots faceGaps(const LocalPair& pair) const { return gapsIn(0, pair); }
    [[nodiscard]] Slots edgeGaps(const LocalPair& pair) const {
        return gapsIn(1, pair) | gapsIn(2, pair) | gapsIn(3, pair);
    }

    // Returns the gaps.
    Slots measureAll(const LocalPair& pair) {
        measureFaces(pair);
        measureEdges(pair);
        return faceGaps(pair) | edgeGaps(pair);
    }

private:
    [[nodiscard]] Slots gapsIn(std::size_t row, const LocalPair& pair) const {
        return lanes::less(push.row(row), length.row(row) * -pair.touch) << row * AxisColumn::width;
    }

    void record(std::size_t row, const Quad& lows, const Quad& highs, const Quad& radii, const Quad& squares,
                double shortest) {
        const Quad lengths = lanes::sqrt(squares);
        const Quad pushes = lanes::ifLess(Quad::all(shortest * shortest), squares,
                                          lanes::min(radii + highs, radii - lows), Quad::all(infinity));
        low.setRow(row, lows);
        high.setRow(row, highs);
        radius.setRow(row, radii);
        length.setRow(row, lengths);
        push.setRow(row, pushes);
    }
};

// One axis of unit length, facing the way it would push the box.
struct Projection {
    Local direction;
    Local unscaled; // The same at any length, which is known sooner.
    double high;    // Where the triangle's shadow ends.
    double overlap; // Of that with the box's.
    double scale;   // The table's numbers over these; negative if the axis was turned around.
};

// For a usable axis.
inline Projection project(const LocalPair& pair, const AxisTable& table, Slot slot, bool oneSided) {
    const double length = table.length[slot];
    const bool ofEdge = slot >= firstEdgeSlot;
    // Which face axis separates cannot be predicted, so there is no branch for that.
    static constexpr std::array<double, AxisColumn::width> ofNormal{1};
    const Local unit = unitAlong(boxAxisIn(slot));
    const Local unscaled =
        ofEdge ? pair.triangle.edge(triangleEdgeIn(slot)).cross(unit) : unit + table.unitNormal * ofNormal[slot];
    const Local direction = ofEdge ? unscaled / length : unscaled;
    // Positive to go as the axis points. A tie goes that way too.
    double preference = pair.noise * length - (table.high[slot] + table.low[slot]);
    if (oneSided) [[unlikely]] {
        const double frontward = direction.dot(table.unitNormal);
        if (std::abs(frontward) > noiseRatio) {
            preference = frontward;
        }
    }
    // The sign comes last, so that the divisions need not wait for it.
    const Quad sign = Quad::all(preference);
    const Quad ends = Quad(table.low[slot], table.high[slot], 0, 0).timesSignOf(sign);
    const double high = std::max(ends.lane(0), ends.lane(1));
    return {direction.timesSignOf(sign), unscaled.timesSignOf(sign), high / length,
            (high + table.radius[slot]) / length, std::copysign(length, preference)};
}

} // namespace hitscope::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
