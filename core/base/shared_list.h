#pragma once

#include <memory>
#include <vector>

namespace hitscope {

// A list whose copies share their elements, so that copying it, and comparing it with a copy, costs nothing.
template <class Element>
class SharedList {
public:
    SharedList(std::vector<Element> elements = {})
        : elements_(std::make_shared<const std::vector<Element>>(std::move(elements))) {}
    // No move, which would leave it without a list.
    SharedList(const SharedList&) = default;
    SharedList& operator=(const SharedList&) = default;

    [[nodiscard]] std::size_t size() const { return elements_->size(); }
    [[nodiscard]] bool empty() const { return elements_->empty(); }
    [[nodiscard]] const Element& operator[](std::size_t index) const { return (*elements_)[index]; }
    [[nodiscard]] const Element& back() const { return elements_->back(); }
    [[nodiscard]] auto begin() const { return elements_->begin(); }
    [[nodiscard]] auto end() const { return elements_->end(); }

    // Calls change(vector) on a copy of the elements, which then become this list's own.
    template <class Change>
    void edit(const Change& change) {
        std::vector<Element> copy = *elements_;
        change(copy);
        *this = std::move(copy);
    }

    bool operator==(const SharedList& other) const {
        return elements_ == other.elements_ || *elements_ == *other.elements_;
    }

private:
    std::shared_ptr<const std::vector<Element>> elements_;
};

} // namespace hitscope
