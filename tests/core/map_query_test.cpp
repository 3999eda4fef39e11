#include "core/map/audit.h"
#include "core/map/probe.h"
#include "core/map/standing.h"
#include "core/map/walk.h"
#include "tests/support/dice.h"
#include "tests/support/map_builder.h"
#include "tests/support/suite.h"

#include <set>

namespace hitscope::test {

class MapQueryTest : public QObject {
    Q_OBJECT

    const Level stairs_{stairsMap()};
    const MoverBody imp_{MoverKind::Monster, 20};

    static std::vector<BlockReason> reasons(const Level& level, const PositionQuery& query) {
        std::vector<BlockReason> found;
        for (const Blocker& blocker : probe(level, query).blockers) {
            found.push_back(blocker.reason);
        }
        return found;
    }
    using enum BlockReason;
    using Reasons = std::vector<BlockReason>;

private Q_SLOTS:
    void theStandOverlayIsTheVerdictOfEachCell() {
        Dice dice(1);
        std::set<std::optional<BlockReason>> met;
        for (int trial = 0; trial < 120; ++trial) {
            Map map = cityMap(8);
            // Most pillars go, or their walls would decide nearly every cell.
            std::erase_if(map.linedefs, [&, bare = trial % 4 != 0](const Linedef& line) {
                return bare && length(map.end(line) - map.start(line)) < 128;
            });
            for (Sector& sector : map.sectors) {
                sector = {8.0 * dice.below(6), dice.chance(0.03) ? 70.0 : 160};
            }
            for (Linedef& line : map.linedefs) {
                line.blocks = {dice.chance(0.01), dice.chance(0.01), false, dice.chance(0.01)};
            }
            const Level level(map, {.margin = dice.chance() ? 0.0 : 16});
            const PositionQuery query{
                .body = {static_cast<MoverKind>(dice.below(3)), std::round(dice.magnitude(0, 2.5))},
                .rules = dice.chance(0.8) ? Rules::Doom : Rules::Basic,
                .things = dice.chance(0.3),
                .liftedThings = {2},
                .bystanders = {{1, {-2200, -2100}, 30}}};
            // Cells on whole numbers touch lines exactly.
            const double cell = std::exp2(dice.below(6));
            const Point2 corner{-2600.5 + dice.below(800), -2600.5 + dice.below(800)};
            const SampleGrid grid{{corner, corner + Point2{37 * cell, 50 * cell}}, 37, 50};
            const auto reasons = blockReasonsOver(level, query, grid);
            for (int i = 0; i < 37 * 50; ++i) {
                PositionQuery one = query;
                one.position = grid.centerOf(i % 37, i / 37);
                const std::vector<Blocker> blockers = probe(level, one).blockers;
                QVERIFY(reasons[i] == (blockers.empty()
                                           ? std::nullopt
                                           : std::optional(std::ranges::min(blockers, {}, &Blocker::reason).reason)));
                met.insert(reasons[i]);
            }
        }
        QVERIFY(met.size() >= 11);
    }

    void touchingAWallIsFree() {
        QCOMPARE(reasons(stairs_, {{16, 16}}), Reasons{});
        QCOMPARE(reasons(stairs_, {{15.99, 64}}), Reasons{OneSided});
        QCOMPARE(reasons(stairs_, {{-100, 64}}), Reasons{OutsideMap});
    }

    void aDiagonalIsHitOnlyBetweenCorners() {
        QCOMPARE(touchLine(Rect::around({0, 0}, 16), {0, 40}, {40, 0}), LineContact::CornersOnOneSide);
        QCOMPARE(touchLine(Rect::around({5, 4}, 16), {0, 40}, {40, 0}), LineContact::Hit);
        // A corner exactly on the line counts as on its back, so it hits from the front and not from behind.
        QCOMPARE(touchLine(Rect::around({4, 4}, 16), {0, 40}, {40, 0}), LineContact::Hit);
        QCOMPARE(touchLine(Rect::around({4, 4}, 16), {40, 0}, {0, 40}), LineContact::CornersOnOneSide);
    }

    void theStepIsMeasuredFromTheMoversHeight() {
        const PositionResult climbing = probe(stairs_, {{120, 40}});
        QVERIFY(climbing.allowed());
        QCOMPARE(climbing.floor.height, 16);
        QCOMPARE(climbing.sectors, (std::vector<SectorId>{0, 1}));
        QCOMPARE(climbing.sectorsByCenter, std::vector<SectorId>{0});
        QCOMPARE(reasons(stairs_, {{380, 64}}), Reasons{StepTooHigh});
        QCOMPARE(reasons(stairs_, {{380, 64}, 72}), Reasons{});
        QCOMPARE(reasons(stairs_, {{380, 64}, 71.5}), Reasons{StepTooHigh});
    }

    void ceilingsAndLedgesBlockUnderDoomRulesOnly() {
        for (const auto& [query, reason] : {std::pair(PositionQuery{{510, 64}}, OpeningTooLow),
                                            {{{64, 64}, 150}, CeilingTooLow},
                                            {{{390, 64}, {}, imp_}, DropOff},
                                            {{{160, 80}}, Thing}}) {
            QCOMPARE(reasons(stairs_, query), Reasons{reason});
            PositionQuery basic = query;
            basic.rules = Rules::Basic;
            QCOMPARE(reasons(stairs_, basic), Reasons{});
        }
        QCOMPARE(reasons(stairs_, {{380, 64}, {}, {}, Rules::Basic}), Reasons{StepTooHigh});
        QCOMPARE(reasons(stairs_, {{390, 64}, {}, {MoverKind::FloatingMonster}}), Reasons{});
    }

