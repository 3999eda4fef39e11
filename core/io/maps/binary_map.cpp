#include "core/io/maps/binary_map.h"

#include "core/base/input_error.h"
#include "core/scene/limits.h"

#include <fmt/format.h>

namespace hitscope {
namespace {

struct BinaryRecord {
    std::string_view bytes;

    [[nodiscard]] double number(std::size_t offset) const { return littleEndian<std::int16_t>(bytes, offset); }
    [[nodiscard]] std::uint16_t word(std::size_t offset) const { return littleEndian<std::uint16_t>(bytes, offset); }
    [[nodiscard]] Point2 point(std::size_t offset) const { return {number(offset), number(offset + 2)}; }
    [[nodiscard]] std::int64_t side(std::size_t offset) const {
        return word(offset) == 0xFFFF ? RawLinedef::none : word(offset);
    }
};

template <class Read>
auto readRecords(const std::map<std::string, std::string_view>& lumps, const std::string& name, std::size_t size,
                 const Read& read) {
    if (!lumps.contains(name)) {
        throw InputError(fmt::format("the {} lump is missing", name));
    }
    const std::string_view bytes = lumps.at(name);
    if (bytes.size() % size != 0) {
        throw InputError(fmt::format("the {} lump has {} bytes, which is no whole number of {}-byte records", name,
                                     bytes.size(), size));
    }
    if (bytes.size() / size > limits::mapRecords) {
        throw InputError(fmt::format("the {} lump has more than the limit of {} records", name, limits::mapRecords));
    }
    std::vector<decltype(read(BinaryRecord{}))> records;
    records.reserve(bytes.size() / size);
    for (std::size_t offset = 0; offset < bytes.size(); offset += size) {
        records.push_back(read(BinaryRecord{bytes.substr(offset, size)}));
    }
    return records;
}

constexpr bool flagged(unsigned flags, unsigned mask) {
    return (flags & mask) != 0;
}

RawLinedef doomLinedef(BinaryRecord record) {
    // Old editors left the high bits set. Boom reserved 0x0800 to say so.
    const unsigned flags = flagged(record.word(4), 0x0800) ? record.word(4) & 0x01FFU : record.word(4);
    const Blocking blocks{flagged(flags, 0x1), flagged(flags, 0x2), flagged(flags, 0x1000), flagged(flags, 0x2000)};
    return {record.word(0), record.word(2),      record.side(10), record.side(12),
            blocks,         flagged(flags, 0x4), record.word(6)};
}

RawLinedef hexenLinedef(BinaryRecord record) {
    const unsigned flags = record.word(4);
    const Blocking blocks{flagged(flags, 0x8001), flagged(flags, 0x2), false, flagged(flags, 0x4000)};
    return {record.word(0), record.word(2),      record.side(12),      record.side(14),
            blocks,         flagged(flags, 0x4), record.word(6) & 0xFF};
}

Appearance appearanceOf(unsigned flags, bool single, bool cooperative, bool deathmatch) {
    const auto bitsIf = [](bool wanted, unsigned bits) { return wanted ? bits : 0U; };
    return {static_cast<std::uint8_t>(bitsIf(flagged(flags, 0x1), 0b00011) | bitsIf(flagged(flags, 0x2), 0b00100) |
                                      bitsIf(flagged(flags, 0x4), 0b11000)),
            static_cast<std::uint8_t>(bitsIf(single, Appearance::Single) |
                                      bitsIf(cooperative, Appearance::Cooperative) |
                                      bitsIf(deathmatch, Appearance::Deathmatch))};
}

Thing doomThing(BinaryRecord record) {
    const unsigned flags = flagged(record.word(8), 0x0100) ? record.word(8) & 0x1FU : record.word(8);
    return {record.point(0), record.word(6),
            appearanceOf(flags, !flagged(flags, 0x10), !flagged(flags, 0x40), !flagged(flags, 0x20))};
}

Thing hexenThing(BinaryRecord record) {
    const unsigned flags = record.word(12);
    return {record.point(2), record.word(10),
            appearanceOf(flags, flagged(flags, 0x100), flagged(flags, 0x200), flagged(flags, 0x400))};
}

// ZDoom's maps for Doom use Hexen's format too. Only a thing that is Hexen's own tells the games apart.
bool isHexensOwn(const Thing& thing) {
    const int type = thing.type;
    return (type >= 100 && type <= 124 && type != 118) || (type >= 8000 && type <= 8104) ||
           (type >= 10000 && type <= 10120) || type == 3000;
}

} // namespace

RawMap readBinaryMap(const std::map<std::string, std::string_view>& lumps) {
    const bool hexen = lumps.contains("BEHAVIOR");
    RawMap raw;
    raw.hexenSpecials = hexen;
    raw.map.format = hexen ? MapFormat::Hexen : MapFormat::Doom;
    raw.linedefs = readRecords(lumps, "LINEDEFS", hexen ? 16 : 14, hexen ? hexenLinedef : doomLinedef);
    raw.sideSectors =
        readRecords(lumps, "SIDEDEFS", 30, [](BinaryRecord record) { return std::int64_t{record.word(28)}; });
    raw.map.vertices = readRecords(lumps, "VERTEXES", 4, [](BinaryRecord record) { return record.point(0); });
    raw.map.sectors = readRecords(lumps, "SECTORS", 26,
                                  [](BinaryRecord record) { return Sector{record.number(0), record.number(2)}; });
    if (lumps.contains("THINGS")) {
        // Spare bytes after the things do no harm to the geometry, so the map still opens.
        const std::size_t size = hexen ? 20 : 10;
        const std::string_view bytes = lumps.at("THINGS");
        if (bytes.size() % size != 0) {
            raw.map.problems.push_back(
                {ProblemKind::BadReference,
                 fmt::format("The last {} bytes of THINGS are no whole thing, and are left out", bytes.size() % size)});
        }
        raw.map.things = readRecords({{"THINGS", bytes.substr(0, bytes.size() / size * size)}}, "THINGS", size,
                                     hexen ? hexenThing : doomThing);
    }
    raw.map.doomThings = !hexen || std::ranges::none_of(raw.map.things, isHexensOwn);
    return raw;
}

} // namespace hitscope
