#include "core/mesh/surface_contacts.h"

#include "core/collision/collide.h"
#include "core/collision/tolerances.h"
#include "core/mesh/least_move.h"
#include "core/mesh/merging.h"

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
    ContactMaker(const MeshQuery& query, const FreedBox& freed, double thickening, std::vector<MeshContact>& contacts,
                 MeshTrace* trace)
        : query_(query), freed_(freed), weld_(weldDistance(query.box)), thickening_(thickening),
          chooser_(freed, query.options, weld_), contacts_(contacts), trace_(trace) {}

    void addContactsOf(const Neighbor& met) {
        const ChosenNormal chosen = chooser_.choose(met);
        const std::size_t first = contacts_.size();
        // Under options, a triangle that keeps its normal gives just what stepping into it shows.
        if (!query_.handleSeams || (hasOptions_ && !isCorrected(met, chosen))) {
            addAlone(met, chosen.normal.dot(met.alone.normal) < harmlessCosine);
        } else {
            addAlong(met, chosen);
        }
        if (trace_ != nullptr) {
            record(met, chosen, std::span(contacts_).subspan(first));
        }
    }

    // The pair test's own contacts.
    void addAlone(const Neighbor& met, bool ghost) {
        PairOptions uncapped = query_.options;
        uncapped.maxContacts = 0; // The cap comes after merging.
        const PairResult result = collide({query_.box, met.triangle(), uncapped});
        for (const Contact& contact : result.contacts) {
            contacts_.push_back({contact, result.normal, met.id(), result.axis, ghost});
        }
    }

    // The contacts free the box if all that the freed box rests on has a contact at its full depth. One falls short
    // where the box pokes through a crease, past the end of that triangle. Then it is taken from where the freed box
    // touches.
    SupportNormals completeSupports(const Surface& surface, Neighborhood& around) {
        const WayOut& way = freed_.way;
        SupportNormals normals;
        if (way.move.isZero(0)) {
            return normals;
        }
        if (way.supports.size() == 1 && holds(way.supports[0].normal, surface.triangle(way.supports[0].triangle))) {
            normals.add(way.supports[0].normal);
            return normals;
        }
        FixedList<MoveLimit, SupportNormals::capacity> held;
        for (const Neighbor& neighbor : around.neighbors()) {
            if (!neighbor.alone.hit() || normals.size() + 1 == SupportNormals::capacity) {
                continue;
            }
            const ChosenNormal chosen = chooser_.choose(neighbor);
            const auto isKnown = [&](const Vec3& normal) { return isSameNormal(normal, chosen.normal); };
            const double rounding = roundingOf(query_.box, neighbor.triangle());
            if (std::ranges::none_of(normals, isKnown) &&
                overlapAlong(freed_.box, neighbor.triangle(), chosen.normal) > -16 * rounding - thickening_ &&
                (holds(chosen.normal, neighbor.triangle()) ||
                 addTouch(neighbor.id(), neighbor.triangle(), chosen.normal, chosen.axis))) {
                normals.add(chosen.normal);
                held.add({chosen.normal, chosen.normal.dot(way.move), rounding});
            }
        }
        // The way out can also be bent by a triangle that the box does not touch yet, and that has no contact to give.
        // One contact along the way out itself speaks for it.
        if (const auto left = around.worstObstruction(leastMove(held).value_or(Vec3::Zero()), {});
            held.empty() || (left && left->overlap > weld_)) {
            normals.add(way.move.normalized());
            addTouchAlongWayOut(surface);
        }
        return normals;
    }

