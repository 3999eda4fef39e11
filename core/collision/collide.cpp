// Highway compiles this file once for each instruction set, and picks one when the program runs. Every one gives the
// same bits: there is no fused multiply-add, and no sum across lanes.
#include "core/collision/collide.h"

#include "core/collision/detail/pair_test.h"

#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/collision/collide.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hitscope::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// A row of the table takes one pass on AVX2, and two or four where vectors are narrower.
struct Lanes {
    using Tag = hn::CappedTag<double, AxisTable::lanes>;
    using Vector = hn::Vec<Tag>;
    static constexpr Tag tag{};
    static constexpr std::size_t width = hn::MaxLanes(tag);

    static Vector all(double value) { return hn::Set(tag, value); }
    static Vector load(const AxisTable::Column& column, std::size_t slot) { return hn::Load(tag, &column[slot]); }

    static unsigned bitsOf(hn::Mask<Tag> mask) {
        std::array<std::uint8_t, 8> bytes{};
        hn::StoreMaskBits(tag, mask, bytes.data());
        return bytes[0];
    }

    static hn::Mask<Tag> maskOf(unsigned bits, std::size_t slot) {
        alignas(32) static constexpr std::array<std::uint64_t, 16> bitOfSlot{
            1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
        const hn::RebindToUnsigned<Tag> integers;
        return hn::RebindMask(tag, hn::TestBit(hn::Set(integers, bits), hn::Load(integers, &bitOfSlot[slot])));
    }

    static void measure(const LocalPair& pair, AxisTable& table) {
        unsigned usable = 0;
        unsigned separating = 0;
        const auto record = [&](std::size_t slot, Vector low, Vector high, Vector radius, Vector lengthSquared,
                                Vector shortest) {
            const Vector push = hn::Min(high, hn::Neg(low)) + radius;
            hn::Store(low, tag, &table.low[slot]);
            hn::Store(high, tag, &table.high[slot]);
            hn::Store(radius, tag, &table.radius[slot]);
            hn::Store(lengthSquared, tag, &table.lengthSquared[slot]);
            hn::Store(push, tag, &table.push[slot]);
            usable |= bitsOf(lengthSquared > shortest) << slot;
            // push / length < -touch, with no root.
            separating |= bitsOf(push * hn::Abs(push) < all(-pair.touch * pair.touch) * lengthSquared) << slot;
        };
        const auto& [a, b, c] = pair.vertices;
#pragma GCC unroll 4
        for (std::size_t first = 0; first < AxisTable::lanes; first += width) {
            const auto lanesOf = [first](const Local& point) { return hn::Load(tag, point.data() + first); };
            // On a box axis, a shadow is just a coordinate.
            const auto onFaceAxes = [&](const Local& front, const Local& point) {
                return lanesOf(point.withSpare(front.dot(point)));
            };
            const Vector ofA = onFaceAxes(pair.front, a);
            const Vector ofB = onFaceAxes(pair.front, b);
            const Vector ofC = onFaceAxes(pair.front, c);
            record(first, hn::Min(hn::Min(ofA, ofB), ofC), hn::Max(hn::Max(ofA, ofB), ofC),
                   onFaceAxes(pair.front.abs(), pair.half), lanesOf(Local(1, 1, 1).withSpare(pair.front.squared())),
                   all(0));

            // Lane j holds the two coordinates that remain when looking along box axis j.
            struct Flat {
                Vector u, v;
            };
            const auto flatten = [&](const Local& point) { return Flat{lanesOf(point.yzx()), lanesOf(point.zxy())}; };
            const Flat half = flatten(pair.half);
            const auto edgeRow = [&](std::size_t row, const Flat& from, const Flat& to, const Flat& apex) {
                const Vector u = to.u - from.u;
                const Vector v = to.v - from.v;
                // Both ends of the edge cast the same shadow.
                const Vector ofEdge = v * from.u - u * from.v;
                const Vector ofApex = v * apex.u - u * apex.v;
                record(row * AxisTable::lanes + first, hn::Min(ofEdge, ofApex), hn::Max(ofEdge, ofApex),
                       hn::Abs(v) * half.u + hn::Abs(u) * half.v, u * u + v * v, all(pair.noise * pair.noise));
            };
            const Flat flatA = flatten(a);
            const Flat flatB = flatten(b);
            const Flat flatC = flatten(c);
            edgeRow(1, flatA, flatB, flatC);
            edgeRow(2, flatB, flatC, flatA);
            edgeRow(3, flatC, flatA, flatB);
        }
        table.usable = usable & AxisTable::slotsOf(AxisSet::upTo(allAxes.back()));
        table.separating = separating & table.usable;
    }

    // The lowest-numbered axis that is within `tie` of the least overlap, once edge axes have their bias.
    static LeastAxis choose(const AxisTable& table, unsigned wanted, EdgeBias bias, double tie) {
        constexpr std::size_t slots = std::tuple_size_v<AxisTable::Column>;
        const Vector never = all(std::numeric_limits<double>::infinity());

        alignas(32) AxisTable::Column scores;
        Vector best = never;
        Vector least = never;
#pragma GCC unroll 16
        for (std::size_t slot = 0; slot < slots; slot += width) {
            const Vector perLength = all(1) / hn::Sqrt(load(table.lengthSquared, slot));
            const Vector overlap = load(table.push, slot) * perLength;
            const Vector biased =
                slot < AxisTable::lanes ? overlap : hn::Max(overlap, overlap * all(bias.factor) + all(bias.slack));
            const Vector eitherWay =
                (hn::Min(load(table.high, slot), hn::Neg(load(table.low, slot))) + load(table.radius, slot)) *
                perLength;
            const Vector score = hn::IfThenElse(maskOf(wanted, slot), biased, never);
            hn::Store(score, tag, &scores[slot]);
            best = hn::Min(best, score);
            least = hn::Min(least, hn::IfThenElse(maskOf(wanted, slot), eitherWay, never));
        }
        const Vector threshold = hn::MinOfLanes(tag, best) + all(tie);
        unsigned close = 0;
#pragma GCC unroll 16
        for (std::size_t slot = 0; slot < slots; slot += width) {
            close |= bitsOf(load(scores, slot) <= threshold) << slot;
        }
        return {wanted == 0 ? Axis::None : AxisTable::lowestOf(close & wanted),
                hn::GetLane(hn::MinOfLanes(tag, least))};
    }
};

// Flattened, so that the scalar code around the lanes is compiled for this instruction set too.
[[gnu::flatten]] PairResult collideSilently(const PairQuery& query) {
    SilentObserver observer;
    return testPair<Lanes>(query, observer);
}

PairResult collideRecording(const PairQuery& query, PairTrace& trace) {
    RecordingObserver observer(query, trace);
    return testPair<Lanes>(query, observer);
}

void measureTable(const LocalPair& pair, AxisTable& table) {
    Lanes::measure(pair, table);
}

} // namespace hitscope::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hitscope {
namespace detail {

HWY_EXPORT(collideSilently);
HWY_EXPORT(collideRecording);
HWY_EXPORT(measureTable);

} // namespace detail

