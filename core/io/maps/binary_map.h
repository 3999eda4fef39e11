#pragma once

#include "core/io/maps/raw_map.h"

#include <map>
#include <string_view>

namespace hitscope {

// Reads the Doom or the Hexen format from a map's lumps, keyed by upper-case name.
RawMap readBinaryMap(const std::map<std::string, std::string_view>& lumps);

// The little-endian integer at `offset`, which must be in range.
template <class Integer>
Integer littleEndian(std::string_view bytes, std::size_t offset) {
    std::uint32_t value = 0;
    for (std::size_t i = 0; i < sizeof(Integer); ++i) {
        value |= std::uint32_t{static_cast<unsigned char>(bytes[offset + i])} << 8 * i;
    }
    return static_cast<Integer>(value);
}

} // namespace hitscope
