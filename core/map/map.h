#pragma once

#include "core/geometry/planar.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace hitscope {

// Each id is the number that a map editor shows.
using VertexId = std::uint32_t;
using LinedefId = std::uint32_t;
using SectorId = std::uint32_t;
using ThingId = std::uint32_t;
inline constexpr SectorId noSector = ~0U;

enum class MapFormat : std::uint8_t { Doom, Hexen, Udmf };

// Whom a two-sided linedef stops, whatever format its flags came in.
struct Blocking {
    bool everyone = false;
    bool monsters = false;
    bool walkingMonsters = false;
    bool players = false;

    [[nodiscard]] bool any() const { return everyone || monsters || walkingMonsters || players; }
    bool operator==(const Blocking&) const = default;
};

struct Linedef {
    VertexId from = 0;
    VertexId to = 0;
    SectorId front = noSector; // On the right of from -> to.
    SectorId back = noSector;
    Blocking blocks;
    bool usable = true; // False after a bad reference. It keeps its place so that later ids stay true.

    [[nodiscard]] bool twoSided() const { return front != noSector && back != noSector; }
};

struct Sector {
    double floor = 0;
    double ceiling = 0;

    bool operator==(const Sector&) const = default;
};

// The games in which a thing is present.
struct Appearance {
    enum Mode : std::uint8_t { Single = 1, Cooperative = 2, Deathmatch = 4, AllModes = 7 };
    static constexpr std::uint8_t allSkills = 0x1F;

    std::uint8_t skills = allSkills; // Bit 0 is skill 1.
    std::uint8_t modes = AllModes;

    static constexpr Appearance singlePlayOnSkill4() { return {1U << 3U, Single}; }
    [[nodiscard]] bool sharesAGameWith(Appearance other) const {
        return (skills & other.skills) != 0 && (modes & other.modes) != 0;
    }
    bool operator==(const Appearance&) const = default;
};

struct Thing {
    Point2 position;
    int type = 0;
    Appearance appears;
};

enum class ProblemKind : std::uint8_t {
    BadReference,
    MissingSide,
    ZeroLength,
    UnclosedSector,
    SelfReferencingSector,
    OverlappingLinedefs,
    CrossingLinedefs,
    OverlappingSectors,
    NotModeled,
};

struct MapProblem {
    ProblemKind kind;
    std::string message;
    std::optional<Point2> position = {};
    std::optional<LinedefId> linedef = {};
    std::optional<SectorId> sector = {};

    // Mappers use these on purpose, so they do not fail a strict check.
    [[nodiscard]] bool isNote() const {
        return kind == ProblemKind::SelfReferencingSector || kind == ProblemKind::NotModeled;
    }
};

struct Map {
    std::string name;
    MapFormat format = MapFormat::Doom;
    bool doomThings = true; // False when the thing numbers are another game's.
    std::vector<Point2> vertices;
    std::vector<Linedef> linedefs;
    std::vector<Sector> sectors;
    std::vector<Thing> things;
    std::vector<MapProblem> problems; // Found while reading.

    [[nodiscard]] Point2 start(const Linedef& line) const { return vertices[line.from]; }
    [[nodiscard]] Point2 end(const Linedef& line) const { return vertices[line.to]; }
    [[nodiscard]] Point2 middle(const Linedef& line) const { return (start(line) + end(line)) * 0.5; }
    [[nodiscard]] Rect bounds(const Linedef& line) const { return Rect().extend(start(line)).extend(end(line)); }
};

} // namespace hitscope
