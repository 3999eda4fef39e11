#include "core/analysis/study.h"
#include "core/io/maps/map_reader.h"
#include "core/io/open_file.h"
#include "core/map/probe.h"
#include "core/map/standing.h"
#include "tests/bench/interfaces/measure.h"
#include "tests/support/map_builder.h"
#include "tests/support/scratch.h"
#include "tests/support/surfaces.h"

#include <assimp/Importer.hpp>
#include <fmt/format.h>

namespace hitscope::test {
namespace {

void timeSurveys() {
    const auto surveyCost = [](const SurveyRequests& requests) {
        return Cost{milliseconds(3, [&](int) { runSurveys(requests, {}); }), 0};
    };
    const Study map = Study::of(openFileAsScene(galleryScene("map-10-where-it-stands")));
    const auto stand = [&](int side) { return surveyCost(map.wantedSurveys({{{0, -500}, {1500, 1000}}, side, side})); };
    reportGrowth("stand overlay, a million pixels", stand(316), stand(1000));

    const auto axisMap = [&](int side) {
        SurveyRequests requests = Study::of(openFileAsScene(galleryScene("motion-02-axis-map"))).wantedSurveys();
        requests.axisMap->grid.columns = requests.axisMap->grid.rows = side;
        return surveyCost(requests);
    };
    reportGrowth("axis map, a million pixels", axisMap(316), axisMap(1000));
}

void timeLargeMovers() {
    const Level map12(*readMapFile(locateMapFile("freedoom2.wad", {}))->find("MAP12"), MapScene{}.quadtree);
    // With no wall, nothing cuts a query short.
    Map rooms = cityMap(142);
    std::erase_if(rooms.linedefs,
                  [&](const Linedef& line) { return length(rooms.end(line) - rooms.start(line)) < 128; });
    const Level open(rooms, MapScene{}.quadtree);
    for (const auto& [name, level, middle] :
         {std::tuple("MAP12", &map12, Point2{500, 500}), {"open rooms", &open, {6500, 6500}}}) {
        const auto queryOf = [middle = middle](double radius) {
            return PositionQuery{.position = middle, .body = {.radius = radius}};
        };
        const auto stand = [&, level = level, middle = middle](double radius) {
            return milliseconds(
                3, [&](int) { blockReasonsOver(*level, queryOf(radius), {Rect::around(middle, 1000), 700, 700}); });
        };
        for (const double radius : {32, 128, 512, 2048}) {
            report(fmt::format("stand overlay, {}, radius {}", name, radius), stand(radius), "a quarter of the radius",
                   stand(radius / 4));
        }
        const auto walkTime = [&, level = level, middle = middle](double radius) {
            return milliseconds(3,
                                [&](int) {
                                    for (const Point2 way : {Point2{8, 0}, {0, 8}, {-8, 0}, {0, -8}}) {
                                        walk(*level, queryOf(radius), middle + way);
                                    }
                                }) /
                   4;
        };
        const auto lines = [&, level = level](double radius) {
            return static_cast<double>(probe(*level, queryOf(radius)).linedefs.size());
        };
        for (const double radius : {1024, 4096}) {
            report(fmt::format("walk 8 units, {}, radius {}", name, radius), walkTime(radius),
                   fmt::format("a quarter of the radius, for {:.1f}x the lines", lines(radius) / lines(radius / 4)),
                   walkTime(radius / 4));
        }
    }
}

// Side by side, as one map.
Map copiesOf(const Map& map, int count) {
    constexpr double spacing = 10'000;
    Map all{.name = map.name};
    for (int copy = 0; copy < count; ++copy) {
        const int row = copy / 4;
        const Point2 shift{spacing * (copy % 4), spacing * row};
        const auto vertices = static_cast<VertexId>(all.vertices.size());
        const auto sectors = static_cast<SectorId>(all.sectors.size());
        for (const Point2 vertex : map.vertices) {
            all.vertices.push_back(vertex + shift);
        }
        for (const Linedef& line : map.linedefs) {
            all.linedefs.push_back({line.from + vertices, line.to + vertices, line.front + sectors,
                                    line.twoSided() ? line.back + sectors : noSector, line.blocks});
        }
        for (const Thing& thing : map.things) {
            all.things.push_back({thing.position + shift, thing.type, thing.appears});
        }
        all.sectors.insert(all.sectors.end(), map.sectors.begin(), map.sectors.end());
    }
    return all;
}

void timeAudits(const Scratch& scratch) {
    const auto audit = [&](const Lumps& lumps) {
        return costOf({PROGRAM, "inspect", QString::fromStdString(scratch.write("maps.wad", wadOf(lumps)))}, 2);
    };
    const auto file = readMapFile(locateMapFile("freedoom2.wad", {}));
    const auto largest = [&](int copies) {
        return audit(lumpsOf(copiesOf(*file->find("MAP12"), copies), MapFormat::Udmf));
    };
    reportGrowth("open and audit ten MAP12s as one map", largest(1), largest(10));

    const auto several = [&](int count) {
        Lumps lumps;
        for (int i = 0; i < count; ++i) {
            Map map = *file->find(fmt::format("MAP{:02}", i % 32 + 1));
            map.name = fmt::format("MAP{:02}", i + 1);
            std::ranges::move(lumpsOf(map, MapFormat::Doom), std::back_inserter(lumps));
        }
        return audit(lumps);
    };
    reportGrowth("audit freedoom2's 32 maps ten times over", several(32), several(320));
}

} // namespace

void timeFiles() {
    const Scratch scratch;
    const QString picture = QString::fromStdString(scratch.path("picture.png"));
    const auto render = [&](const std::string& file, const QStringList& options, int repeats) {
        return costOf(QStringList{PROGRAM, "render", QString::fromStdString(file), "-o", picture} + options, repeats);
    };
    const auto firstFrame = [&](std::string_view name, const std::string& file, const QStringList& options,
                                int repeats) {
        const Cost cost = render(file, QStringList{"--view", "window"} + options, repeats);
        fmt::print("{:<40} {:9.2f} ms  {:6.0f} MB\n", fmt::format("start, and save the window: {}", name),
                   cost.milliseconds, cost.megabytes);
        return cost;
    };
    const std::string pair = galleryScene("pair-01-edge-axis-wins");
    report("", firstFrame("a pair", pair, {}, 5).milliseconds, "a bare Qt3D program that does the same",
           costOf({BARE_QT3D, "1280", "800", picture}, 5).milliseconds);
    firstFrame("MAP12", "freedoom2.wad", {"--map", "MAP12"}, 3);

    for (const int side : {71, 708}) {
        const std::string mesh = scratch.write("ground.stl", binaryStl(heightField(side, rollingHeight)));
        firstFrame("a mesh", mesh, {}, 1);
        report(fmt::format("open an STL of {} triangles", 2 * side * side),
               milliseconds(3, [&](int) { Study::of(openFileAsScene(mesh)); }), "Assimp's import",
               milliseconds(3, [&](int) { Assimp::Importer().ReadFile(mesh, 0); }));
    }

    const std::string obj = scratch.write("ground.obj", objText(heightField(708, rollingHeight)));
    report("open an OBJ of a million triangles", milliseconds(3, [&](int) { Study::of(openFileAsScene(obj)); }),
           "Assimp's import", milliseconds(3, [&](int) { Assimp::Importer().ReadFile(obj, 0); }));

    timeAudits(scratch);
    reportGrowth("export at 3840x2160", render(pair, {"--size", "1214x683"}, 2),
                 render(pair, {"--size", "3840x2160"}, 2));
    timeSurveys();
    timeLargeMovers();
}

} // namespace hitscope::test
