#pragma once

#include "core/io/maps/raw_map.h"

#include <string_view>

namespace hitscope {

// Reads a TEXTMAP lump. Throws an InputError that names the line.
RawMap readUdmf(std::string_view text);

} // namespace hitscope
