#pragma once

#include "core/map/map_file.h"

namespace hitscope {

// Every map in a WAD's bytes, in order. Throws InputError if the WAD itself is damaged.
std::vector<MapFile::Entry> readWadMaps(std::string_view bytes);

} // namespace hitscope