PairResult collide(const PairQuery& query) {
    using namespace detail;
    return HWY_DYNAMIC_DISPATCH(collideSilently)(query);
}

PairResult collide(const PairQuery& query, PairTrace& trace) {
    using namespace detail;
    trace.steps.clear();
    PairResult result = HWY_DYNAMIC_DISPATCH(collideRecording)(query, trace);
    trace.steps.emplace_back(PairVerdictStep{});
    return result;
}

ContactList contactsAlong(const Box& box, const Triangle& triangle, const Vec3& normal) {
    using namespace detail;
    const LocalPair pair(box, triangle);
    ContactList contacts;
    for (const ClipPoint& point : sharedPoints(pair, Local::zero(), pair.touch)) {
        contacts.add(toWorld(box, contactInside(pair, point, IntoBox(box.axes)(normal, Vec3::Zero()))));
    }
    return contacts;
}

std::array<AxisShadows, axisCount> measureAxes(const PairQuery& query) {
    using namespace detail;
    const LocalPair pair(query.box, query.triangle);
    AxisTable table;
    HWY_DYNAMIC_DISPATCH(measureTable)(pair, table);
    std::array<AxisShadows, axisCount> shadows;
    std::ranges::transform(allAxes, shadows.begin(), [&](Axis axis) { return shadowsOf(query, pair, table, axis); });
    return shadows;
}

} // namespace hitscope
#endif
