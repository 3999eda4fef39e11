#pragma once

#include "core/collision/pair_trace.h"

#include <algorithm>
#include <limits>
#include <span>

namespace hitscope {

// Of the contacts whose fate is Kept, keeps the deepest, then again and again the one furthest from all that are kept.
template <class ContactType>
void markOverCap(std::span<const ContactType> contacts, std::span<ContactFate> fates, int cap) {
    if (cap <= 0 || std::ranges::count(fates, ContactFate::Kept) <= cap) {
        return;
    }
    std::ranges::replace(fates, ContactFate::Kept, ContactFate::OverCap);
    std::vector<double> clearance(contacts.size(), std::numeric_limits<double>::infinity());
    for (int kept = 0; kept < cap; ++kept) {
        std::size_t best = 0;
        double bestScore = -1;
        for (std::size_t i = 0; i < contacts.size(); ++i) {
            const double score = kept == 0 ? contacts[i].depth : clearance[i];
            if (fates[i] == ContactFate::OverCap && score > bestScore) {
                best = i;
                bestScore = score;
            }
        }
        fates[best] = ContactFate::Kept;
        for (std::size_t i = 0; i < contacts.size(); ++i) {
            clearance[i] = std::min(clearance[i], (contacts[i].onBox - contacts[best].onBox).squaredNorm());
        }
    }
}

} // namespace hitscope
