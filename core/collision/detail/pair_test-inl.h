#include "core/collision/contact_reduction.h"
#include "core/collision/detail/contact_methods-inl.h"

#include <utility>

HWY_BEFORE_NAMESPACE();
namespace hitscope::detail::HWY_NAMESPACE {

// Merges the contacts that coincide, and applies the cap.
template <class Observer>
[[gnu::noinline]] void thinOut(ContactList& contacts, double mergeDistance, int cap, Observer& observer) {
    const auto coincide = [&](const Contact& a, const Contact& b) {
        // An upright triangle puts several of its points over one point of the box, so either end counts.
        return std::min((a.onBox - b.onBox).squaredNorm(), (a.onTriangle - b.onTriangle).squaredNorm()) <=
               mergeDistance * mergeDistance;
    };
    std::array<ContactFate, maxPolygonSize + 1> fates{};
    const std::size_t count = contacts.size();
    for (std::size_t i = 1; i < count; ++i) {
        for (std::size_t j = 0; j < i && fates[i] == ContactFate::Kept; ++j) {
            if (fates[j] == ContactFate::Kept && coincide(contacts[i], contacts[j])) {
                fates[contacts[i].depth > contacts[j].depth ? j : i] = ContactFate::Merged;
            }
        }
    }
    markOverCap(contacts, fates, cap);
    const Contact* made = contacts.begin();
    contacts.clear();
    for (std::size_t i = 0; i < count; ++i) {
        observer.contact(made[i], fates[i]);
        if (fates[i] == ContactFate::Kept) {
            contacts.add(made[i]);
        }
    }
}

// The whole test, in stages: the face axes, the edge axes, the decision and the contacts. A mesh query takes many
// triangles through each stage before the next.
class PairTest {
public:
    PairTest() {} // NOLINT(modernize-use-equals-default): that would zero it

    template <class Observer>
    static PairResult run(const PairQuery& query, Observer& observer) {
        PairTest test;
        PairResult result;
        const Slots gaps = test.measureFaces(query.box, query.triangle) ? test.faceGaps(query.options.tested()) : 0;
        observer.axes(test.pair_);
        if (gaps != 0) {
            test.reportGap(query.box, gaps, result);
        } else {
            test.runPastFaces(query, result, observer);
        }
        return result;
    }

    // Where one of these two returns false, there are no gaps.
    bool measureFaces(const Box& box, const Triangle& triangle) {
        pair_.place(box, triangle);
        return table_.measureFaces(pair_);
    }
    bool measureEdges() { return table_.measureEdges(pair_); }

    [[nodiscard]] Slots faceGaps(AxisSet tested) const {
        return table_.faceGaps(pair_) & slotsOf(tested & AxisSet::upTo(Axis::BoxZ));
    }
    [[nodiscard]] Slots edgeGaps(AxisSet tested) const { return table_.edgeGaps(pair_) & slotsOf(tested); }

    void reportGap(const Box& box, Slots gaps, PairResult& result) const {
        const Slot slot = std::countr_zero(gaps);
        const Projection gap = project(pair_, table_, slot, false);
        report(slot, OutOfBox(box).direction(gap.direction), gap.overlap, result);
    }

    // The rest is for shapes that meet.
    [[nodiscard]] Decision decide(const PairOptions& options) const {
        const Decision least{chooseAxis(pair_, table_, options.tested(), options), WinReason::LeastOverlap};
        if (options.policy != ContactPolicy::Automatic) [[unlikely]] {
            return overruled(least, Axis::TriangleNormal, WinReason::Policy);
        }
        return overruled(least, options.forced, WinReason::Forced);
    }

    // An axis of zero length overrules nothing.
    [[nodiscard]] Decision overruled(const Decision& decision, Axis axis, WinReason reason) const {
        return table_.usable(axis) ? Decision{{slotOf(axis), decision.leastOverlap}, reason} : decision;
    }

    // All but the contacts. Returns the cosine between the normal and the triangle's own.
    double reportWinner(const Box& box, const PairOptions& options, const Decision& decision,
                        PairResult& result) const {
        result.verdict = verdictOf(decision);
        if (decision.slot == noSlot) [[unlikely]] {
            return 0;
        }
        const Projection winner = project(pair_, table_, decision.slot, options.oneSided);
        report(decision.slot, OutOfBox(box).direction(winner.direction), depthOf(winner, decision), result);
        return winner.direction.dot(table_.unitNormal);
    }

