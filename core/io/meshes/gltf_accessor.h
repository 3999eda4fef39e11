#pragma once

#include <tiny_gltf.h>

#include <string_view>

namespace hitscope {

[[noreturn]] void failForIndex(std::string_view what, int index);

// The element that a glTF index names. Throws InputError if there is none.
template <class Element>
const Element& named(const std::vector<Element>& elements, int index, std::string_view what) {
    if (index < 0 || index >= std::ssize(elements)) {
        failForIndex(what, index);
    }
    return elements[index];
}

// An accessor's numbers, `width` for each of its items, however they are stored. Throws InputError.
std::vector<double> readAccessor(const tinygltf::Model& model, int index, std::size_t width);

} // namespace hitscope