    void flagsStopWhomTheyName() {
        for (const auto& [blocks, forPlayer, forMonster] :
             {std::tuple(Blocking{.everyone = true}, Reasons{Impassable}, Reasons{Impassable}),
              {{.monsters = true}, {}, {BlocksMonsters}},
              {{.players = true}, {BlocksPlayers}, {}}}) {
            Map map = stairsMap();
            map.linedefs[2].blocks = blocks;
            QCOMPARE(reasons(Level(map), {{128, 40}}), forPlayer);
            QCOMPARE(reasons(Level(map), {{128, 40}, {}, imp_}), forMonster);
        }
    }

    void thingsBlockByTheSumOfRadii() {
        QCOMPARE(reasons(stairs_, {{192, 68}}), Reasons{});
        QCOMPARE(reasons(stairs_, {{192, 68.01}}), Reasons{Thing});
        QCOMPARE(reasons(stairs_, {.position = {192, 100}, .things = false}), Reasons{});
        QCOMPARE(reasons(stairs_, {{64, 40}}), Reasons{}); // A player start.
        QCOMPARE(reasons(stairs_, {.position = {64, 40}, .bystanders = {{1, {90, 40}, 16}}}), Reasons{Mover});
    }

    void theAuditKeepsGamesApart() {
        MapBuilder builder;
        builder.map = stairsMap();
        builder.thing(3001, {64, 100}, {0b00011, Appearance::AllModes});
        builder.thing(3002, {70, 96}, {0b11000, Appearance::AllModes});   // Never on the same skill.
        builder.thing(3004, {64, 20}, {0b11111, Appearance::Deathmatch}); // Never with player 1's start.
        builder.thing(9999, {0, 0});
        QVERIFY(findStuckThings(Level(builder.map)).empty());
        std::map<ThingId, BlockReason> expected{{1, Thing}};
        for (const auto& [type, position, reason] : {std::tuple(3001, Point2{200, 90}, Thing),
                                                     {9, {300, 10}, OneSided},
                                                     {3001, {576, 64}, OpeningTooLow},
                                                     {3001, {390, 64}, DropOff},
                                                     {2, {0, -200}, OutsideMap}}) {
            expected[builder.thing(type, position)] = reason;
        }
        std::map<ThingId, BlockReason> found;
        for (const StuckThing& stuck : findStuckThings(Level(builder.map))) {
            found[stuck.thing] = stuck.blockers[0].reason;
        }
        QCOMPARE(found, expected);
    }

    void aWalkClimbsStairsAndStopsAtTheLedge() {
        const Walk walked = walk(stairs_, {{64, 40}}, {5000, 40});
        QVERIFY(walked.position == (Point2{368, 40}));
        QCOMPARE(walked.z, 32);
        QCOMPARE(reasons(stairs_, {walked.trail.back().attempted, walked.trail.back().z}), Reasons{StepTooHigh});
        QCOMPARE(carriedHeight(stairs_, {{64, 40}}, {450, 40}), 32);
    }

    void aWalkSlidesAlongWalls() {
        QVERIFY(length(walk(stairs_, {{30, 40}}, {100, -500}).position - Point2{100, 16}) < 0.1);
        MapBuilder builder;
        builder.polygon({{0, 0}, {0, 400}, {400, 0}}, builder.sector(0, 128));
        const Point2 end = walk(Level(builder.map), {{40, 40}}, {400, 200}).position;
        QVERIFY(length(end - Point2{284, 84}) < 1);
    }

    void aStuckMoverCanOnlyBackOut() {
        QVERIFY(walk(stairs_, {{380, 64}}, {450, 64}).position == (Point2{380, 64}));
        QVERIFY(walk(stairs_, {{380, 64}}, {300, 64}).position == (Point2{300, 64}));
        QVERIFY(walk(stairs_, {{64, 8}}, {64, -200}).position == (Point2{64, 8}));
        QVERIFY(walk(stairs_, {{64, 8}}, {64, 500}).position == (Point2{64, 112}));
    }

    void startsCanBeStuckInEachOther() {
        Map map = stairsMap();
        map.things.insert(map.things.end(), {{{70, 40}, 2, {}}, {{64, 40}, 11, {}}});
        const std::vector<StuckThing> stuck = findStuckThings(Level(map));
        QVERIFY(stuck.size() == 2 && stuck[0].blockers[0].thing == 2U && stuck[1].blockers[0].thing == 0U);
    }

    void noWalkTunnels() {
        MapBuilder builder;
        builder.polygon({{0, 0}, {10, 200}, {190, 170}, {201, 3}}, builder.sector(0, 128));
        builder.room({{202, -100}, {600, 300}});
        const Level level(builder.map);
        Dice dice(1);
        PositionQuery query{{100, 100}};
        for (int i = 0; i < 400; ++i) {
            query.body.radius = i < 200 ? 16 : 0.5;
            query.position = walk(level, query, {dice.between(-3000, 3000), dice.between(-3000, 3000)}).position;
            const PositionResult result = probe(level, query);
            QVERIFY(result.allowed() && result.sectors == std::vector<SectorId>{0});
        }
    }
};

REGISTER_SUITE(MapQueryTest);

} // namespace hitscope::test

#include "map_query_test.moc"
