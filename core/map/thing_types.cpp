#include "core/map/thing_types.h"

#include <array>

namespace hitscope {

std::span<const ThingType> doomThingTypes() {
    using enum ThingKind;
    // The sizes are those that Chocolate Doom 3.1 holds.
    static constexpr auto types = std::to_array<ThingType>({
        {1, "Player 1 start", PlayerStart, 16, 56},
        {2, "Player 2 start", PlayerStart, 16, 56},
        {3, "Player 3 start", PlayerStart, 16, 56},
        {4, "Player 4 start", PlayerStart, 16, 56},
        {5, "Blue keycard", Passable, 20, 16},
        {6, "Yellow keycard", Passable, 20, 16},
        {7, "Spider mastermind", WalkingMonster, 128, 100},
        {8, "Backpack", Passable, 20, 16},
        {9, "Shotgun guy", WalkingMonster, 20, 56},
        {10, "Bloody mess", Passable, 20, 16},
        {11, "Deathmatch start", PlayerStart, 16, 56},
        {12, "Bloody mess", Passable, 20, 16},
        {13, "Red keycard", Passable, 20, 16},
        {14, "Teleport landing", Passable, 20, 16},
        {15, "Dead player", Passable, 20, 16},
        {16, "Cyberdemon", WalkingMonster, 40, 110},
        {17, "Cell pack", Passable, 20, 16},
        {18, "Dead zombieman", Passable, 20, 16},
        {19, "Dead shotgun guy", Passable, 20, 16},
        {20, "Dead imp", Passable, 20, 16},
        {21, "Dead demon", Passable, 20, 16},
        {22, "Dead cacodemon", Passable, 20, 16},
        {23, "Dead lost soul", Passable, 20, 16},
        {24, "Pool of flesh", Passable, 20, 16},
        {25, "Impaled human", Obstacle, 16, 16},
        {26, "Twitching impaled human", Obstacle, 16, 16},
        {27, "Skull on a pole", Obstacle, 16, 16},
        {28, "Five skulls on a pole", Obstacle, 16, 16},
        {29, "Skulls and candles", Obstacle, 16, 16},
        {30, "Tall green pillar", Obstacle, 16, 16},
        {31, "Short green pillar", Obstacle, 16, 16},
        {32, "Tall red pillar", Obstacle, 16, 16},
        {33, "Short red pillar", Obstacle, 16, 16},
        {34, "Candle", Passable, 20, 16},
        {35, "Candelabra", Obstacle, 16, 16},
        {36, "Pillar with a heart", Obstacle, 16, 16},
        {37, "Pillar with a skull", Obstacle, 16, 16},
        {38, "Red skull key", Passable, 20, 16},
        {39, "Yellow skull key", Passable, 20, 16},
        {40, "Blue skull key", Passable, 20, 16},
        {41, "Evil eye", Obstacle, 16, 16},
        {42, "Floating skull", Obstacle, 16, 16},
        {43, "Burnt tree", Obstacle, 16, 16},
        {44, "Tall blue torch", Obstacle, 16, 16},
        {45, "Tall green torch", Obstacle, 16, 16},
        {46, "Tall red torch", Obstacle, 16, 16},
        {47, "Stalagmite", Obstacle, 16, 16},
        {48, "Techno column", Obstacle, 16, 16},
        {49, "Hanging body", Obstacle, 16, 68},
        {50, "Hanging body", Obstacle, 16, 84},
        {51, "Hanging body", Obstacle, 16, 84},
        {52, "Hanging body", Obstacle, 16, 68},
        {53, "Hanging body", Obstacle, 16, 52},
        {54, "Large tree", Obstacle, 32, 16},
        {55, "Short blue torch", Obstacle, 16, 16},
        {56, "Short green torch", Obstacle, 16, 16},
        {57, "Short red torch", Obstacle, 16, 16},
        {58, "Spectre", WalkingMonster, 30, 56},
        {59, "Hanging body", Passable, 20, 84},
        {60, "Hanging body", Passable, 20, 68},
        {61, "Hanging body", Passable, 20, 52},
        {62, "Hanging body", Passable, 20, 52},
        {63, "Hanging body", Passable, 20, 68},
        {64, "Arch-vile", WalkingMonster, 20, 56},
        {65, "Chaingunner", WalkingMonster, 20, 56},
        {66, "Revenant", WalkingMonster, 20, 56},
        {67, "Mancubus", WalkingMonster, 48, 64},
        {68, "Arachnotron", WalkingMonster, 64, 64},
        {69, "Hell knight", WalkingMonster, 24, 64},
        {70, "Burning barrel", Obstacle, 16, 16},
        {71, "Pain elemental", FloatingMonster, 31, 56},
        {72, "Commander Keen", Obstacle, 16, 72},
        {73, "Hanging body", Obstacle, 16, 88},
        {74, "Hanging body", Obstacle, 16, 88},
        {75, "Hanging body", Obstacle, 16, 64},
        {76, "Hanging body", Obstacle, 16, 64},
        {77, "Hanging body", Obstacle, 16, 64},
        {78, "Hanging body", Obstacle, 16, 64},
        {79, "Pool of blood", Passable, 20, 16},
        {80, "Pool of blood", Passable, 20, 16},
        {81, "Pool of brains", Passable, 20, 16},
        {82, "Super shotgun", Passable, 20, 16},
        {83, "Megasphere", Passable, 20, 16},
        {84, "SS soldier", WalkingMonster, 20, 56},
        {85, "Tall techno lamp", Obstacle, 16, 16},
        {86, "Short techno lamp", Obstacle, 16, 16},
        {87, "Spawn spot", Passable, 20, 32},
        {88, "Boss brain", Obstacle, 16, 16},
        {89, "Monster spawner", Passable, 20, 32},
        {2001, "Shotgun", Passable, 20, 16},
        {2002, "Chaingun", Passable, 20, 16},
        {2003, "Rocket launcher", Passable, 20, 16},
        {2004, "Plasma gun", Passable, 20, 16},
        {2005, "Chainsaw", Passable, 20, 16},
        {2006, "BFG 9000", Passable, 20, 16},
        {2007, "Clip", Passable, 20, 16},
        {2008, "Shells", Passable, 20, 16},
        {2010, "Rocket", Passable, 20, 16},
        {2011, "Stimpack", Passable, 20, 16},
        {2012, "Medikit", Passable, 20, 16},
        {2013, "Soulsphere", Passable, 20, 16},
        {2014, "Health bonus", Passable, 20, 16},
        {2015, "Armor bonus", Passable, 20, 16},
        {2018, "Armor", Passable, 20, 16},
        {2019, "Megaarmor", Passable, 20, 16},
        {2022, "Invulnerability", Passable, 20, 16},
        {2023, "Berserk", Passable, 20, 16},
        {2024, "Partial invisibility", Passable, 20, 16},
        {2025, "Radiation suit", Passable, 20, 16},
        {2026, "Computer map", Passable, 20, 16},
        {2028, "Floor lamp", Obstacle, 16, 16},
        {2035, "Barrel", Obstacle, 10, 42},
        {2045, "Light amplification visor", Passable, 20, 16},
        {2046, "Box of rockets", Passable, 20, 16},
        {2047, "Cell", Passable, 20, 16},
        {2048, "Box of bullets", Passable, 20, 16},
        {2049, "Box of shells", Passable, 20, 16},
        {3001, "Imp", WalkingMonster, 20, 56},
        {3002, "Demon", WalkingMonster, 30, 56},
        {3003, "Baron of Hell", WalkingMonster, 24, 64},
        {3004, "Zombieman", WalkingMonster, 20, 56},
        {3005, "Cacodemon", FloatingMonster, 31, 56},
        {3006, "Lost soul", FloatingMonster, 16, 56},
    });
    return types;
}

const ThingType* typeOf(const Map& map, const Thing& thing) {
    const auto types = doomThingTypes();
    const auto found = std::ranges::lower_bound(types, thing.type, {}, &ThingType::number);
    if (found == types.end() || found->number != thing.type) {
        return nullptr;
    }
    // Every game on this engine numbers its player starts alike.
    return map.doomThings || found->kind == ThingKind::PlayerStart ? &*found : nullptr;
}

std::string nameOf(const Map& map, const Thing& thing) {
    const ThingType* type = typeOf(map, thing);
    return type != nullptr ? std::string(type->name) : "Unknown type " + std::to_string(thing.type);
}

} // namespace hitscope
