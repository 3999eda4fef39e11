#include "core/map/probe.h"

#include "core/map/thing_types.h"

namespace hitscope {
namespace {

struct Unobserved {
    template <class Step>
    static void saw(const Step&) {}
    static void gathered(const std::vector<Element>&) {}
};

struct PositionRecorder {
    PositionTrace& trace;

    template <class Step>
    void saw(const Step& step) {
        trace.emplace_back(step);
    }
    void gathered(const std::vector<Element>& elements) { trace.emplace_back(CandidatesStep{elements}); }
};

void sortUnique(std::vector<SectorId>& ids) {
    std::ranges::sort(ids);
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
}

template <class Observer>
class PositionCheck {
public:
    PositionCheck(const Level& level, const PositionQuery& query, Observer& observer)
        : level_(level), map_(level.map), query_(query), box_(query.bounds()), observer_(observer) {}

    PositionResult run() {
        thread_local std::vector<Element> candidates; // Reused, since most queries are one of millions.
        candidates.clear();
        level_.geometry.query(box_, candidates,
                              [&](const QuadtreeCell& cell, bool entered) { observer_.saw(CellStep{cell, entered}); });
        observer_.gathered(candidates);

        const auto firstLinedef = std::ranges::lower_bound(candidates, Element(ElementType::Linedef, 0));
        for (const Element triangle : std::span(candidates.begin(), firstLinedef)) {
            testCenters(triangle.id());
        }
        const bool inside = result_.hasHeights();
        result_.z = query_.z.value_or(result_.floor.height);
        if (!inside) {
            result_.blockers.push_back({BlockReason::OutsideMap});
        }
        result_.sectors = result_.sectorsByCenter;
        for (const Element linedef : std::span(firstLinedef, candidates.end())) {
            testLinedef(linedef.id());
        }

        if (query_.rules == Rules::Doom && query_.things) {
            candidates.clear();
            level_.solidThings.query(box_, candidates, [](const QuadtreeCell&, bool) {});
            testThings(candidates);
        }
        if (query_.rules == Rules::Doom && inside) {
            testHeights();
        }
        sortUnique(result_.sectors);
        sortUnique(result_.sectorsByCenter);
        return std::move(result_);
    }

private:
    void testCenters(std::uint32_t id) {
        const SectorTriangle& triangle = level_.tessellation.triangles[id];
        const bool holdsCenter = triangle.contains(query_.position);
        observer_.saw(CenterStep{id, CenterTest::BoxCenterInTriangle, holdsCenter});
        // Touching is free here as it is for linedefs.
        const bool centerHeld = box_.overlaps({triangle.center(), triangle.center()});
        observer_.saw(CenterStep{id, CenterTest::TriangleCenterInBox, centerHeld});
        if (holdsCenter) {
            narrowHeights(triangle.sector, std::nullopt);
        }
        if (holdsCenter || centerHeld) {
            result_.sectorsByCenter.push_back(triangle.sector);
        }
    }

    void testLinedef(LinedefId id) {
        const Linedef& line = map_.linedefs[id];
        const LineContact contact = touchLine(box_, map_.start(line), map_.end(line));
        observer_.saw(LineHitStep{id, contact});
        if (contact != LineContact::Hit) {
            return;
        }
        result_.linedefs.push_back(id);
        // The center tests alone miss a sector that the box only clips.
        for (const SectorId side : {line.front, line.back}) {
            if (side != noSector) {
                result_.sectors.push_back(side);
                narrowHeights(side, id);
            }
        }
        const std::optional<Blocker> blocker = applyLineRule(id, line);
        observer_.saw(LineRuleStep{id, blocker});
        if (blocker) {
            result_.blockers.push_back(*blocker);
        }
    }

    [[nodiscard]] std::optional<Blocker> applyLineRule(LinedefId id, const Linedef& line) const {
        if (!line.twoSided()) {
            return Blocker{BlockReason::OneSided, id};
        }
        if (query_.rules == Rules::Basic) {
            const SectorId higher =
                map_.sectors[line.back].floor > map_.sectors[line.front].floor ? line.back : line.front;
            const double rise = map_.sectors[higher].floor - result_.z;
            if (rise > query_.body.step) {
                return Blocker{BlockReason::StepTooHigh, id, {}, higher, rise, query_.body.step};
            }
            return std::nullopt;
        }
        const MoverKind kind = query_.body.kind;
        if (line.blocks.everyone) {
            return Blocker{BlockReason::Impassable, id};
        }
        if (kind == MoverKind::Player) {
            if (line.blocks.players) {
                return Blocker{BlockReason::BlocksPlayers, id};
            }
        } else if (line.blocks.monsters || (line.blocks.walkingMonsters && kind == MoverKind::Monster)) {
            return Blocker{BlockReason::BlocksMonsters, id};
        }
        return std::nullopt;
    }

