#include "core/io/maps/wad.h"

#include "core/base/ascii.h"
#include "core/base/input_error.h"
#include "core/io/maps/binary_map.h"
#include "core/io/maps/udmf.h"
#include "core/scene/limits.h"

#include <fmt/format.h>

#include <array>
#include <span>

namespace hitscope {
namespace {

struct Lump {
    std::string name; // Upper case.
    std::size_t offset;
    std::size_t size;
};

// One map's marker and lumps.
struct MapLumps {
    std::string marker;
    std::map<std::string, const Lump*> lumps;
};

std::string lumpName(std::string_view field) {
    std::string name = upperCase(field.substr(0, field.find('\0')));
    std::ranges::replace_if(name, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
    return name;
}

std::vector<Lump> readDirectory(std::string_view bytes) {
    constexpr std::size_t headerSize = 12;
    constexpr std::size_t entrySize = 16;
    if (!bytes.starts_with("IWAD") && !bytes.starts_with("PWAD")) {
        throw InputError("this is not a WAD: it does not start with IWAD or PWAD");
    }
    if (bytes.size() < headerSize) {
        throw InputError(fmt::format("the WAD's header is cut off after {} bytes", bytes.size()));
    }
    const std::size_t count = littleEndian<std::uint32_t>(bytes, 4);
    const std::size_t start = littleEndian<std::uint32_t>(bytes, 8);
    if (start + count * entrySize > bytes.size()) {
        throw InputError(fmt::format("the directory of {} lumps at byte {} runs past the end of the file ({} bytes)",
                                     count, start, bytes.size()));
    }
    if (count > limits::mapRecords) {
        throw InputError(fmt::format("the directory has more than the limit of {} lumps", limits::mapRecords));
    }
    std::vector<Lump> lumps;
    lumps.reserve(count);
    for (std::size_t entry = start; lumps.size() < count; entry += entrySize) {
        lumps.push_back({lumpName(bytes.substr(entry + 8, 8)), littleEndian<std::uint32_t>(bytes, entry),
                         littleEndian<std::uint32_t>(bytes, entry + 4)});
    }
    return lumps;
}

bool isAmong(std::string_view name, std::initializer_list<std::string_view> names) {
    return std::ranges::count(names, name) > 0;
}
bool startsAMap(std::string_view name) {
    return isAmong(name, {"THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SECTORS", "TEXTMAP"});
}

bool isUsualMarker(std::string name) {
    std::ranges::replace_if(name, [](char letter) { return letter >= '0' && letter <= '9'; }, '#');
    return isAmong(name, {"MAP##", "E#M#", "E#M##"});
}

// The marker is normally just before the first lump, but a foreign lump may have slipped in between.
std::string markerAmong(std::span<const Lump> before) {
    constexpr std::size_t lookBack = 3;
    before = before.last(std::min(lookBack, before.size()));
    if (before.empty()) {
        return "UNNAMED";
    }
    auto found =
        std::find_if(before.rbegin(), before.rend(), [](const Lump& lump) { return isUsualMarker(lump.name); });
    if (before.back().size == 0 && (found == before.rend() || found->size != 0)) {
        found = before.rbegin();
    }
    if (found == before.rend()) {
        found = std::find_if(before.rbegin(), before.rend(), [](const Lump& lump) {
            return lump.size == 0 && !lump.name.starts_with("GL_") &&
                   !isAmong(lump.name, {"SEGS", "SSECTORS", "NODES", "REJECT", "BLOCKMAP", "ENDMAP"});
        });
    }
    return found == before.rend() ? before.back().name : found->name;
}

std::vector<MapLumps> groupByMap(const std::vector<Lump>& lumps) {
    std::vector<MapLumps> maps;
    bool open = false;
    std::size_t firstFree = 0;
    for (std::size_t i = 0; i < lumps.size(); ++i) {
        const std::string& name = lumps[i].name;
        if (name == "ENDMAP" || isUsualMarker(name)) {
            open = false;
        }
        if (startsAMap(name) && (!open || name == "TEXTMAP" || maps.back().lumps.contains(name))) {
            maps.push_back({markerAmong(std::span(lumps).subspan(firstFree, i - firstFree)), {}});
            open = true;
        }
        if (open && (startsAMap(name) || name == "BEHAVIOR")) {
            maps.back().lumps.emplace(name, &lumps[i]);
            firstFree = i + 1;
        }
    }
    return maps;
}

Map readOneMap(std::string_view bytes, const MapLumps& found) {
    std::map<std::string, std::string_view> contents;
    for (const auto& [name, lump] : found.lumps) {
        if (lump->size > 0 && lump->offset + lump->size > bytes.size()) {
            throw InputError(fmt::format("the {} lump ({} bytes at byte {}) runs past the end of the file ({} bytes)",
                                         name, lump->size, lump->offset, bytes.size()));
        }
        contents[name] = lump->size > 0 ? bytes.substr(lump->offset, lump->size) : std::string_view();
    }
    RawMap raw = contents.contains("TEXTMAP") ? readUdmf(contents["TEXTMAP"]) : readBinaryMap(contents);
    raw.map.name = found.marker;
    return resolveReferences(std::move(raw));
}

} // namespace

std::vector<MapFile::Entry> readWadMaps(std::string_view bytes) {
    const std::vector<Lump> lumps = readDirectory(bytes);
    const std::vector<MapLumps> maps = groupByMap(lumps);
    // Lumps may share bytes, so a small file can describe a huge number of records.
    std::size_t mapBytes = 0;
    for (const MapLumps& found : maps) {
        for (const auto& [name, lump] : found.lumps) {
            mapBytes += lump->size <= bytes.size() ? lump->size : 0;
        }
    }
    if (mapBytes > limits::mapBytes) {
        throw InputError(
            fmt::format("its maps hold more than the limit of {} MiB", limits::mapBytes / limits::mebibyte));
    }

    std::vector<MapFile::Entry> entries;
    for (const MapLumps& found : maps) {
        MapFile::Entry& entry = entries.emplace_back(MapFile::Entry{found.marker, found.marker, nullptr, {}});
        try {
            entry.map = std::make_shared<const Map>(readOneMap(bytes, found));
        } catch (const InputError& error) {
            entry.error = fmt::format("{}: {}", found.marker, error.what());
        }
    }
    return entries;
}

} // namespace hitscope
