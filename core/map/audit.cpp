#include "core/map/audit.h"

#include "core/map/probe.h"

namespace hitscope {

MoverBody bodyOf(const ThingType& type) {
    const MoverKind monster = type.kind == ThingKind::FloatingMonster ? MoverKind::FloatingMonster : MoverKind::Monster;
    return {.kind = type.kind == ThingKind::PlayerStart ? MoverKind::Player : monster,
            .radius = type.radius,
            .height = type.height};
}

PositionQuery spawnQuery(const Map& map, ThingId id, const ThingType& type) {
    const Thing& thing = map.things[id];
    Appearance game = thing.appears;
    if (type.kind == ThingKind::PlayerStart) {
        // The game ignores a start's flags: its number says when it is used.
        constexpr int deathmatchStart = 11;
        game = {Appearance::allSkills,
                thing.type == deathmatchStart ? Appearance::Deathmatch : Appearance::Cooperative};
        if (thing.type == 1) {
            game.modes |= Appearance::Single;
        }
    }
    return {.position = thing.position,
            .body = bodyOf(type),
            .game = game,
            .liftedThings = {id},
            .amongPlayers = type.isNumberedStart()};
}

std::vector<StuckThing> findStuckThings(const Level& level) {
    std::vector<StuckThing> stuck;
    for (ThingId id = 0; id < level.map.things.size(); ++id) {
        const ThingType* type = typeOf(level.map, level.map.things[id]);
        if (type == nullptr || !type->moves()) {
            continue;
        }
        const PositionQuery query = spawnQuery(level.map, id, *type);
        if (!query.game.sharesAGameWith({})) {
            continue;
        }
        if (PositionResult result = probe(level, query); !result.allowed()) {
            stuck.push_back({id, std::move(result.blockers)});
        }
    }
    return stuck;
}

} // namespace hitscope
