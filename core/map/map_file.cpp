#include "core/map/map_file.h"

#include "core/base/ascii.h"
#include "core/base/input_error.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hitscope {

std::shared_ptr<const Map> MapFile::find(std::string_view name) const {
    const Entry* found =
        name.empty() ? &*std::ranges::min_element(entries, {}, [](const Entry& entry) { return !entry.map; }) : nullptr;
    for (const auto label : {&Entry::marker, &Entry::name}) {
        for (const Entry& entry : entries) {
            if (!name.empty() && equalIgnoringCase(entry.*label, name)) {
                found = &entry;
            }
        }
    }
    if (found == nullptr) {
        std::vector<std::string_view> names;
        names.reserve(entries.size());
        for (const Entry& entry : entries) {
            names.emplace_back(entry.name);
        }
        throw InputError(fmt::format("{}: there is no map {} (it has {})", path, name, fmt::join(names, ", ")));
    }
    if (!found->map) {
        throw InputError(fmt::format("{}: {}", path, found->error));
    }
    return found->map;
}

} // namespace hitscope
