#include "core/collision/detail/axis_table-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hitscope::detail::HWY_NAMESPACE {

struct LeastAxis {
    Slot slot;           // noSlot if there was none to choose from.
    double leastOverlap; // Whichever way the push goes, this decides whether the shapes only touch.
};

// The axis that the test settles on, and why.
struct Decision : LeastAxis {
    WinReason reason;
};

struct AxisChoiceMade : Decision {
    Projection winner;
};

[[gnu::noinline]] inline void leaveOutAllBut(AxisSet among, AxisColumn& scores) {
    for (const Axis axis : allAxes) {
        if (!among.contains(axis)) {
            scores[slotOf(axis)] = infinity;
        }
    }
}

[[gnu::noinline]] inline void scoreFrontward(const LocalPair& pair, const AxisTable& table, AxisColumn& scores) {
    for (const Axis axis : allAxes) {
        if (double& score = scores[slotOf(axis)]; score < infinity) {
            score = project(pair, table, slotOf(axis), true).overlap;
        }
    }
}

// The lowest-numbered axis that ties with the least overlap, once edge axes have their bias.
inline LeastAxis chooseAxis(const LocalPair& pair, const AxisTable& table, AxisSet among, const PairOptions& options) {
    AxisColumn scores;
    for (std::size_t row = 0; row < AxisColumn::rows; ++row) {
        scores.setRow(row, table.push.row(row) / table.length.row(row));
    }
    const auto leastScore = [&] {
        return lanes::least(
            lanes::min(lanes::min(scores.row(0), scores.row(1)), lanes::min(scores.row(2), scores.row(3))));
    };
    const auto lowestThatTies = [&](const Quad& best) {
        unsigned beaten = 0;
        for (std::size_t row = 0; row < AxisColumn::rows; ++row) {
            beaten |= lanes::less(best + Quad::all(pair.noise), scores.row(row)) << row * AxisColumn::width;
        }
        return static_cast<Slot>(std::countr_one(beaten));
    };
    if (among == AxisSet::upTo(allAxes.back()) && !options.oneSided && options.edgeBias == EdgeBias{}) [[likely]] {
        const Quad best = leastScore();
        return {lowestThatTies(best), best.lane(0)};
    }
    if (among != AxisSet::upTo(allAxes.back())) {
        leaveOutAllBut(among, scores);
    }
    const double leastOverlap = leastScore().lane(0);
    if (options.oneSided) {
        scoreFrontward(pair, table, scores);
    }
    for (std::size_t row = 1; row < AxisColumn::rows; ++row) {
        const Quad biased = scores.row(row) * options.edgeBias.factor + Quad::all(options.edgeBias.slack);
        scores.setRow(row, lanes::ifLess(scores.row(row), biased, biased, scores.row(row)));
    }
    return {leastOverlap < infinity ? lowestThatTies(leastScore()) : noSlot, leastOverlap};
}

} // namespace hitscope::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
