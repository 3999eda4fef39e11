#pragma once

#include "core/map/map.h"

#include <span>
#include <string_view>

namespace hitscope {

enum class ThingKind : std::uint8_t { PlayerStart, WalkingMonster, FloatingMonster, Obstacle, Passable };

struct ThingType {
    int number;
    std::string_view name;
    ThingKind kind;
    double radius;
    double height;

    [[nodiscard]] bool isMonster() const {
        return kind == ThingKind::WalkingMonster || kind == ThingKind::FloatingMonster;
    }
    [[nodiscard]] bool isSolid() const { return isMonster() || kind == ThingKind::Obstacle; }
    [[nodiscard]] bool isNumberedStart() const { return kind == ThingKind::PlayerStart && number <= 4; }
    [[nodiscard]] bool moves() const { return isMonster() || kind == ThingKind::PlayerStart; }
};

// Doom's things, sorted by number.
std::span<const ThingType> doomThingTypes();
// Null when the number is unknown, or is another game's.
const ThingType* typeOf(const Map& map, const Thing& thing);
// "Imp", or "Unknown type 9001".
std::string nameOf(const Map& map, const Thing& thing);

} // namespace hitscope
