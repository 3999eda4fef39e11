#include "core/io/maps/map_reader.h"
#include "core/map/probe.h"
#include "core/map/thing_types.h"
#include "tests/support/dice.h"
#include "tests/support/suite.h"

#include <set>

namespace hitscope::test {

// All 100 maps of Debian's freedoom and freedm.
class FreedoomTest : public QObject {
    Q_OBJECT

    // The shoelace formula over each sector's sides.
    static std::vector<double> areasFromSides(const Map& map) {
        std::vector<double> areas(map.sectors.size());
        for (const Linedef& line : map.linedefs) {
            const double swept = cross(map.end(line), map.start(line)) / 2;
            if (line.front != noSector) {
                areas[line.front] += swept;
            }
            if (line.back != noSector) {
                areas[line.back] -= swept;
            }
        }
        return areas;
    }

    // Sectors that a problem names, or that lie around it.
    static std::set<SectorId> unsoundSectors(const Level& level) {
        std::set<SectorId> sectors;
        for (const MapProblem& problem : level.tessellation.problems) {
            const std::vector<SectorId> around = probe(level, {problem.position.value()}).sectors;
            sectors.insert(around.begin(), around.end());
            sectors.insert(problem.sector.value_or(noSector));
        }
        return sectors;
    }

    // Every linedef and triangle, with no tree.
    static void compareWithScan(const Level& level, const PositionQuery& query) {
        std::vector<LinedefId> linedefs;
        std::set<SectorId> byCenter;
        for (LinedefId id = 0; id < level.map.linedefs.size(); ++id) {
            const Linedef& line = level.map.linedefs[id];
            if (touchLine(query.bounds(), level.map.start(line), level.map.end(line)) == LineContact::Hit) {
                linedefs.push_back(id);
            }
        }
        for (const SectorTriangle& triangle : level.tessellation.triangles) {
            const auto leftOf = [&](int i) {
                return cross(triangle.corners[(i + 1) % 3] - triangle.corners[i],
                             query.position - triangle.corners[i]) >= 0;
            };
            const Point2 offset = triangle.center() - query.position;
            if ((leftOf(0) && leftOf(1) && leftOf(2)) ||
                std::max(std::abs(offset.x), std::abs(offset.y)) < query.body.radius) {
                byCenter.insert(triangle.sector);
            }
        }
        PositionTrace trace;
        const PositionResult result = probe(level, query);
        QCOMPARE(result.linedefs, linedefs);
        QCOMPARE(result.sectorsByCenter, std::vector(byCenter.begin(), byCenter.end()));
        QVERIFY(result == probe(level, query, trace));
        const auto reason = firstBlockReason(level, query);
        QVERIFY(result.allowed() ? !reason : reason == std::ranges::min(result.blockers, {}, &Blocker::reason).reason);
    }

private Q_SLOTS:
    void everyMap_data() {
        QTest::addColumn<int>("maps");
        QTest::newRow("freedoom1.wad") << 36;
        QTest::newRow("freedoom2.wad") << 32;
        QTest::newRow("freedm.wad") << 32;
    }

    void everyMap() {
        QFETCH(const int, maps);
        const auto file = readMapFile(locateMapFile(QTest::currentDataTag(), {}));
        QCOMPARE(std::ssize(file->entries), maps);
        Dice dice(maps);
        std::size_t excused = 0;
        for (const MapFile::Entry& entry : file->entries) {
            const QuadtreeSettings odd{1 + dice.below(40), dice.below(13), 10.0 * dice.below(3)};
            const Level level(*file->find(entry.name),
                              dice.chance(0.8) ? QuadtreeSettings{.margin = 16.0 * dice.below(2)} : odd);
            const std::vector<double> expected = areasFromSides(level.map);
            const std::vector<double> areas = level.sectorAreas();
            const std::set<SectorId> unsound = unsoundSectors(level);
            excused += unsound.size();
            for (SectorId id = 0; id < areas.size(); ++id) {
                QVERIFY2(unsound.contains(id) || std::abs(areas[id] - expected[id]) < 1e-6,
                         qPrintable(QString("%1 sector %2").arg(entry.name.c_str()).arg(id)));
            }
            for (int i = 0; i < 150 && !QTest::currentTestFailed(); ++i) {
                const Point2 vertex = level.map.vertices[dice.below(static_cast<int>(level.map.vertices.size()))];
                const Point2 offset = i % 2 == 0 ? Point2{8.0 * (dice.below(9) - 4), 8.0 * (dice.below(9) - 4)}
                                                 : Point2{dice.between(-60, 60), dice.between(-60, 60)};
                const MoverBody body{static_cast<MoverKind>(i % 3), std::array{16.0, 16.0, 20.0, 1.0, 128.0}[i % 5]};
                compareWithScan(level,
                                {vertex + offset, i % 7 == 0 ? std::optional(dice.between(-64, 64)) : std::nullopt,
                                 body, i % 11 == 0 ? Rules::Basic : Rules::Doom});
            }
        }
        QVERIFY(excused < 30);
    }
};

REGISTER_SUITE(FreedoomTest);

} // namespace hitscope::test

#include "freedoom_test.moc"
