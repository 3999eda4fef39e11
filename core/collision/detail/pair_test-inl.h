#include "core/collision/detail/contact_checks-inl.h"

// The whole test, as docs/box-triangle.md describes it. Start reading at testPair.
HWY_BEFORE_NAMESPACE();
namespace hitscope::detail::HWY_NAMESPACE {

// Puts the decision into the result, in world space.
inline void report(const BoxSpace& space, const LocalPair& pair, const Decision& decision, Overlap& result) {
    // A touch has no depth. The winner may be a tie above the least overlap, so it is allowed twice the tolerance.
    const bool touch = decision.verdict == Verdict::Touching && decision.push.distance <= 2 * pair.touch;
    result.verdict = decision.verdict;
    result.axis = decision.push.axis;
    result.depth = touch ? 0 : decision.push.distance;
    result.normal = space.worldDirection(decision.push.direction);
}

// The winning axis's family chooses how contacts are made.
template <class Observer>
void makeContacts(const LocalPair& pair, const Decision& decision, ContactPolicy policy, ContactWriter contacts,
                  Observer& observer) {
    switch (familyOf(decision.push.axis)) {
    case AxisFamily::Triangle:
        if (policy == ContactPolicy::AlwaysClipTriangle) [[unlikely]] {
            clipTriangleToBox(pair, decision, contacts, observer);
        } else {
            clipBoxToTriangle(pair, decision, contacts, observer);
        }
        break;
    case AxisFamily::Box: clipTriangleToFace(pair, decision, contacts, observer); break;
    case AxisFamily::Edge: joinClosestEdgePoints(pair, decision, contacts, observer); break;
    }
}

template <class Observer>
PairResult testPair(const BoxSpace& space, const LocalPair& pair, const PairOptions& options, Observer& observer) {
    // Project both shapes on each axis, compare their shadows, and choose the axis that overlaps least.
    const Decision decision = AxisSearch(pair, options, observer).run();
    PairResult result;
    report(space, pair, decision, result);
    if (!result.hit() || result.axis == Axis::None) {
        return result;
    }

    // Clip one shape against the other, to find where they meet.
    ContactList& contacts = result.contacts;
    makeContacts(pair, decision, options.policy, {space, pair, decision.push.direction, contacts}, observer);

    // If that missed the deepest point, it is found another way. ODE's older methods are here to be seen failing.
    const double promisedDepth = std::min(decision.push.distance, decision.leastOverlap) - pair.contactTolerance();
    if (deepestOf(contacts) < promisedDepth && decision.reason != WinReason::Policy) [[unlikely]] {
        addWitness(space, pair, decision, contacts, observer);
    }
    if (result.depth == 0) [[unlikely]] {
        for (Contact& contact : contacts) {
            contact.onTriangle = contact.onBox;
            contact.depth = 0;
        }
    }
    thinOut(contacts, pair.mergeDistance(), options.maxContacts, observer);
    return result;
}

} // namespace hitscope::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
