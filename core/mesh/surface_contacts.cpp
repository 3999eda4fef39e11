#include "core/mesh/surface_contacts.h"

#include "core/collision/collide.h"
#include "core/collision/tolerances.h"
#include "core/mesh/least_move.h"

namespace hitscope {
namespace {

// A normal that is wrong by under about a degree snags nothing.
constexpr double harmlessCosine = 0.9998;

bool isCorrected(const Neighbor& met, const ChosenNormal& chosen) {
    constexpr double rounding = 1e-12; // Two ways of computing one normal differ by less.
    return (chosen.normal - met.alone.normal).norm() > rounding;
}

class ContactMaker {
public:
    ContactMaker(const MeshQuery& query, const FreedBox& freed, double thickening, ContactMerger& merger,
                 MeshTrace* trace)
        : query_(query), freed_(freed), weld_(weldDistance(query.box)), thickening_(thickening),
          chooser_(freed, query.options, weld_), merger_(merger), trace_(trace) {}

    void addContactsOf(const Neighbor& met) {
        const ChosenNormal chosen = chooser_.choose(met);
        // Under options, a triangle that keeps its normal gives just what stepping into it shows.
        const bool alone = !query_.handleSeams || (hasOptions_ && !isCorrected(met, chosen));
        const ContactOrigin origin = alone ? ContactOrigin{met.alone.normal, met.id(), met.alone.axis,
                                                           chosen.normal.dot(met.alone.normal) < harmlessCosine}
                                           : ContactOrigin{chosen.normal, met.id(), chosen.axis};
        const BoxContacts contacts = alone ? contactsAlone(met) : contactsFor(met, chosen.normal);
        merger_.add(origin, contacts);
        if (trace_ != nullptr) {
            record(met, chosen, origin, contacts);
        }
    }

    // The pair test's own.
    [[nodiscard]] BoxContacts contactsAlone(const Neighbor& met) const {
        PairOptions uncapped = query_.options;
        uncapped.maxContacts = 0; // The cap comes after merging.
        BoxContacts contacts;
        for (const PairResult result = collide({query_.box, met.triangle(), uncapped});
             const Contact& contact : result.contacts) {
            contacts.add({query_.box.toLocal(contact.onBox), contact.depth, contact.features});
        }
        return contacts;
    }

    // The contacts free the box if all that the freed box rests on has a contact at its full depth. One can be merged
    // away, or fall short where the box pokes through a crease, past the end of that triangle. Then it is taken from
    // where the freed box touches.
    void completeSupports(const Surface& surface, Neighborhood& around) {
        const WayOut& way = freed_.way;
        if (way.move.isZero(0) ||
            (way.supports.size() == 1 && holds(way.supports[0].normal, surface.triangle(way.supports[0].triangle)))) {
            return;
        }
        constexpr std::size_t mostSupports = 8;
        FixedList<MoveLimit, mostSupports> held;
        for (const Neighbor& neighbor : around.neighbors()) {
            if (!neighbor.alone.hit() || held.full()) {
                continue;
            }
            const Triangle& triangle = neighbor.triangle();
            const ChosenNormal chosen = chooser_.choose(neighbor);
            const auto isKnown = [&](const MoveLimit& limit) { return isSameNormal(limit.normal, chosen.normal); };
            const bool restsOnIt = overlapAlong(freed_.box, triangle, chosen.normal) > -slackFor(triangle);
            if (restsOnIt && std::ranges::none_of(held, isKnown) &&
                (holds(chosen.normal, triangle) || addTouch({chosen.normal, neighbor.id(), chosen.axis}, triangle))) {
                held.add({chosen.normal, chosen.normal.dot(way.move), slackFor(triangle)});
            }
        }
        // The way out can also be bent by a triangle that the box does not touch yet, and that has no contact to give.
        // One contact along the way out itself speaks for it.
        if (const auto left = around.worstObstruction(leastMove(held).value_or(Vec3::Zero()), {});
            held.empty() || (left && left->overlap > weld_)) {
            addTouchAlongWayOut(surface);
        }
    }

private:
    [[nodiscard]] BoxContacts contactsFor(const Neighbor& met, const Vec3& normal) const {
        BoxContacts contacts = contactsAlong(query_.box, met.triangle(), normal);
        if (freed_.isStandIn()) {
            return contacts;
        }
        // The rules allow for cracks and for slight bends, so they can overstate a depth. None may exceed the way out.
        const double deepest = std::max(0.0, normal.dot(freed_.way.move));
        contacts.removeIf([&](const BoxContact& contact) { return contact.depth > deepest + weld_; });
        for (BoxContact& contact : contacts) {
            contact.depth = std::min(contact.depth, deepest);
        }
        return contacts;
    }

