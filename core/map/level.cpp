#include "core/map/level.h"

#include "core/base/input_error.h"
#include "core/map/thing_types.h"

namespace hitscope {
namespace {

// The game floors its cross products, so a line reaches whatever is within 1 of it in those units.
bool linedefEnters(const Map& map, const Linedef& line, const Rect& cell) {
    const Point2 start = map.start(line);
    const Point2 along = map.end(line) - start;
    return cross(along, cell.leftmostCorner(along) - start) >= -2 &&
           cross(along, cell.leftmostCorner(along * -1) - start) <= 2;
}

Quadtree indexGeometry(const Map& map, const Tessellation& tessellation, QuadtreeSettings settings,
                       const std::stop_token& stop) {
    const std::vector<SectorTriangle>& triangles = tessellation.triangles;
    const bool leaky = tessellation.leaks;
    std::vector<Quadtree::Entry> entries;
    entries.reserve(triangles.size() + map.linedefs.size());
    for (std::uint32_t id = 0; id < triangles.size(); ++id) {
        entries.push_back({triangles[id].bounds(), {ElementType::Triangle, id}});
    }
    for (LinedefId id = 0; id < map.linedefs.size(); ++id) {
        if (map.linedefs[id].usable) {
            entries.push_back({map.bounds(map.linedefs[id]), {ElementType::Linedef, id}});
        }
    }
    const auto needs = [&](Element element, const Rect& cell) {
        if (element.type() == ElementType::Linedef) {
            return linedefEnters(map, map.linedefs[element.id()], cell.grown(settings.margin));
        }
        const SectorTriangle& triangle = triangles[element.id()];
        return (triangle.bounds().touches(cell) && triangle.reaches(cell)) ||
               (settings.margin > 0 && cell.grown(settings.margin).contains(triangle.center()));
    };
    // The one sector that fills a leaf, if its triangles and linedefs show that there is one.
    const auto fillingSector = [&](const Rect& cell, std::span<const Element> elements) {
        throwIfCanceled(stop);
        SectorId sector = noSector;
        for (const Element element : elements) {
            if (element.type() == ElementType::Linedef) {
                const Linedef& line = map.linedefs[element.id()];
                if (map.bounds(line).touches(cell) && linedefEnters(map, line, cell)) {
                    return noSector;
                }
            } else if (const SectorTriangle& triangle = triangles[element.id()];
                       triangle.bounds().touches(cell) && triangle.reaches(cell)) {
                if (leaky || (sector != noSector && sector != triangle.sector)) {
                    return noSector;
                }
                sector = triangle.sector;
            }
        }
        return sector;
    };
    return {entries, settings, needs, fillingSector};
}

Quadtree indexSolidThings(const Map& map) {
    std::vector<Quadtree::Entry> entries;
    for (ThingId id = 0; id < map.things.size(); ++id) {
        if (const ThingType* type = typeOf(map, map.things[id]);
            type != nullptr && (type->isSolid() || type->isNumberedStart())) {
            entries.push_back({Rect::around(map.things[id].position, type->radius), {ElementType::Thing, id}});
        }
    }
    constexpr double widestCommonMonster = 32;
    return {entries, {.margin = widestCommonMonster}, [](Element, const Rect&) { return true; }};
}

} // namespace

Level::Level(Map source, QuadtreeSettings settings, const std::stop_token& stop)
    : map(std::move(source)), tessellation(tessellate(map, stop)),
      geometry(indexGeometry(map, tessellation, settings, stop)), solidThings(indexSolidThings(map)) {
    lines.resize(map.linedefs.size());
    for (LinedefId id = 0; id < lines.size(); ++id) {
        if (const Linedef& line = map.linedefs[id]; line.usable) {
            lines[id] = {map.start(line), map.end(line), line.front, line.back, line.blocks};
            bounds.extend(map.start(line)).extend(map.end(line));
        }
    }
}

Rect Level::boundsOf(Element element) const {
    return element.type() == ElementType::Triangle
               ? tessellation.triangles[element.id()].bounds()
               : Rect().extend(lines[element.id()].start).extend(lines[element.id()].end);
}

std::vector<MapProblem> Level::problems() const {
    std::vector<MapProblem> all = map.problems;
    all.insert(all.end(), tessellation.problems.begin(), tessellation.problems.end());
    return all;
}

std::vector<double> Level::sectorAreas() const {
    std::vector<double> areas(map.sectors.size());
    for (const SectorTriangle& triangle : tessellation.triangles) {
        areas[triangle.sector] += triangle.area();
    }
    return areas;
}

} // namespace hitscope
