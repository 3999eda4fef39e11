#include "core/scene/map_change.h"

#include "core/map/thing_types.h"

#include <set>

namespace hitscope {
namespace {

template <class Element, class Matches>
std::optional<std::uint32_t> indexWhere(const std::vector<Element>& elements, std::uint32_t likely,
                                        const Matches& matches) {
    if (likely < elements.size() && matches(elements[likely])) {
        return likely;
    }
    const auto found = std::ranges::find_if(elements, matches);
    return found == elements.end() ? std::nullopt : std::optional(static_cast<std::uint32_t>(found - elements.begin()));
}

class Renumbering {
public:
    Renumbering(const Map& before, const Map& after) : before_(before), after_(after) {}

    // One that is no longer in its place has moved, if another of its type has come to a new place.
    [[nodiscard]] std::optional<ThingId> thing(ThingId id) const {
        if (id >= before_.things.size()) {
            return std::nullopt;
        }
        const Thing& old = before_.things[id];
        if (const auto same = indexWhere(after_.things, id, [&](const Thing& now) {
                return now.type == old.type && now.position == old.position;
            })) {
            return same;
        }
        std::set<Point2> taken;
        for (const Thing& other : before_.things) {
            if (other.type == old.type) {
                taken.insert(other.position);
            }
        }
        const auto unlikeness = [&](ThingId now) {
            return std::pair(now != id, length(after_.things[now].position - old.position));
        };
        std::optional<ThingId> likeliest;
        for (ThingId now = 0; now < after_.things.size(); ++now) {
            if (after_.things[now].type == old.type && !taken.contains(after_.things[now].position) &&
                (!likeliest || unlikeness(now) < unlikeness(*likeliest))) {
                likeliest = now;
            }
        }
        return likeliest;
    }

    // A player that stands on a start follows it too, as the one that a map opens with does.
    void follow(Mover& mover) const {
        const auto old = mover.thing ? mover.thing : indexWhere(before_.things, 0, [&](const Thing& start) {
            const ThingType* type = start.position == mover.position ? typeOf(before_, start) : nullptr;
            return type != nullptr && type->kind == ThingKind::PlayerStart && mover.body.kind == MoverKind::Player;
        });
        const auto now = old ? thing(*old) : std::nullopt;
        mover.thing = mover.thing ? now : std::nullopt;
        if (now && after_.things[*now].position != before_.things[*old].position) {
            mover.position = after_.things[*now].position;
            mover.z.reset();
            mover.trail = {};
        }
    }

    [[nodiscard]] std::optional<VertexId> vertex(VertexId id) const {
        return id < before_.vertices.size()
                   ? indexWhere(
                         after_.vertices, id, [&](Point2 now) { return now == before_.vertices[id]; })
                   : std::nullopt;
    }

    [[nodiscard]] std::optional<LinedefId> linedef(LinedefId id) const {
        if (id >= before_.linedefs.size() || !before_.linedefs[id].usable) {
            return std::nullopt;
        }
        const Linedef& old = before_.linedefs[id];
        return indexWhere(after_.linedefs, id, [&](const Linedef& now) {
            return now.usable && after_.start(now) == before_.start(old) && after_.end(now) == before_.end(old);
        });
    }

    // By any of its sides that is still there.
    [[nodiscard]] std::optional<SectorId> sector(SectorId id) const {
        for (LinedefId line = 0; line < before_.linedefs.size(); ++line) {
            for (const auto side : {&Linedef::front, &Linedef::back}) {
                const auto now = before_.linedefs[line].*side == id ? linedef(line) : std::nullopt;
                if (now && after_.linedefs[*now].*side != noSector) {
                    return after_.linedefs[*now].*side;
                }
            }
        }
        return std::nullopt;
    }

private:
    const Map& before_;
    const Map& after_;
};

} // namespace

std::size_t moveToMap(MapScene& scene, const std::shared_ptr<const MapFile>& file) {
    const std::shared_ptr<const Map> before = std::exchange(scene.map, file->find(scene.map->name));
    scene.file = file;
    if (before == scene.map) {
        return 0;
    }
    const Renumbering renumbering(*before, *scene.map);
    for (Mover& mover : scene.movers) {
        renumbering.follow(mover);
    }
    const auto renumbered = [&]<class Edits>(const Edits& edits, const auto findAgain) {
        Edits kept;
        for (const auto& [id, edit] : edits) {
            if (const auto now = (renumbering.*findAgain)(id)) {
                kept[*now] = edit;
            }
        }
        return kept;
    };
    const MapEdits edits = scene.edits;
    scene.edits = {renumbered(edits.vertices, &Renumbering::vertex), renumbered(edits.sectors, &Renumbering::sector),
                   renumbered(edits.linedefs, &Renumbering::linedef)};
    return edits.size() - scene.edits.size();
}

} // namespace hitscope
