#include "core/present/map/map_backdrops.h"

#include "core/map/probe.h"

namespace hitscope {
namespace {

// Walls are cut off at this height, so that the rooms behind them can be seen.
constexpr double shownWallHeight = 64;

// By rank and not by height, so that a step of 8 shows in a map that is 1,000 tall.
std::vector<double> floorShades(const Map& map) {
    std::vector<double> heights;
    heights.reserve(map.sectors.size());
    for (const Sector& sector : map.sectors) {
        heights.push_back(sector.floor);
    }
    std::vector<double> levels = heights;
    std::ranges::sort(levels);
    levels.erase(std::unique(levels.begin(), levels.end()), levels.end());
    for (double& height : heights) {
        const double rank = (static_cast<double>(std::ranges::lower_bound(levels, height) - levels.begin()) + 0.5) /
                            static_cast<double>(levels.size());
        height = rank < 0.5 ? 1.1 * (rank - 0.5) : 0.3 * (rank - 0.5);
    }
    return heights;
}

void addFloors(DrawLayer& layer, const Level& level, const LayerSet& layers, bool raised) {
    const std::vector<double> shades = floorShades(level.map);
    const std::vector<SectorTriangle>& triangles = level.tessellation.triangles;
    for (std::uint32_t id = 0; id < triangles.size(); ++id) {
        const SectorTriangle& triangle = triangles[id];
        const double z = raised ? level.map.sectors[triangle.sector].floor : 0;
        const std::array corners{lifted(triangle.corners[0], z), lifted(triangle.corners[1], z),
                                 lifted(triangle.corners[2], z)};
        const Paint paint =
            layers.has(Layer::Sectors) || raised
                ? Paint(Role::Floor, 1, raised ? 0.04 + shades[triangle.sector] / 2 : shades[triangle.sector])
                : Paint(Role::Canvas, 0);
        layer.faces.push_back({corners, paint, {ItemKind::SectorTriangle, id, triangle.sector}});
        for (std::size_t i = 0; i < 3 && layers.has(Layer::Triangles); ++i) {
            // An inner edge belongs to two triangles, and runs opposite ways in them. The rest are linedefs.
            if (triangle.corners[i] < triangle.corners[(i + 1) % 3] || !layers.has(Layer::Linedefs)) {
                layer.lines.push_back({corners[i], corners[(i + 1) % 3], Role::Wire, 1});
            }
        }
    }
}

Role roleOfLinedef(const Linedef& line) {
    if (!line.twoSided()) {
        return Role::OneSided;
    }
    return line.blocks.any() ? Role::Rival : Role::TwoSided;
}

Role roleOfThing(const ThingType* type) {
    if (type == nullptr || type->kind == ThingKind::Passable) {
        return Role::Muted;
    }
    if (type->kind == ThingKind::PlayerStart) {
        return Role::Good;
    }
    return type->isMonster() ? Role::Edge : Role::TwoSided;
}

void addPlanThing(DrawLayer& layer, const Map& map, ThingId id) {
    const Thing& thing = map.things[id];
    const ThingType* type = typeOf(map, thing);
    const Item item{ItemKind::Thing, id};
    const bool sized = type != nullptr && type->kind != ThingKind::Passable;
    const Rect square = Rect::around(thing.position, sized ? type->radius : 3);
    // One that is absent from single play on skill 4 blocks no plain mover.
    const bool present = thing.appears.sharesAGameWith(Appearance::singlePlayOnSkill4()) && sized && type->isSolid();
    layer.fill(cornersOf(square), {roleOfThing(type), present || !sized ? 0.3 : 0.02}, item);
    if (sized) {
        layer.outline(cornersOf(square), {roleOfThing(type), present ? 0.9 : 0.45}, 1, LineStyle::Solid, item);
    }
    if (type == nullptr) {
        layer.labels.push_back({lifted(thing.position), "?", Role::Muted});
    }
}

// It faces the side that is on the right of from -> to, and is culled from the other.
void addWall(DrawLayer& layer, Point2 from, Point2 to, double bottom, double top, Paint paint, Item item) {
    if (top <= bottom) {
        return;
    }
    layer.faces.push_back(
        {{lifted(from, bottom), lifted(to, bottom), lifted(to, top)}, paint, item, {true, true, false}});
    layer.faces.push_back(
        {{lifted(from, bottom), lifted(to, top), lifted(from, top)}, paint, item, {false, true, true}});
}

void addWalls(DrawLayer& layer, const Map& map, LinedefId id) {
    const Linedef& line = map.linedefs[id];
    const Item item{ItemKind::Linedef, id};
    for (const bool front : {true, false}) {
        const SectorId nearSide = front ? line.front : line.back;
        const SectorId farSide = front ? line.back : line.front;
        if (nearSide == noSector) {
            continue;
        }
        const Point2 from = front ? map.start(line) : map.end(line);
        const Point2 to = front ? map.end(line) : map.start(line);
        const Sector& own = map.sectors[nearSide];
        const double top = std::min(own.ceiling, own.floor + shownWallHeight);
        addWall(layer, from, to, own.floor, farSide == noSector ? top : map.sectors[farSide].floor, Role::Wall, item);
        if (farSide != noSector) {
            addWall(layer, from, to, std::max(own.floor, map.sectors[farSide].ceiling), top, {Role::Wall, 1, -0.2},
                    item);
        }
    }
    const double z = floorBeside(map, line);
    layer.lines.push_back(
        {lifted(map.start(line), z), lifted(map.end(line), z), {roleOfLinedef(line), 0.75}, 1, LineStyle::Solid, item});
}

} // namespace

double floorBeside(const Map& map, const Linedef& line) {
    const auto floorOf = [&](SectorId side) {
        return side == noSector ? -std::numeric_limits<double>::infinity() : map.sectors[side].floor;
    };
    return std::max(floorOf(line.front), floorOf(line.back));
}

DrawLayer mapPlan(const Level& level, const LayerSet& layers, std::span<const ThingId> leftOut) {
    const Map& map = level.map;
    DrawLayer layer;
    addFloors(layer, level, layers, false);
    for (const QuadtreeCell& cell :
         layers.has(Layer::AllCells) ? level.geometry.leaves() : std::vector<QuadtreeCell>()) {
        const std::array corners = cornersOf(cell.bounds);
        layer.lines.push_back({corners[0], corners[1], {Role::Cell, 0.4}, 1});
        layer.lines.push_back({corners[0], corners[3], {Role::Cell, 0.4}, 1});
    }
    for (ThingId id = 0; id < map.things.size() && layers.has(Layer::Things); ++id) {
        if (std::ranges::count(leftOut, id) == 0) {
            addPlanThing(layer, map, id);
        }
    }
    for (LinedefId id = 0; id < map.linedefs.size() && layers.has(Layer::Linedefs); ++id) {
        const Linedef& line = map.linedefs[id];
        const Role role = roleOfLinedef(line);
        if (line.usable) {
            layer.lines.push_back({lifted(map.start(line)),
                                   lifted(map.end(line)),
                                   role,
                                   role == Role::TwoSided ? 1 : 2.0,
                                   LineStyle::Ticked,
                                   {ItemKind::Linedef, id}});
        }
    }
    return layer;
}

DrawLayer mapRelief(const Level& level, const LayerSet& layers, std::span<const ThingId> leftOut) {
    const Map& map = level.map;
    DrawLayer layer;
    addFloors(layer, level, layers, true);
    for (LinedefId id = 0; id < map.linedefs.size(); ++id) {
        if (map.linedefs[id].usable) {
            addWalls(layer, map, id);
        }
    }
    for (ThingId id = 0; id < map.things.size() && layers.has(Layer::Things); ++id) {
        const Thing& thing = map.things[id];
        const ThingType* type = typeOf(map, thing);
        if (type == nullptr || !type->isSolid() || !thing.appears.sharesAGameWith(Appearance::singlePlayOnSkill4()) ||
            std::ranges::count(leftOut, id) > 0) {
            continue;
        }
        const double floor = probe(level, {.position = thing.position, .body = {.radius = 1}, .things = false}).z;
        const Box box{lifted(thing.position, floor + type->height / 2), {type->radius, type->radius, type->height / 2}};
        layer.fill(box, {roleOfThing(type), 1, -0.5}, {ItemKind::Thing, id});
        // Its inside too, which shows when the cutaway takes off its top.
        layer.fill(Box{box.center, -0.98 * box.halfExtents}, {roleOfThing(type), 1, -0.5}, {ItemKind::Thing, id});
        layer.outline(box, roleOfThing(type), 1, LineStyle::Solid, {ItemKind::Thing, id});
    }
    return layer;
}

namespace {

struct StandColor {
    const char* name;
    Role role;
};
constexpr std::array<StandColor, 7> standColors{{{"", Role::Canvas},
                                                 {"Wall", Role::Bad},
                                                 {"Flagged line", Role::Rival},
                                                 {"Thing", Role::Edge},
                                                 {"Ceiling", Role::Box},
                                                 {"Step", Role::Triangle},
                                                 {"Drop-off", Role::Contact}}};
// By BlockReason. The void is left bare.
constexpr std::array<std::uint8_t, 11> standColorOfReason{0, 1, 2, 2, 2, 3, 3, 4, 4, 5, 6};

} // namespace

Raster standRaster(const Survey<StandRequest>& survey) {
    const SampleGrid& grid = survey.request.grid;
    Raster raster{grid.area, grid.columns, grid.rows, {}, {}};
    for (const StandColor& color : standColors) {
        raster.palette.emplace_back(color.role, color.role == Role::Canvas ? 0 : 0.42);
    }
    for (const auto reason : survey.result) {
        raster.cells.push_back(reason ? standColorOfReason[static_cast<std::size_t>(*reason)] : 0);
    }
    return raster;
}

std::vector<LegendEntry> standLegend(const Raster& raster) {
    std::vector<LegendEntry> legend;
    for (std::size_t color = 1; color < standColors.size(); ++color) {
        if (std::ranges::find(raster.cells, color) != raster.cells.end()) {
            legend.push_back({standColors[color].name, {standColors[color].role, 0.6}});
        }
    }
    return legend;
}

} // namespace hitscope
