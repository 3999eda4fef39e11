#pragma once

#include "core/collision/contact_reduction.h"
#include "core/collision/detail/contact_methods.h"

// The whole test. `Lanes` measures the axes and chooses among them, with the processor's vector instructions.
namespace hitscope::detail {

// An upright triangle puts several of its points over one point of the box, so either end counts.
inline double separationSquared(const LocalContact& a, const LocalContact& b) {
    return std::min((a.onBox - b.onBox).squared(), (a.onTriangle - b.onTriangle).squared());
}

[[gnu::noinline]] inline void decideFates(const LocalContacts& made, double mergeSquared, int cap,
                                          std::span<ContactFate> fates) {
    for (std::size_t i = 1; i < made.size(); ++i) {
        for (std::size_t j = 0; j < i && fates[i] == ContactFate::Kept; ++j) {
            if (fates[j] == ContactFate::Kept && separationSquared(made[i], made[j]) <= mergeSquared) {
                fates[made[i].depth > made[j].depth ? j : i] = ContactFate::Merged;
            }
        }
    }
    ContactList places;
    for (const LocalContact& contact : made) {
        places.add({contact.onBox.vector(), contact.onTriangle.vector(), contact.depth, contact.features});
    }
    markOverCap<Contact>(places, fates.first(made.size()), cap);
}

template <class Observer>
void keepContacts(const PairQuery& query, const LocalPair& pair, const LocalContacts& made, PairResult& result,
                  Observer& observer) {
    std::array<ContactFate, maxPolygonSize + 1> fates{};
    if (made.size() > 1) {
        const double mergeSquared = pair.mergeDistance() * pair.mergeDistance();
        double closest = std::numeric_limits<double>::infinity();
        for (std::size_t i = 1; i < made.size(); ++i) {
            for (std::size_t j = 0; j < i; ++j) {
                closest = std::min(closest, separationSquared(made[i], made[j]));
            }
        }
        if (closest <= mergeSquared || query.options.maxContacts > 0) {
            decideFates(made, mergeSquared, query.options.maxContacts, fates);
        }
    }
    for (std::size_t i = 0; i < made.size(); ++i) {
        observer.contact(made[i], fates[i]);
        if (fates[i] == ContactFate::Kept) {
            toWorld(query.box, made[i], result.contacts.grow());
        }
    }
}

[[gnu::noinline]] inline void pushFrontward(const LocalPair& pair, AxisTable& table) {
    for (const Axis axis : allAxes) {
        const std::size_t slot = AxisTable::slotOf(axis);
        if (AxisTable::has(table.usable, axis)) {
            table.push[slot] = project(pair, table, axis, true).overlap() * std::sqrt(table.lengthSquared[slot]);
        }
    }
}

template <class Lanes, class Observer>
PairResult testPair(const PairQuery& query, Observer& observer) {
    const PairOptions& options = query.options;
    const LocalPair pair(query.box, query.triangle);
    AxisTable table;
    Lanes::measure(pair, table);
    if (options.oneSided) [[unlikely]] {
        pushFrontward(pair, table);
    }
    const unsigned tested = AxisTable::slotsOf(options.tested()) & table.usable;
    const auto choose = [&](unsigned among) { return Lanes::choose(table, among, options.edgeBias, pair.noise); };
    observer.axes(pair, table, [&](AxisSet among) { return choose(AxisTable::slotsOf(among) & tested).axis; });

    PairResult result;
    const auto settleOn = [&](const Projection& projection) {
        result.axis = projection.axis;
        outOfBox(query.box, projection.direction).storeIn(result.normal);
        result.depth = projection.overlap();
    };
    if (const unsigned gaps = table.separating & tested; gaps != 0) {
        settleOn(project(pair, table, AxisTable::lowestOf(gaps), false));
        return result;
    }

    const LeastAxis least = choose(tested);
    result.verdict = least.leastOverlap <= pair.touch ? Verdict::Touching : Verdict::Overlapping;
    const bool fixedMethod = options.policy != ContactPolicy::Automatic;
    const Axis preferred = fixedMethod ? Axis::TriangleNormal : options.forced;
    const bool overruled = AxisTable::has(table.usable, preferred);
    if (tested == 0 && !overruled) {
        return result;
    }
    const WinReason overruling = fixedMethod ? WinReason::Policy : WinReason::Forced;
    const AxisChoiceMade choice{project(pair, table, overruled ? preferred : least.axis, options.oneSided),
                                overruled ? overruling : WinReason::LeastOverlap, least.leastOverlap};
    settleOn(choice.winner);
    if (result.depth <= pair.touch || (result.verdict == Verdict::Touching && result.depth <= 2 * pair.touch)) {
        result.depth = 0;
    }
    LocalContacts made;
    makeContacts(pair, choice, options.policy, made, observer);
    for (std::size_t i = 0; result.depth == 0 && i < made.size(); ++i) {
        made[i].onTriangle = made[i].onBox;
        made[i].depth = 0;
    }
    keepContacts(query, pair, made, result, observer);
    return result;
}

} // namespace hitscope::detail