    void narrowHeights(SectorId id, std::optional<LinedefId> through) {
        const Sector& sector = map_.sectors[id];
        const bool first = !result_.hasHeights();
        if (first || sector.floor > result_.floor.height) {
            result_.floor = {sector.floor, id, through};
        }
        if (first || sector.ceiling < result_.ceiling.height) {
            result_.ceiling = {sector.ceiling, id, through};
        }
        if (first || sector.floor < result_.dropOff.height) {
            result_.dropOff = {sector.floor, id, through};
        }
    }

    void testThings(const std::vector<Element>& candidates) {
        const auto test = [&](BlockReason reason, std::uint32_t id, Point2 position, double radius) {
            const double distance =
                std::max(std::abs(position.x - query_.position.x), std::abs(position.y - query_.position.y));
            const Blocker candidate{reason, {}, id, {}, distance, radius + query_.body.radius};
            const bool blocks = distance < candidate.limit;
            observer_.saw(ThingStep{candidate, Rect::around(position, radius), blocks});
            if (blocks) {
                result_.blockers.push_back(candidate);
            }
        };
        for (const Element element : candidates) {
            const Thing& thing = map_.things[element.id()];
            if (thing.appears.sharesAGameWith(query_.game) &&
                std::ranges::count(query_.liftedThings, element.id()) == 0) {
                test(BlockReason::Thing, element.id(), thing.position, typeOf(map_, thing)->radius);
            }
        }
        for (const Bystander& other : query_.bystanders) {
            if (Rect::around(other.position, other.radius).touches(box_)) {
                test(BlockReason::Mover, other.mover, other.position, other.radius);
            }
        }
    }

    void testHeights() {
        const auto test = [&](BlockReason reason, const HeightLimit& cause, double measure, double limit, bool blocks) {
            const Blocker rule{reason, cause.linedef, {}, cause.sector, measure, limit};
            observer_.saw(HeightStep{rule, blocks});
            if (blocks) {
                result_.blockers.push_back(rule);
            }
        };
        const MoverBody& body = query_.body;
        const double opening = result_.ceiling.height - result_.floor.height;
        const double headroom = result_.ceiling.height - result_.z;
        const double rise = result_.floor.height - result_.z;
        const double drop = result_.floor.height - result_.dropOff.height;
        const bool floorNarrows = result_.floor.linedef && !result_.ceiling.linedef;
        test(BlockReason::OpeningTooLow, floorNarrows ? result_.floor : result_.ceiling, opening, body.height,
             opening < body.height);
        // From the floor or below it, the opening has already said all there is to say about the ceiling.
        if (rise < 0) {
            test(BlockReason::CeilingTooLow, result_.ceiling, headroom, body.height, headroom < body.height);
        }
        test(BlockReason::StepTooHigh, result_.floor, rise, body.step, rise > body.step);
        if (body.kind == MoverKind::Monster) {
            test(BlockReason::DropOff, result_.dropOff.linedef ? result_.dropOff : result_.floor, drop, body.step,
                 drop > body.step);
        }
    }

    const Level& level_;
    const Map& map_;
    const PositionQuery& query_;
    Rect box_;
    Observer& observer_;
    PositionResult result_;
};

} // namespace

LineContact touchLine(const Rect& box, Point2 from, Point2 to) {
    if (!box.overlaps(Rect().extend(from).extend(to))) {
        return LineContact::BoundsOnlyTouch;
    }
    const Point2 along = to - from;
    if (along.x == 0 || along.y == 0) {
        return LineContact::Hit;
    }
    const auto onBack = [&](Point2 corner) {
        return std::floor((corner.y - from.y) * along.x) >= std::floor((corner.x - from.x) * along.y);
    };
    return onBack(box.leftmostCorner(along)) != onBack(box.leftmostCorner(along * -1)) ? LineContact::Hit
                                                                                       : LineContact::CornersOnOneSide;
}

PositionResult probe(const Level& level, const PositionQuery& query) {
    Unobserved observer;
    return PositionCheck(level, query, observer).run();
}

std::optional<BlockReason> firstBlockReason(const Level& level, const PositionQuery& query) {
    const PositionResult result = probe(level, query);
    return result.allowed() ? std::nullopt
                            : std::optional(std::ranges::min(result.blockers, {}, &Blocker::reason).reason);
}

PositionResult probe(const Level& level, const PositionQuery& query, PositionTrace& trace) {
    trace.clear();
    PositionRecorder observer{trace};
    PositionResult result = PositionCheck(level, query, observer).run();
    trace.emplace_back(PositionVerdictStep{});
    return result;
}

} // namespace hitscope