    template <class Observer>
    void finish(const Box& box, const PairOptions& options, const Decision& decision, PairResult& result,
                Observer& observer) const {
        result.verdict = verdictOf(decision);
        const auto settleOn = [&](Slot slot, const auto& method) {
            const AxisChoiceMade choice{{{slot, decision.leastOverlap}, decision.reason},
                                        project(pair_, table_, slot, options.oneSided)};
            ContactWriter writer(box, pair_, choice.winner.direction, result.contacts);
            report(slot, writer.normal(), choice.winner.overlap, result);
            method(pair_, choice, writer, observer);
            check(box, options, choice, writer, result, observer);
        };
        if (decision.slot == noSlot) [[unlikely]] {
            return;
        }
        if (decision.slot >= firstEdgeSlot) {
            settleOn(decision.slot, [](auto&... all) { joinClosestEdgePoints(all...); });
        } else if (decision.slot != normalSlot) {
            settleOn(decision.slot, [](auto&... all) { clipTriangleToFace(all...); });
        } else if (options.policy == ContactPolicy::AlwaysClipTriangle) [[unlikely]] {
            settleOn(normalSlot, [](auto&... all) { clipTriangleToBox(all...); });
        } else if (pair_.sliver) [[unlikely]] {
            settleOn(normalSlot, [](auto&... all) { clipBoxToTriangle<true>(all...); });
        } else {
            settleOn(normalSlot, [](auto&... all) { clipBoxToTriangle<false>(all...); });
        }
    }

private:
    // Most misses end at a face axis. With the rest kept apart, that path has all the registers to itself.
    template <class Observer>
    [[gnu::noinline]] HITSCOPE_FLATTEN void runPastFaces(const PairQuery& query, PairResult& result,
                                                         Observer& observer) {
        if (const Slots gaps = measureEdges() ? edgeGaps(query.options.tested()) : 0; gaps != 0) {
            reportGap(query.box, gaps, result);
        } else {
            finish(query.box, query.options, decide(query.options), result, observer);
        }
    }

    [[nodiscard]] Verdict verdictOf(const Decision& decision) const {
        return decision.leastOverlap <= pair_.touch ? Verdict::Touching : Verdict::Overlapping;
    }

    [[nodiscard]] double depthOf(const Projection& winner, const Decision& decision) const {
        const double overlap = winner.overlap;
        if (overlap > 2 * pair_.touch) [[likely]] {
            return overlap;
        }
        return overlap <= pair_.touch || verdictOf(decision) == Verdict::Touching ? 0 : overlap;
    }

    static void report(Slot slot, const World& normal, double overlap, PairResult& result) {
        result.axis = axisIn(slot);
        normal.storeIn(result.normal);
        result.depth = overlap;
    }

    // Holds the contacts to what is promised of them.
    template <class Observer>
    void check(const Box& box, const PairOptions& options, const AxisChoiceMade& choice, const ContactWriter& made,
               PairResult& result, Observer& observer) const {
        const double overlap = choice.winner.overlap;
        // The older methods are here to be seen failing, so they get no help.
        const bool needsWitness = made.deepest() < std::min(overlap, choice.leastOverlap) - pair_.contactTolerance() &&
                                  choice.reason != WinReason::Policy;
        if (needsWitness) [[unlikely]] {
            addWitness(box, pair_, AxisChoiceMade(choice), result.contacts, observer);
        }
        if (depthOf(choice.winner, choice) == 0) [[unlikely]] {
            result.depth = 0;
            for (Contact& contact : result.contacts) {
                contact.onTriangle = contact.onBox;
                contact.depth = 0;
            }
        }
        const bool overCap = options.maxContacts > 0 && std::cmp_greater(result.contacts.size(), options.maxContacts);
        if (needsWitness || overCap || made.mayCrowd(pair_.mergeDistanceBound())) [[unlikely]] {
            thinOut(result.contacts, pair_.mergeDistance(), options.maxContacts, observer);
        } else {
            observer.allKept(result.contacts);
        }
    }

    LocalPair pair_;
    AxisTable table_;
};

} // namespace hitscope::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
