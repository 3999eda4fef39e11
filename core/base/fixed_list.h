#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>

namespace hitscope {

// A list that never allocates, for the few points that clipping can make.
template <class T, std::size_t Capacity>
class FixedList {
public:
    static constexpr std::size_t capacity = Capacity;

    // Written out, or FixedList() would zero every item.
    FixedList() {} // NOLINT(modernize-use-equals-default)
    // Only the items that are there are copied.
    FixedList(const FixedList& other) { *this = other; }
    FixedList& operator=(const FixedList& other) { // NOLINT(bugprone-unhandled-self-assignment): it does no harm
        size_ = other.size_;
        for (std::size_t i = 0; i < size_; ++i) {
            items_[i] = other.items_[i];
        }
        return *this;
    }

    void add(const T& item) { grow() = item; }
    // With no branch, for a condition that cannot be foreseen. There must be room either way.
    void addIf(bool wanted, const T& item) {
        assert(!full());
        items_[size_] = item;
        size_ += static_cast<std::size_t>(wanted);
    }
    // The new item is not set.
    T& grow() {
        assert(!full());
        return items_[size_++];
    }
    template <class Unwanted>
    void removeIf(const Unwanted& unwanted) {
        size_ = std::remove_if(begin(), end(), unwanted) - begin();
    }
    void clear() { size_ = 0; }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] bool full() const { return size_ == Capacity; }

    T& operator[](std::size_t index) { return items_[index]; }
    const T& operator[](std::size_t index) const { return items_[index]; }
    T* begin() { return items_.data(); }
    T* end() { return items_.data() + size_; }
    [[nodiscard]] const T* begin() const { return items_.data(); }
    [[nodiscard]] const T* end() const { return items_.data() + size_; }

private:
    std::array<T, Capacity> items_;
    std::size_t size_ = 0;
};

} // namespace hitscope