private:
    void addAlong(const Neighbor& met, const ChosenNormal& chosen) {
        // The rules allow for cracks and for slight bends, so they can overstate a depth. None may exceed the way out.
        const double deepest = !freed_.isStandIn() ? std::max(0.0, chosen.normal.dot(freed_.way.move))
                                                   : std::numeric_limits<double>::infinity();
        for (const Contact& made : contactsAlong(query_.box, met.triangle(), chosen.normal)) {
            if (made.depth > deepest + weld_) {
                continue;
            }
            Contact& contact = contacts_.emplace_back(MeshContact{made, chosen.normal, met.id(), chosen.axis, false});
            if (contact.depth > deepest) {
                contact.depth = deepest;
                contact.onTriangle = contact.onBox + deepest * chosen.normal;
            }
        }
    }

    [[nodiscard]] bool holds(const Vec3& normal, const Triangle& triangle) const {
        const double depth = normal.dot(freed_.way.move) - 16 * roundingOf(query_.box, triangle) - thickening_;
        return std::ranges::any_of(contacts_, [&](const MeshContact& contact) {
            return contact.depth >= depth && isSameNormal(contact.normal, normal);
        });
    }

    // Adds a contact where the freed box touches the triangle, if it does.
    bool addTouch(TriangleId id, const Triangle& triangle, const Vec3& normal, Axis axis) {
        const double depth = normal.dot(freed_.way.move);
        const ContactList touching =
            sharedPoints(freed_.box, triangle, 4 * roundingOf(query_.box, triangle) + thickening_);
        if (depth <= 0 || touching.empty()) {
            return false;
        }
        const Vec3 onBox = touching[0].onBox - freed_.way.move;
        contacts_.push_back({{onBox, onBox + depth * normal, depth, touching[0].features}, normal, id, axis, false});
        if (trace_ != nullptr) {
            trace_->emplace_back(SupportStep{contacts_.back()});
        }
        return true;
    }

    void addTouchAlongWayOut(const Surface& surface) {
        std::vector<Candidate> near;
        surface.query(grown(freed_.box.bounds(), weld_), near);
        const Axis axis = freed_.way.supports.empty() ? Axis::None : freed_.way.supports[0].axis;
        for (const Candidate& candidate : near) {
            if (addTouch(candidate.id, candidate.triangle, freed_.way.move.normalized(), axis)) {
                return;
            }
        }
    }

    void record(const Neighbor& met, const ChosenNormal& chosen, std::span<const MeshContact> made) {
        SeamOutcome outcome = SeamOutcome::Kept;
        if (made.empty()) {
            outcome = SeamOutcome::Dropped;
        } else if (made[0].ghost) {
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
        if (const auto deepest = std::ranges::max_element(made, {}, &Contact::depth); deepest != made.end()) {
            step.point = deepest->onTriangle;
            step.depth = deepest->depth;
        }
        trace_->emplace_back(step);
    }

    const MeshQuery& query_;
    const FreedBox& freed_;
    double weld_;
    double thickening_; // The way out may be longer by this than the box needs.
    bool hasOptions_ = query_.options != PairOptions{};
    NormalChooser chooser_;
    std::vector<MeshContact>& contacts_;
    MeshTrace* trace_;
};

} // namespace

SupportNormals makeSurfaceContacts(const Surface& surface, const MeshQuery& query, Neighborhood& around,
                                   const FreedBox& freed, std::vector<MeshContact>& contacts, MeshTrace* trace) {
    ContactMaker maker(query, freed, around.thickening(), contacts, trace);
    for (const Neighbor& neighbor : around.neighbors()) {
        if (neighbor.alone.hit()) {
            maker.addContactsOf(neighbor);
        }
    }
    const bool followsWayOut = query.handleSeams && !freed.isStandIn() && !query.options.imposesAnAxis();
    const SupportNormals supports = followsWayOut ? maker.completeSupports(surface, around) : SupportNormals();
    // Whatever the rules make of it, a box that meets the surface is held by something.
    if (contacts.empty()) {
        maker.addAlone(std::ranges::max(around.neighbors(), {}, [](const Neighbor& any) { return any.alone.depth; }),
                       false);
    }
    return supports;
}

} // namespace hitscope
