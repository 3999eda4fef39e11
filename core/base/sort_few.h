#pragma once

#include <algorithm>
#include <array>
#include <span>

namespace hitscope {

// For items of which no two are equal. A few are placed by counting those that come before each, which has no branch
// to mispredict, and is several times as quick as std::sort.
template <class T, class Less>
void sortFew(std::span<T> items, const Less& less) {
    std::array<T, 24> few;
    if (items.size() > few.size()) {
        std::ranges::sort(items, less);
        return;
    }
    const std::span unsorted = std::span(few).first(items.size());
    std::ranges::copy(items, few.begin());
    for (const T& item : unsorted) {
        unsigned before = 0;
        for (const T& other : unsorted) {
            before += static_cast<unsigned>(less(other, item));
        }
        items[before] = item;
    }
}

} // namespace hitscope
