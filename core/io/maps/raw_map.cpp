#include "core/io/maps/raw_map.h"

#include <fmt/format.h>

#include <set>

namespace hitscope {
namespace {

void addLinedef(RawMap& raw, const RawLinedef& source) {
    Map& map = raw.map;
    const auto id = static_cast<LinedefId>(map.linedefs.size());
    const auto within = [](std::int64_t index, std::size_t count) {
        return index >= 0 && static_cast<std::size_t>(index) < count;
    };
    std::string fault;
    const auto exists = [&](std::string_view what, std::int64_t index, std::size_t count) {
        if (!within(index, count) && fault.empty()) {
            fault = fmt::format("{} {} does not exist (the map has {})", what, index, count);
        }
        return within(index, count);
    };
    const auto sectorOf = [&](std::int64_t side) {
        const bool known = side != RawLinedef::none && exists("sidedef", side, raw.sideSectors.size()) &&
                           exists("sector", raw.sideSectors[side], map.sectors.size());
        return known ? static_cast<SectorId>(raw.sideSectors[side]) : noSector;
    };
    std::optional<Point2> place;
    for (const std::int64_t vertex : {source.from, source.to}) {
        if (exists("vertex", vertex, map.vertices.size())) {
            place = (place.value_or(map.vertices[vertex]) + map.vertices[vertex]) * 0.5;
        }
    }
    const Linedef line{static_cast<VertexId>(source.from), static_cast<VertexId>(source.to), sectorOf(source.frontSide),
                       sectorOf(source.backSide), source.blocks};
    if (fault.empty() && line.front == noSector && line.back == noSector) {
        fault = "it has no sides";
    }

    if (!fault.empty()) {
        map.problems.push_back(
            {ProblemKind::BadReference, fmt::format("Linedef {} is left out: {}", id, fault), place, id});
    } else if (line.front == noSector) {
        map.problems.push_back({ProblemKind::MissingSide, fmt::format("Linedef {} has no front side", id), place, id});
    } else if (source.flaggedTwoSided && line.back == noSector) {
        map.problems.push_back({ProblemKind::MissingSide,
                                fmt::format("Linedef {} is flagged two-sided but has no back side", id), place, id});
    }
    map.linedefs.push_back(fault.empty() ? line : Linedef{.blocks = {}, .usable = false});
}

constexpr bool inRange(std::int64_t value, int first, int last) {
    return value >= first && value <= last;
}

std::string_view featureOfSpecial(std::int64_t special, bool hexenSpecials) {
    if (hexenSpecials ? special == 181 || special == 118 : inRange(special, 340, 347)) {
        return "slopes";
    }
    if (hexenSpecials ? special == 160 : special == 281 || inRange(special, 300, 306) || inRange(special, 400, 408)) {
        return "3D floors";
    }
    if (hexenSpecials && (special == 57 || special == 156 || special == 301)) {
        return "portals";
    }
    return hexenSpecials && (special == 1 || special == 5) ? "polyobjects" : "";
}

std::string_view featureOfThing(int type) {
    if (inRange(type, 9500, 9503) || inRange(type, 9510, 9511) || inRange(type, 1500, 1505)) {
        return "slopes";
    }
    if (inRange(type, 9077, 9078)) {
        return "portals";
    }
    return inRange(type, 9300, 9303) ? "polyobjects" : "";
}

void noteUnmodeledFeatures(RawMap& raw) {
    Map& map = raw.map;
    std::set<std::string_view> noted{""};
    const auto note = [&](std::string_view feature, std::optional<Point2> place) {
        if (noted.insert(feature).second) {
            map.problems.push_back(
                {ProblemKind::NotModeled,
                 fmt::format("This map uses {}, which are not modeled: verdicts near them may differ from the game's",
                             feature),
                 place});
        }
    };
    for (LinedefId id = 0; id < map.linedefs.size(); ++id) {
        if (map.linedefs[id].usable) {
            note(featureOfSpecial(raw.linedefs[id].special, raw.hexenSpecials), map.middle(map.linedefs[id]));
        }
    }
    for (const Thing& thing : map.things) {
        note(featureOfThing(thing.type), thing.position);
    }
    if (raw.slopedByFields) {
        note("slopes", std::nullopt);
    }
    if (!map.doomThings) {
        map.problems.push_back({ProblemKind::NotModeled,
                                "This map's thing numbers are not Doom's, so its things are unknown and do not block"});
    }
}

} // namespace

Map resolveReferences(RawMap raw) {
    raw.map.linedefs.reserve(raw.linedefs.size());
    for (const RawLinedef& line : raw.linedefs) {
        addLinedef(raw, line);
    }
    noteUnmodeledFeatures(raw);
    return std::move(raw.map);
}

} // namespace hitscope
