#pragma once

#include "core/collision/pair_trace.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <span>

namespace hitscope {

// Of the contacts that `members` indexes and whose fate is Kept, keeps the deepest, then again and again the one
// furthest from all that are kept.
template <class Contacts>
void markOverCap(const Contacts& contacts, std::span<const std::size_t> members, std::span<ContactFate> fates,
                 int cap) {
    const auto isKept = [&](std::size_t i) { return fates[i] == ContactFate::Kept; };
    if (cap <= 0 || std::ranges::count_if(members, isKept) <= cap) {
        return;
    }
    struct Rival {
        std::size_t index;
        double clearance;
    };
    std::vector<Rival> rivals;
    for (const std::size_t i : members) {
        if (isKept(i)) {
            fates[i] = ContactFate::OverCap;
            rivals.push_back({i, std::numeric_limits<double>::infinity()});
        }
    }
    for (int kept = 0; kept < cap; ++kept) {
        const auto best = std::ranges::max_element(
            rivals, {}, [&](const Rival& rival) { return kept == 0 ? contacts[rival.index].depth : rival.clearance; });
        const Vec3& place = contacts[best->index].onBox;
        fates[best->index] = ContactFate::Kept;
        rivals.erase(best);
        for (Rival& rival : rivals) {
            rival.clearance = std::min(rival.clearance, (contacts[rival.index].onBox - place).squaredNorm());
        }
    }
}

template <class Contacts>
void markOverCap(const Contacts& contacts, std::span<ContactFate> fates, int cap) {
    if (cap > 0) {
        std::vector<std::size_t> all(contacts.size());
        std::iota(all.begin(), all.end(), 0);
        markOverCap(contacts, all, fates, cap);
    }
}

} // namespace hitscope
