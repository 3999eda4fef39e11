#include "core/collision/detail/shadows-inl.h"

// Compare and choose: a gap on any one axis proves that the shapes are apart. If there is none, the axis with the least
// overlap is the shortest way out.
HWY_BEFORE_NAMESPACE();
namespace hitscope::detail::HWY_NAMESPACE {

struct Decision {
    Verdict verdict;
    Push push; // Along the winner, or the axis that separates. Its axis is None if the options leave no usable one.
    WinReason reason = WinReason::LeastOverlap;
    double leastOverlap = 0; // The exact depth, which is less than the push if the options chose a longer way out.
};

// The axis that overlaps least of those seen so far.
struct Lead {
    Axis axis = Axis::None;
    double toBeat = infinity; // The least score so far, less the noise, so that a tie goes to the earlier axis.

    // An axis's score is its overlap, plus any edge bias.
    AxisOutcome challenge(Axis challenger, double overlap, double score, double noise) {
        AxisOutcome outcome = AxisOutcome::Loses;
        if (score < toBeat) {
            outcome = AxisOutcome::TakesLead;
            axis = challenger;
        } else if (overlap == infinity) {
            outcome = AxisOutcome::ZeroLength;
        } else if (overlap < toBeat) {
            outcome = AxisOutcome::HeldBackByBias;
        } else if (score <= toBeat + 2 * noise) { // Within the noise of the least score, either way.
            outcome = AxisOutcome::Ties;
        }
        toBeat = std::min(toBeat, score - noise);
        return outcome;
    }
};

template <class Observer>
class AxisSearch {
public:
    AxisSearch(const LocalPair& pair, const PairOptions& options, Observer& observer)
        : pair_(pair), options_(options), tested_(options.tested()), observer_(observer) {}

    Decision run() {
        // Most misses show on the four face axes, which spares the other nine.
        table_.measureFaceAxes(pair_);
        if (const AxisSet gaps = table_.apart & tested_; !gaps.empty()) {
            return separatedBy(gaps.lowest());
        }
        table_.measureEdgeAxes(pair_);
        if (const AxisSet gaps = table_.apart & tested_; !gaps.empty()) {
            return separatedBy(gaps.lowest());
        }
        return choose();
    }

private:
    Decision separatedBy(Axis axis) {
        // The gap settles it, so the leader among the earlier axes matters only to someone who is watching.
        if constexpr (Observer::watches) {
            const Lead lead = contest(numberOf(axis) - 1);
            observer_.axis(axis, table_, AxisOutcome::Separates, lead);
        }
        return {.verdict = Verdict::Separated, .push = pushAlong(axis, pair_, table_, false)};
    }

    // The first `count` axes, in order, each try to take the lead.
    Lead contest(int count) {
        Lead lead;
#pragma GCC unroll 13
        for (const Axis axis : std::span(allAxes).first(count)) {
            const Lead before = lead;
            AxisOutcome outcome = AxisOutcome::Disabled;
            if (tested_.contains(axis)) [[likely]] {
                double overlap = table_.overlap[axis];
                leastOverlap_ = std::min(leastOverlap_, overlap);
                if (options_.oneSided && table_.usable(axis)) [[unlikely]] {
                    overlap = pushAlong(axis, pair_, table_, true).distance;
                }
                outcome = lead.challenge(axis, overlap, options_.edgeBias.scoreOf(axis, overlap), pair_.noise);
            }
            observer_.axis(axis, table_, outcome, before);
        }
        return lead;
    }

    Decision choose() {
        Axis winner = contest(axisCount).axis;
        WinReason reason = WinReason::LeastOverlap;
        // The options can overrule the leader, though not with an axis of zero length.
        const bool olderMethod = options_.policy != ContactPolicy::Automatic;
        if (const Axis imposed = olderMethod ? Axis::TriangleNormal : options_.forced;
            imposed != Axis::None && table_.usable(imposed)) [[unlikely]] {
            winner = imposed;
            reason = olderMethod ? WinReason::Policy : WinReason::Forced;
        }
        return {.verdict = leastOverlap_ <= pair_.touch ? Verdict::Touching : Verdict::Overlapping,
                .push = winner != Axis::None ? pushAlong(winner, pair_, table_, options_.oneSided)
                                             : Push{Axis::None, 0, 0, false},
                .reason = reason,
                .leastOverlap = leastOverlap_};
    }

    const LocalPair& pair_;
    const PairOptions& options_;
    AxisSet tested_;
    Observer& observer_;
    AxisTable table_;
    double leastOverlap_ = infinity; // Whichever axis the options prefer, this tells a touch from an overlap.
};

} // namespace hitscope::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
