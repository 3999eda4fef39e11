#include "core/io/files/files.h"
#include "core/io/maps/map_reader.h"
#include "core/map/probe.h"
#include "core/scene/limits.h"
#include "core/scene/scene.h"
#include "tests/bench/contest.h"
#include "tests/bench/map_baselines.h"
#include "tests/support/dice.h"

namespace hitscope::test {
namespace {

constexpr std::size_t positionCount = 131'072;

// Inside the map: evenly by area, or within 48 units of a linedef, which favors the detailed parts.
std::vector<Point2> positionsIn(const Level& level, bool detailed) {
    std::vector<Point2> positions;
    Dice dice(1);
    while (positions.size() < positionCount) {
        const Point2 middle =
            level.map.middle(level.map.linedefs[dice.below(static_cast<int>(level.map.linedefs.size()))]);
        const Rect area = detailed ? Rect::around(middle, 48) : level.bounds;
        // Odd 256ths, so that none is on a line that runs along the grid, where the game's choice of sector is
        // arbitrary.
        const auto coordinate = [&](double low, double high) {
            return (2 * std::floor(128 * dice.between(low, high)) + 1) / 256;
        };
        const Point2 position{coordinate(area.min.x, area.max.x), coordinate(area.min.y, area.max.y)};
        if (firstBlockReason(level, {position}) != BlockReason::OutsideMap) {
            positions.push_back(position);
        }
    }
    return positions;
}

} // namespace

// The checksum is the number of allowed positions.
void enterMaps() {
    for (const auto& [wad, name] : {std::pair("freedoom2.wad", "MAP12"), {"freedoom1.wad", "E1M5"}}) {
        const std::filesystem::path path = locateMapFile(wad, {});
        const auto level = std::make_shared<const Level>(*readMapFile(path)->find(name));
        // As `probe --verdict` does.
        const AllowedCounter ours = [level](std::span<const Point2> positions) {
            PositionQuery query{.things = false};
            return std::ranges::count_if(positions, [&](Point2 position) {
                query.position = position;
                return !firstBlockReason(*level, query);
            });
        };
        const AllowedCounter asInProbe = [level](std::span<const Point2> positions) {
            PositionResult result;
            return std::ranges::count_if(positions, [&](Point2 position) {
                probeInto(*level, {.position = position, .things = false}, result);
                return result.allowed();
            });
        };
        const AllowedCounter asInWindow = [walked = std::make_shared<const Level>(level->map, MapScene().quadtree)](
                                              std::span<const Point2> positions) {
            return std::ranges::count_if(positions, [&](Point2 position) {
                return probe(*walked, {.position = position, .things = false}).allowed();
            });
        };
        const std::array contestants{
            std::pair("hitscope", ours), std::pair("as-in-probe", asInProbe), std::pair("as-in-window", asInWindow),
            std::pair("blockmap", blockmapBaseline(level->map, readFile(path, limits::wadBytes))),
            std::pair("rtree", rtreeBaseline(*level))};
        for (const bool detailed : {false, true}) {
            const std::vector<Point2> positions = positionsIn(*level, detailed);
            for (const auto& contestant : contestants) {
                enter(std::string("map/") + name + (detailed ? "/detailed/" : "/uniform/") + contestant.first,
                      positionCount, 12, [positions, count = contestant.second] {
                          Pass pass;
                          pass.time([&] { return count(positions); });
                          return pass;
                      });
            }
        }
    }
}

} // namespace hitscope::test
