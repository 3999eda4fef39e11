#include "core/map/probe.h"
#include "tests/support/map_builder.h"
#include "tests/support/suite.h"

namespace hitscope::test {

class TessellationTest : public QObject {
    Q_OBJECT

    static bool reports(const Level& level, ProblemKind kind) {
        return std::ranges::any_of(level.problems(),
                                   [&](const MapProblem& problem) { return problem.kind == kind && problem.position; });
    }
    static std::vector<SectorId> sectorsAt(const Level& level, Point2 point) {
        return probe(level, {.position = point, .body = {.radius = 1}}).sectors;
    }

private Q_SLOTS:
    void holesAndIslandsGetTheirAreas() {
        MapBuilder builder;
        const SectorId outer = builder.room({{0, 0}, {100, 100}});
        builder.room({{10, 10}, {30, 30}}, 8, 128, outer);
        builder.polygon({{50, 50}, {90, 50}, {50, 90}}, outer);
        builder.line({40, 10}, {60, 30}, outer, outer); // A trigger line is no fault.
        const Level level(builder.map);
        QCOMPARE(level.sectorAreas(), (std::vector<double>{8800, 400}));
        QVERIFY(level.problems().empty());
    }

    void anUnclosedSectorKeepsItsFloor() {
        Map map = stairsMap();
        map.linedefs[1].usable = false;
        const Level level(map);
        QVERIFY(reports(level, ProblemKind::UnclosedSector));
        QCOMPARE(level.sectorAreas(), std::vector<double>(5, 128 * 128));
    }

    void roomsThatLostTheirDividerStayApart() {
        Map map = stairsMap();
        map.linedefs[2].usable = false;
        const Level level(map);
        QCOMPARE(sectorsAt(level, {20, 64}), std::vector<SectorId>{0});
        QCOMPARE(sectorsAt(level, {240, 64}), std::vector<SectorId>{1});
    }

    void oneWrongNumberIsOutvoted() {
        Map map = stairsMap();
        map.linedefs[0].front = 3;
        const Level level(map);
        QVERIFY(reports(level, ProblemKind::OverlappingSectors));
        QCOMPARE(level.sectorAreas(), std::vector<double>(5, 128 * 128));
    }

    void aSelfReferencingSectorFillsItsOutline() {
        MapBuilder builder;
        builder.room({{0, 0}, {100, 100}});
        builder.room({{5, 5}, {95, 95}}, -32, 128, 1);
        const Level level(builder.map);
        QCOMPARE(level.sectorAreas(), (std::vector<double>{1900, 8100}));
        QVERIFY(reports(level, ProblemKind::SelfReferencingSector));
    }

    void crossingAndOverlappingRoomsAreCoveredOnce() {
        MapBuilder builder;
        builder.room({{0, 0}, {100, 100}});
        builder.room({{50, 50}, {150, 150}});
        builder.room({{-100, 20}, {0, 60}});
        const Level level(builder.map);
        QVERIFY(reports(level, ProblemKind::CrossingLinedefs) && reports(level, ProblemKind::OverlappingLinedefs));
        const std::vector<double> areas = level.sectorAreas();
        QCOMPARE(areas[0] + areas[1], 17'500);
        QCOMPARE(areas[2], 4000);
    }

    void mapsWithNoAreaOpen() {
        MapBuilder builder;
        QVERIFY(!probe(Level(builder.map), {}).allowed());
        builder.line({0, 0}, {50, 0}, builder.sector(0, 128));
        builder.line({9, 0}, {9, 0}, 0);
        QVERIFY(reports(Level(builder.map), ProblemKind::ZeroLength));
        QCOMPARE(probe(Level(builder.map), {{30, 0}}).linedefs, std::vector<LinedefId>{0});
    }

    void aTangleIsRefused() {
        MapBuilder builder;
        const SectorId sector = builder.sector(0, 128);
        for (int i = 1; i < 400; ++i) {
            builder.line({0, 8.0 * i}, {3200, 8.0 * i}, sector, sector);
            builder.line({8.0 * i, 0}, {8.0 * i, 3200}, sector, sector);
        }
        VERIFY_CONTAINS(refusalOf([&] { return Level(builder.map); }), "cross more than");
    }
};

REGISTER_SUITE(TessellationTest);

} // namespace hitscope::test

#include "tessellation_test.moc"
