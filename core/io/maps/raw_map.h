#pragma once

#include "core/map/map.h"

namespace hitscope {

struct RawLinedef {
    static constexpr std::int64_t none = -1;

    std::int64_t from = none;
    std::int64_t to = none;
    std::int64_t frontSide = none;
    std::int64_t backSide = none;
    Blocking blocks;
    bool flaggedTwoSided = false;
    std::int64_t special = 0;
};

// A map as any format gives it, before its references are checked.
struct RawMap {
    Map map; // All but the linedefs.
    std::vector<RawLinedef> linedefs;
    std::vector<std::int64_t> sideSectors;
    bool hexenSpecials = false;
    bool slopedByFields = false;
};

// Follows the references, leaving out and reporting each linedef with a bad one.
Map resolveReferences(RawMap raw);

} // namespace hitscope
