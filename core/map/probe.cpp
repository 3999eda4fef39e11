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

// Where the rules put what they find. This one keeps everything...
struct AllFindings {
    static constexpr bool wantsSectors = true;
    PositionResult& result;

    // These two lists are sorted afterwards.
    static void note(std::vector<SectorId>& sectors, SectorId sector) {
        if (sectors.empty() || sectors.back() != sector) {
            sectors.push_back(sector);
        }
    }
    void byCenter(SectorId sector) {
        note(result.sectorsByCenter, sector);
        beside(sector);
    }
    void beside(SectorId sector) { note(result.sectors, sector); }
    void hit(LinedefId linedef) { result.linedefs.push_back(linedef); }
    void block(const Blocker& blocker) { result.blockers.push_back(blocker); }
    void blockIf(bool blocks, const Blocker& blocker) {
        if (blocks) {
            block(blocker);
        }
    }
    static bool settled() { return false; }
};

// ...and this one only the reason that comes first, so that the query can stop at a wall.
struct FirstReason {
    static constexpr bool wantsSectors = false;
    static constexpr auto none = static_cast<BlockReason>(0xFF);
    BlockReason reason = none;

    static void byCenter(SectorId) {}
    static void beside(SectorId) {}
    static void hit(LinedefId) {}
    void block(const Blocker& blocker) { reason = std::min(reason, blocker.reason); }
    // By arithmetic, since whether it blocks cannot be predicted.
    void blockIf(bool blocks, const Blocker& blocker) {
        block({static_cast<BlockReason>(static_cast<int>(blocker.reason) | (static_cast<int>(blocks) - 1))});
    }
    [[nodiscard]] bool settled() const { return reason <= BlockReason::OneSided; }
    [[nodiscard]] std::optional<BlockReason> found() const {
        return reason == none ? std::nullopt : std::optional(reason);
    }
};

template <class Findings, class Observer>
class PositionCheck {
public:
    PositionCheck(const Level& level, const PositionQuery& query, Findings& findings, Observer& observer)
        : level_(level), map_(level.map), query_(query), box_(query.bounds()), findings_(findings),
          observer_(observer) {}

    void run() {
        // One leaf holds all that a small box needs.
        if (query_.body.radius <= level_.geometry.margin()) {
            if constexpr (!std::is_same_v<Observer, Unobserved>) {
                gatherCandidates(); // Only to show the way down, which a table skips.
            }
            testLeaf(level_.geometry.leafAt(query_.position));
        } else {
            testCells();
        }
        if (query_.rules == Rules::Basic || findings_.settled()) {
            return;
        }
        if (query_.things) {
            testThings();
        }
        if (inside_) {
            testHeights();
        }
    }

    void runAmong(std::span<const MapObstacle> obstacles) {
        findFloor(level_.geometry.leafAt(query_.position));
        for (const MapObstacle obstacle : obstacles) {
            if (findings_.settled()) {
                return;
            }
            test(obstacle);
        }
        if (query_.rules == Rules::Doom && inside_) {
            testHeights();
        }
    }

    std::optional<Influence> influenceOf(MapObstacle obstacle) {
        z_ = beyond; // From there no step is too high.
        test(obstacle);
        if (!findings_.found() && floor_.sector == noSector) {
            return std::nullopt;
        }
        return Influence{findings_.found(), floor_.height, dropOff_.height, ceiling_.height};
    }

    // The heights, once it has run.
    void report(PositionResult& result) const {
        result.z = z_;
        if (floor_.sector == noSector) {
            return;
        }
        const auto limitOf = [](const Extreme& extreme) {
            return HeightLimit{extreme.height, extreme.sector, extreme.through()};
        };
        result.floor = limitOf(floor_);
        result.ceiling = limitOf(ceiling_);
        result.dropOff = limitOf(dropOff_);
    }

private:
    static constexpr LinedefId noLinedef = ~0U;
    static constexpr double beyond = std::numeric_limits<double>::infinity();

    struct Extreme {
        double height;
        SectorId sector = noSector;
        LinedefId linedef = noLinedef;

        [[nodiscard]] std::optional<LinedefId> through() const {
            return linedef == noLinedef ? std::nullopt : std::optional(linedef);
        }
    };

