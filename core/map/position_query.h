#pragma once

#include "core/map/map.h"

#include <span>

namespace hitscope {

enum class Rules : std::uint8_t {
    Doom,  // All that the game checks.
    Basic, // Only that each hit linedef has two sides and neither floor is too high.
};

enum class MoverKind : std::uint8_t { Player, Monster, FloatingMonster };

struct MoverBody {
    MoverKind kind = MoverKind::Player;
    double radius = 16; // Half the side of its AABB.
    double height = 56;
    double step = 24;

    bool operator==(const MoverBody&) const = default;
};

// Another mover, which is as solid as a thing.
struct Bystander {
    std::uint32_t mover;
    Point2 position;
    double radius;

    bool operator==(const Bystander&) const = default;
};

struct PositionQuery {
    Point2 position;
    std::optional<double> z = {}; // The mover's present height; by default the floor under its center.
    MoverBody body = {};
    Rules rules = Rules::Doom;
    bool things = true;
    Appearance game = Appearance::singlePlayOnSkill4(); // Only things that appear in it block.
    std::vector<ThingId> liftedThings = {};             // Things that have become movers and left their spot.
    std::vector<Bystander> bystanders = {};
    bool amongPlayers = false; // The mover is one of players 1 to 4 at its start, so the others' starts are taken.

    [[nodiscard]] Rect bounds() const { return Rect::around(position, body.radius); }
    bool operator==(const PositionQuery&) const = default;
};

// In the order in which they are reported.
enum class BlockReason : std::uint8_t {
    OutsideMap,
    OneSided,
    Impassable,
    BlocksMonsters,
    BlocksPlayers,
    Thing,
    Mover,
    OpeningTooLow,
    CeilingTooLow,
    StepTooHigh,
    DropOff,
};

struct Blocker {
    BlockReason reason;
    std::optional<LinedefId> linedef = {};
    std::optional<ThingId> thing = {}; // For BlockReason::Mover, the mover's index.
    std::optional<SectorId> sector = {};
    double measure = 0; // For the height rules: what was found...
    double limit = 0;   // ...and what it was held against.

    bool operator==(const Blocker&) const = default;
};

// The floor, ceiling or drop-off that counts, and where it came from.
struct HeightLimit {
    double height = 0;
    SectorId sector = noSector;
    std::optional<LinedefId> linedef = {}; // None if it is the center's own sector.

    bool operator==(const HeightLimit&) const = default;
};

struct PositionResult {
    double z = 0;
    HeightLimit floor;                     // Highest floor.
    HeightLimit ceiling;                   // Lowest ceiling.
    HeightLimit dropOff;                   // Lowest floor.
    std::vector<SectorId> sectors;         // All lists are sorted.
    std::vector<SectorId> sectorsByCenter; // Those that the two center tests found.
    std::vector<LinedefId> linedefs;       // Those that the AABB hits.
    std::vector<Blocker> blockers;

    [[nodiscard]] bool allowed() const { return blockers.empty(); }
    [[nodiscard]] bool hasHeights() const { return floor.sector != noSector; }
    bool operator==(const PositionResult&) const = default;
};

} // namespace hitscope
