#pragma once

#include "core/map/map.h"

#include <memory>
#include <string_view>

namespace hitscope {

// The maps of one WAD, zip or PK3. One damaged map does not keep the others from opening.
struct MapFile {
    struct Entry {
        std::string name;
        std::string marker;             // Differs from the name in a PK3, where the file under maps/ names the map.
        std::shared_ptr<const Map> map; // Null if it could not be read.
        std::string error;
    };

    std::string path;
    std::vector<Entry> entries; // Never empty.

    // By name in any letter case; the first that is whole if `name` is empty. Throws InputError if it is missing or
    // damaged.
    [[nodiscard]] std::shared_ptr<const Map> find(std::string_view name) const;
};

} // namespace hitscope