    // What the freed box's place can be off by.
    [[nodiscard]] double slackFor(const Triangle& triangle) const {
        return 16 * roundingOf(query_.box, triangle) + thickening_;
    }

    [[nodiscard]] bool holds(const Vec3& normal, const Triangle& triangle) const {
        return merger_.keeps(normal, normal.dot(freed_.way.move) - slackFor(triangle));
    }

    // Adds a contact where the freed box touches the triangle, if it does.
    bool addTouch(const ContactOrigin& origin, const Triangle& triangle) {
        const double depth = origin.normal.dot(freed_.way.move);
        const ContactList touching = sharedPoints(freed_.box, triangle, slackFor(triangle));
        if (depth <= 0 || touching.empty()) {
            return false;
        }
        const BoxContact contact{freed_.box.toLocal(touching[0].onBox), depth, touching[0].features};
        merger_.addApart(origin, contact);
        if (trace_ != nullptr) {
            trace_->emplace_back(SupportStep{inWorld(query_.box, contact, origin)});
        }
        return true;
    }

    void addTouchAlongWayOut(const Surface& surface) {
        std::vector<Candidate> near;
        surface.query(grown(freed_.box.bounds(), weld_), near);
        const Axis axis = freed_.way.supports.empty() ? Axis::None : freed_.way.supports[0].axis;
        for (const Candidate& candidate : near) {
            if (addTouch({freed_.way.move.normalized(), candidate.id, axis}, candidate.triangle)) {
                return;
            }
        }
    }

    void record(const Neighbor& met, const ChosenNormal& chosen, const ContactOrigin& origin, const BoxContacts& made) {
        SeamOutcome outcome = SeamOutcome::Kept;
        if (made.empty()) {
            outcome = SeamOutcome::Dropped;
        } else if (origin.ghost) {
            outcome = SeamOutcome::Ghost;
        } else if (query_.handleSeams && isCorrected(met, chosen)) {
            outcome = SeamOutcome::Corrected;
        }
        SeamStep step{.triangle = met.id(),
                      .rule = chosen.rule,
                      .outcome = outcome,
                      .neighbor = chosen.source != met.id() ? std::optional(chosen.source) : std::nullopt,
                      .normalBefore = met.alone.normal,
                      .normal = chosen.normal,
                      .point = met.triangle().centroid(),
                      .depth = 0,
                      .byStandIn = freed_.isStandIn()};
        if (!made.empty()) {
            const BoxContact deepest = std::ranges::max(made, {}, &BoxContact::depth);
            step.point = inWorld(query_.box, deepest, origin).onTriangle;
            step.depth = deepest.depth;
        }
        trace_->emplace_back(step);
    }

    const MeshQuery& query_;
    const FreedBox& freed_;
    double weld_;
    double thickening_; // The way out may be longer by this than the box needs.
    bool hasOptions_ = query_.options != PairOptions{};
    NormalChooser chooser_;
    ContactMerger& merger_;
    MeshTrace* trace_;
};

} // namespace

void makeSurfaceContacts(const Surface& surface, const MeshQuery& query, Neighborhood& around, const FreedBox& freed,
                         ContactMerger& merger, MeshTrace* trace) {
    ContactMaker maker(query, freed, around.thickening(), merger, trace);
    for (const Neighbor& neighbor : around.neighbors()) {
        if (neighbor.alone.hit()) {
            maker.addContactsOf(neighbor);
        }
    }
    if (query.handleSeams && !freed.isStandIn() && !query.options.imposesAnAxis()) {
        maker.completeSupports(surface, around);
    }
    // Whatever the rules make of it, a box that meets the surface is held by something.
    if (merger.empty()) {
        const Neighbor deepest =
            std::ranges::max(around.neighbors(), {}, [](const Neighbor& any) { return any.alone.depth; });
        merger.add({deepest.alone.normal, deepest.id(), deepest.alone.axis}, maker.contactsAlone(deepest));
    }
}

} // namespace hitscope
