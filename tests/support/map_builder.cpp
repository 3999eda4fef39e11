#include "tests/support/map_builder.h"

#include <fmt/format.h>
#include <zip.h>

namespace hitscope::test {
namespace {

template <class... Numbers>
std::string words(Numbers... numbers) {
    std::string bytes;
    for (const auto number : {static_cast<std::int64_t>(numbers)...}) {
        bytes += {static_cast<char>(number & 0xFF), static_cast<char>(number >> 8 & 0xFF)};
    }
    return bytes;
}

std::string longWord(std::size_t number) {
    return words(number & 0xFFFFU, number >> 16U);
}
int bitIf(bool set, int bit) {
    return set ? bit : 0;
}

Lumps binaryLumps(const Map& map, bool hexen) {
    std::string things, linedefs, sidedefs, vertexes, sectors;
    const auto side = [&](SectorId sector) {
        if (sector != noSector) {
            sidedefs += std::string(28, '\0') + words(sector);
        }
        return sector == noSector ? 0xFFFF : sidedefs.size() / 30 - 1;
    };
    for (const Thing& thing : map.things) {
        const auto [skills, modes] = thing.appears;
        const int flags = bitIf((skills & 1) != 0, 1) | bitIf((skills & 4) != 0, 2) | bitIf((skills & 8) != 0, 4);
        things += hexen ? words(0, thing.position.x, thing.position.y, 0, 0, thing.type, flags | modes << 8, 0, 0, 0)
                        : words(thing.position.x, thing.position.y, 0, thing.type,
                                flags | bitIf((modes & 1) == 0, 0x10) | bitIf((modes & 2) == 0, 0x40) |
                                    bitIf((modes & 4) == 0, 0x20));
    }
    for (const Linedef& line : map.linedefs) {
        const int flags = bitIf(line.blocks.everyone, 1) | bitIf(line.blocks.monsters, 2) | bitIf(line.twoSided(), 4) |
                          bitIf(line.blocks.players, hexen ? 0x4000 : 0x2000);
        const std::size_t front = side(line.front);
        linedefs += words(line.from, line.to, flags) + std::string(hexen ? 6 : 4, '\0') + words(front, side(line.back));
    }
    for (const Point2 vertex : map.vertices) {
        vertexes += words(vertex.x, vertex.y);
    }
    for (const Sector& sector : map.sectors) {
        sectors += words(sector.floor, sector.ceiling) + std::string(22, '\0');
    }
    Lumps lumps{{map.name, ""},         {"THINGS", things},     {"LINEDEFS", linedefs},
                {"SIDEDEFS", sidedefs}, {"VERTEXES", vertexes}, {"SECTORS", sectors}};
    if (hexen) {
        lumps.emplace_back("BEHAVIOR", "ACS");
    }
    return lumps;
}

std::string textMap(const Map& map) {
    std::string text = "namespace = \"zdoom\";\n";
    int sides = 0;
    const auto side = [&](SectorId sector) {
        if (sector != noSector) {
            text += fmt::format("sidedef {{ sector = {}; }}\n", sector);
        }
        return sector == noSector ? -1 : sides++;
    };
    for (const Point2 vertex : map.vertices) {
        text += fmt::format("vertex {{ x = {}; y = {}; }}\n", vertex.x, vertex.y);
    }
    for (const Sector& sector : map.sectors) {
        text += fmt::format("sector {{ heightfloor = {}; heightceiling = {}; }}\n", sector.floor, sector.ceiling);
    }
    for (const Linedef& line : map.linedefs) {
        const int front = side(line.front);
        const int back = side(line.back);
        text += fmt::format("linedef {{ v1 = {}; v2 = {}; sidefront = {}; sideback = {}; blocking = {}; blockmonsters "
                            "= {}; blockplayers = {}; }}\n",
                            line.from, line.to, front, back, line.blocks.everyone, line.blocks.monsters,
                            line.blocks.players);
    }
    for (const Thing& thing : map.things) {
        text += fmt::format("thing {{ x = {}; y = {}; type = {};", thing.position.x, thing.position.y, thing.type);
        for (int skill = 0; skill < 5; ++skill) {
            text += fmt::format(" skill{} = {};", skill + 1, (thing.appears.skills >> skill & 1) != 0);
        }
        text += fmt::format(" single = {}; coop = {}; dm = {}; }}\n", (thing.appears.modes & 1) != 0,
                            (thing.appears.modes & 2) != 0, (thing.appears.modes & 4) != 0);
    }
    return text;
}

} // namespace

VertexId MapBuilder::vertex(Point2 position) {
    const auto [entry, added] = vertices_.emplace(position, static_cast<VertexId>(map.vertices.size()));
    if (added) {
        map.vertices.push_back(position);
    }
    return entry->second;
}

SectorId MapBuilder::sector(double floor, double ceiling) {
    map.sectors.push_back({floor, ceiling});
    return static_cast<SectorId>(map.sectors.size() - 1);
}

LinedefId MapBuilder::line(Point2 from, Point2 to, SectorId front, SectorId back) {
    const VertexId first = vertex(from);
    const VertexId second = vertex(to);
    if (const auto twin = lines_.find({second, first}); twin != lines_.end()) {
        map.linedefs[twin->second].back = front;
        return twin->second;
    }
    map.linedefs.push_back({first, second, front, back, {}});
    return lines_[{first, second}] = static_cast<LinedefId>(map.linedefs.size() - 1);
}

void MapBuilder::polygon(const std::vector<Point2>& corners, SectorId inside, SectorId outside) {
    for (std::size_t i = 0; i < corners.size(); ++i) {
        line(corners[i], corners[(i + 1) % corners.size()], inside, outside);
    }
}

SectorId MapBuilder::room(const Rect& area, double floor, double ceiling, SectorId outside) {
    const SectorId id = sector(floor, ceiling);
    polygon({area.min, {area.min.x, area.max.y}, area.max, {area.max.x, area.min.y}}, id, outside);
    return id;
}

ThingId MapBuilder::thing(int type, Point2 position, Appearance appears) {
    map.things.push_back({position, type, appears});
    return static_cast<ThingId>(map.things.size() - 1);
}

Map stairsMap() {
    MapBuilder builder;
    double x = 0;
    for (const Sector heights : {Sector{0, 200}, {16, 200}, {32, 200}, {96, 200}, {96, 136}}) {
        builder.room({{x, 0}, {x + 128, 128}}, heights.floor, heights.ceiling);
        x += 128;
    }
    builder.thing(1, {64, 40});
    builder.thing(3001, {192, 104});
    return builder.map;
}

Map cityMap(int roomsOnASide) {
    MapBuilder builder;
    for (int row = 0; row < roomsOnASide; ++row) {
        for (int column = 0; column < roomsOnASide; ++column) {
            const Point2 corner{128.0 * (column - 20), 128.0 * (row - 20)};
            const SectorId room =
                builder.room({corner, corner + Point2{128, 128}}, 8 * ((column * 7 + row * 3) % 6), 160);
            builder.polygon({corner + Point2{100, 80}, corner + Point2{116, 98}, corner + Point2{98, 118},
                             corner + Point2{82, 100}},
                            room);
            if ((row + column) % 3 == 0) {
                builder.thing(builder.map.things.empty() ? 1 : 3004, corner + Point2{40, 40});
            }
        }
    }
    return builder.map;
}

Lumps lumpsOf(const Map& map, MapFormat format) {
    if (format == MapFormat::Udmf) {
        return {{map.name, ""}, {"TEXTMAP", textMap(map)}, {"ENDMAP", ""}};
    }
    return binaryLumps(map, format == MapFormat::Hexen);
}

std::string wadOf(const Lumps& lumps) {
    std::string data;
    std::string directory;
    for (const auto& [name, bytes] : lumps) {
        directory += longWord(12 + data.size()) + longWord(bytes.size()) + name + std::string(8 - name.size(), '\0');
        data += bytes;
    }
    return "PWAD" + longWord(lumps.size()) + longWord(12 + data.size()) + data + directory;
}

void writeZip(const std::string& path, const Lumps& members) {
    zip_t* archive = zip_open(path.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
    for (const auto& [name, bytes] : members) {
        zip_file_add(archive, name.c_str(), zip_source_buffer(archive, bytes.data(), bytes.size(), 0), 0);
    }
    zip_close(archive);
}

} // namespace hitscope::test