    // The tree also offers some that only come close. They can change no answer, but a trace should not show them.
    [[nodiscard]] bool isCandidate(Element element) const {
        return std::is_same_v<Observer, Unobserved> || level_.boundsOf(element).touches(box_);
    }

    void findFloor(const Quadtree::Leaf& leaf) {
        if (!Findings::wantsSectors && leaf.tag != noSector) {
            narrowHeights(leaf.tag, noLinedef);
        } else {
            // The triangle-center test cannot change a verdict, so for that only the box's center needs a triangle.
            leaf.triangles.forEach(
                Findings::wantsSectors ? box_ : Rect{query_.position, query_.position}, [&](Element triangle) {
                    return !isCandidate(triangle) || testCenters(triangle.id()) != Placement::WellInside ||
                           Findings::wantsSectors;
                });
        }
        standOnFloor();
    }

    void testLeaf(const Quadtree::Leaf& leaf) {
        __builtin_prefetch(leaf.others.packs);
        findFloor(leaf);
        if (findings_.settled()) {
            return;
        }
        leaf.others.forEach(box_, [&](Element linedef) {
            if (isCandidate(linedef)) {
                testLinedef(linedef.id());
            }
            return !findings_.settled();
        });
    }

    const std::vector<Element>& gatherCandidates() {
        thread_local std::vector<Element> candidates; // Reused, since most queries are one of millions.
        candidates.clear();
        level_.geometry.query(query_.position, query_.body.radius, candidates,
                              [&](const QuadtreeCell& cell, bool entered) { observer_.saw(CellStep{cell, entered}); });
        std::erase_if(candidates, [&](Element element) { return !isCandidate(element); });
        observer_.gathered(candidates);
        return candidates;
    }

    [[gnu::noinline]] void testCells() {
        const std::vector<Element>& candidates = gatherCandidates();
        const auto firstLinedef = std::ranges::lower_bound(candidates, Element(ElementType::Linedef, 0));
        for (const Element triangle : std::span(candidates.begin(), firstLinedef)) {
            testCenters(triangle.id());
        }
        standOnFloor();
        for (const Element linedef : std::span(firstLinedef, candidates.end())) {
            testLinedef(linedef.id());
        }
    }

    void standOnFloor() {
        inside_ = floor_.sector != noSector;
        z_ = query_.z.value_or(inside_ ? floor_.height : 0);
        if (!inside_) {
            findings_.block({BlockReason::OutsideMap});
        }
    }

    Placement testCenters(std::uint32_t id) {
        const SectorTriangle& triangle = level_.tessellation.triangles[id];
        const Placement placement = triangle.place(query_.position);
        const bool holdsCenter = placement != Placement::Outside;
        observer_.saw(CenterStep{id, CenterTest::BoxCenterInTriangle, holdsCenter});
        // Touching is free here as it is for linedefs.
        const bool centerHeld = Findings::wantsSectors && box_.surrounds(triangle.center());
        observer_.saw(CenterStep{id, CenterTest::TriangleCenterInBox, centerHeld});
        if (holdsCenter) {
            narrowHeights(triangle.sector, noLinedef);
        }
        if (holdsCenter || centerHeld) {
            findings_.byCenter(triangle.sector);
        }
        return placement;
    }

    void testLinedef(LinedefId id) {
        const PlacedLinedef& line = level_.lines[id];
        const LineContact contact = touchLine(box_, line.start, line.end);
        observer_.saw(LineHitStep{id, contact});
        if (contact != LineContact::Hit) {
            return;
        }
        findings_.hit(id);
        // The center tests alone miss a sector that the box only clips.
        const auto touch = [&](SectorId side) {
            if (side != noSector) {
                findings_.beside(side);
                narrowHeights(side, id);
            }
        };
        touch(line.front);
        touch(line.back);
        const std::optional<Blocker> blocker = applyLineRule(id, line);
        observer_.saw(LineRuleStep{id, blocker});
        if (blocker) {
            findings_.block(*blocker);
        }
    }

    [[nodiscard]] std::optional<Blocker> applyLineRule(LinedefId id, const PlacedLinedef& line) const {
        if (line.front == noSector || line.back == noSector) {
            return Blocker{BlockReason::OneSided, id};
        }
        if (query_.rules == Rules::Basic) {
            const SectorId higher =
                map_.sectors[line.back].floor > map_.sectors[line.front].floor ? line.back : line.front;
            const double rise = map_.sectors[higher].floor - z_;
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

    void narrowHeights(SectorId id, LinedefId through) {
        const Sector& sector = map_.sectors[id];
        if constexpr (Findings::wantsSectors) {
            if (sector.floor > floor_.height) {
                floor_ = {sector.floor, id, through};
            }
            if (sector.ceiling < ceiling_.height) {
                ceiling_ = {sector.ceiling, id, through};
            }
            if (sector.floor < dropOff_.height) {
                dropOff_ = {sector.floor, id, through};
            }
        } else {
            floor_ = {std::max(floor_.height, sector.floor), id};
            ceiling_.height = std::min(ceiling_.height, sector.ceiling);
            dropOff_.height = std::min(dropOff_.height, sector.floor);
        }
    }

    void testSquare(BlockReason reason, std::uint32_t id, Point2 position, double radius) {
        if (!Rect::around(position, radius).touches(box_)) {
            return;
        }
        const double distance =
            std::max(std::abs(position.x - query_.position.x), std::abs(position.y - query_.position.y));
        const Blocker candidate{reason, {}, id, {}, distance, radius + query_.body.radius};
        const bool blocks = distance < candidate.limit;
        observer_.saw(ThingStep{candidate, Rect::around(position, radius), blocks});
        if (blocks) {
            findings_.block(candidate);
        }
    }

    void testThing(ThingId id) {
        const Thing& thing = map_.things[id];
        const ThingType& type = *typeOf(map_, thing);
        const bool present = type.isNumberedStart() ? query_.amongPlayers : thing.appears.sharesAGameWith(query_.game);
        if (present && std::ranges::count(query_.liftedThings, id) == 0) {
            testSquare(BlockReason::Thing, id, thing.position, type.radius);
        }
    }

    void testBystander(const Bystander& other) {
        testSquare(BlockReason::Mover, other.mover, other.position, other.radius);
    }

    [[gnu::noinline]] void testThings() {
        const auto testElement = [&](Element element) {
            testThing(element.id());
            return true;
        };
        if (const Quadtree& tree = level_.solidThings; query_.body.radius <= tree.margin()) {
            tree.leafAt(query_.position).others.forEach(box_, testElement);
        } else {
            std::vector<Element> candidates;
            tree.query(query_.position, query_.body.radius, candidates, [](const QuadtreeCell&, bool) {});
            std::ranges::for_each(candidates, testElement);
        }
        for (const Bystander& other : query_.bystanders) {
            testBystander(other);
        }
    }

    void test(MapObstacle obstacle) {
        switch (obstacle.kind) {
        case MapObstacle::Kind::Linedef: testLinedef(obstacle.index); break;
        case MapObstacle::Kind::Thing: testThing(obstacle.index); break;
        case MapObstacle::Kind::Bystander: testBystander(query_.bystanders[obstacle.index]);
        }
    }

    void testHeights() {
        const auto test = [&](BlockReason reason, const Extreme& cause, double measure, double limit, bool blocks) {
            const Blocker rule{reason, cause.through(), {}, cause.sector, measure, limit};
            observer_.saw(HeightStep{rule, blocks});
            findings_.blockIf(blocks, rule);
        };
        const MoverBody& body = query_.body;
        const double opening = ceiling_.height - floor_.height;
        const double headroom = ceiling_.height - z_;
        const double rise = floor_.height - z_;
        const double drop = floor_.height - dropOff_.height;
        const bool floorNarrows = floor_.through() && !ceiling_.through();
        test(BlockReason::OpeningTooLow, floorNarrows ? floor_ : ceiling_, opening, body.height, opening < body.height);
        // From the floor or below it, the opening has already said all there is to say about the ceiling.
        if (rise < 0) {
            test(BlockReason::CeilingTooLow, ceiling_, headroom, body.height, headroom < body.height);
        }
        test(BlockReason::StepTooHigh, floor_, rise, body.step, rise > body.step);
        if (body.kind == MoverKind::Monster) {
            test(BlockReason::DropOff, dropOff_.through() ? dropOff_ : floor_, drop, body.step, drop > body.step);
        }
    }

    const Level& level_;
    const Map& map_;
    const PositionQuery& query_;
    Rect box_;
    Findings& findings_;
    Observer& observer_;
    bool inside_ = false;
    double z_ = 0;
    Extreme floor_{-beyond};
    Extreme ceiling_{beyond};
    Extreme dropOff_{beyond};
};

template <class Observer>
void probeFully(const Level& level, const PositionQuery& query, PositionResult& result, Observer observer) {
    result.floor = result.ceiling = result.dropOff = {};
    result.sectors.clear();
    result.sectorsByCenter.clear();
    result.linedefs.clear();
    result.blockers.clear();
    AllFindings findings{result};
    PositionCheck check(level, query, findings, observer);
    check.run();
    check.report(result);
    for (std::vector<SectorId>* sectors : {&result.sectors, &result.sectorsByCenter}) {
        std::ranges::sort(*sectors);
        sectors->erase(std::unique(sectors->begin(), sectors->end()), sectors->end());
    }
}

} // namespace

LineContact touchLine(const Rect& box, Point2 from, Point2 to) {
    if (!box.overlaps(Rect{from, from}.extend(to))) {
        return LineContact::BoundsOnlyTouch;
    }
    const Point2 along = to - from;
    // The game asks whether floor(a) >= floor(b), which is a >= floor(b). That differs from a >= b only near the line.
    const auto onBack = [](double a, double b) {
        if (std::abs(a - b) <= 1) [[unlikely]] {
            return a >= std::floor(b);
        }
        return a >= b;
    };
    const Point2 a = Point2{box.min.y - from.y, box.max.y - from.y} * along.x;
    const Point2 b = Point2{box.min.x - from.x, box.max.x - from.x} * along.y;
    // These are the two corners furthest to either side.
    const bool straddles =
        onBack(std::max(a.x, a.y), std::min(b.x, b.y)) != onBack(std::min(a.x, a.y), std::max(b.x, b.y));
    return (static_cast<int>(straddles) | static_cast<int>(along.x * along.y == 0)) != 0
               ? LineContact::Hit
               : LineContact::CornersOnOneSide;
}

[[gnu::flatten]] void probeInto(const Level& level, const PositionQuery& query, PositionResult& result) {
    probeFully(level, query, result, Unobserved{});
}

PositionResult probe(const Level& level, const PositionQuery& query) {
    PositionResult result;
    probeInto(level, query, result);
    return result;
}

PositionResult probe(const Level& level, const PositionQuery& query, PositionTrace& trace) {
    trace.clear();
    PositionResult result;
    probeFully(level, query, result, PositionRecorder{trace});
    trace.emplace_back(PositionVerdictStep{});
    return result;
}

[[gnu::flatten]] std::optional<BlockReason> firstBlockReason(const Level& level, const PositionQuery& query) {
    FirstReason findings;
    Unobserved observer;
    PositionCheck(level, query, findings, observer).run();
    return findings.found();
}

std::vector<MapObstacle> obstaclesNear(const Level& level, const PositionQuery& query) {
    std::vector<Element> elements;
    const auto gather = [&](const Quadtree& tree) {
        tree.query(query.position, query.body.radius, elements, [](const QuadtreeCell&, bool) {});
    };
    gather(level.geometry);
    std::vector<MapObstacle> obstacles;
    if (query.things && query.rules == Rules::Doom) {
        gather(level.solidThings);
        for (std::uint32_t i = 0; i < query.bystanders.size(); ++i) {
            obstacles.push_back({MapObstacle::Kind::Bystander, i});
        }
    }
    for (const Element element : elements) {
        if (element.type() != ElementType::Triangle) {
            obstacles.push_back(
                {element.type() == ElementType::Thing ? MapObstacle::Kind::Thing : MapObstacle::Kind::Linedef,
                 element.id()});
        }
    }
    return obstacles;
}

[[gnu::flatten]] std::optional<Influence> influenceOf(const Level& level, const PositionQuery& query,
                                                      MapObstacle obstacle) {
    FirstReason findings;
    Unobserved observer;
    return PositionCheck(level, query, findings, observer).influenceOf(obstacle);
}

[[gnu::flatten]] std::optional<BlockReason> firstBlockReasonAmong(const Level& level, const PositionQuery& query,
                                                                  std::span<const MapObstacle> obstacles) {
    FirstReason findings;
    Unobserved observer;
    PositionCheck(level, query, findings, observer).runAmong(obstacles);
    return findings.found();
}

} // namespace hitscope
