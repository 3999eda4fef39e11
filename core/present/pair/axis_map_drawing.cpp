#include "core/present/pair/axis_map_drawing.h"

#include <fmt/format.h>

namespace hitscope {
namespace {

// Axes of one family share a hue, and differ in shade.
Paint paintOfAxis(Axis axis, double opacity) {
    if (axis == Axis::None) {
        return {Role::Canvas, 0};
    }
    double shade = axis == Axis::TriangleNormal ? 0 : 0.25 * (boxAxisOf(axis) - 1);
    if (familyOf(axis) == AxisFamily::Edge) {
        shade += 0.09 * (triangleEdgeOf(axis) - 1);
    }
    return {roleOf(axis), opacity, shade};
}

// Calls found(axis, row, first column, column past the last) for each stretch of one axis in a row.
template <class Found>
void forEachStretch(const Survey<AxisMapRequest>& survey, const Found& found) {
    const SampleGrid& grid = survey.request.grid;
    for (int row = 0; row < grid.rows; ++row) {
        const auto cells = std::span(survey.result).subspan(static_cast<std::size_t>(row) * grid.columns, grid.columns);
        for (int first = 0, last = 1; first < grid.columns; ++last) {
            if (last == grid.columns || cells[last] != cells[first]) {
                if (cells[first] != Axis::None) {
                    found(cells[first], row, first, last);
                }
                first = last;
            }
        }
    }
}

Raster rasterOfAxes(const Survey<AxisMapRequest>& survey) {
    const SampleGrid& grid = survey.request.grid;
    Raster raster{grid.area, grid.columns, grid.rows, {}, {}};
    for (int number = 0; number <= axisCount; ++number) {
        raster.palette.push_back(paintOfAxis(axisNumbered(number), 0.55));
    }
    raster.palette.emplace_back(Role::Text, 0.75);
    const std::vector<Axis>& axes = survey.result;
    const auto columns = static_cast<std::size_t>(grid.columns);
    for (std::size_t i = 0; i < axes.size(); ++i) {
        const bool border =
            (i % columns > 0 && axes[i - 1] != axes[i]) || (i >= columns && axes[i - columns] != axes[i]);
        raster.cells.push_back(static_cast<std::uint8_t>(border ? axisCount + 1 : numberOf(axes[i])));
    }
    return raster;
}

// Each axis's number goes where its region is thickest.
void numberRegions(DrawLayer& layer, const Survey<AxisMapRequest>& survey) {
    const SampleGrid& grid = survey.request.grid;
    std::array<std::pair<int, Point2>, axisCount + 1> roomiest{};
    forEachStretch(survey, [&](Axis axis, int row, int first, int last) {
        const int column = (first + last) / 2;
        const auto holds = [&](int other) {
            return other >= 0 && other < grid.rows &&
                   survey.result[static_cast<std::size_t>(other) * grid.columns + column] == axis;
        };
        int room = 0;
        while (2 * room < last - first && holds(row - room) && holds(row + room)) {
            ++room;
        }
        if (room > roomiest[numberOf(axis)].first) {
            roomiest[numberOf(axis)] = {room, grid.pointAt(column + 0.5, row + 0.5)};
        }
    });
    for (const Axis axis : allAxes) {
        if (const auto& [room, point] = roomiest[numberOf(axis)]; room >= 3) {
            layer.labels.push_back({lifted(point), std::to_string(numberOf(axis)), Role::Text, true});
        }
    }
}

} // namespace

DrawList axisMapDiagram(const Survey<AxisMapRequest>& survey) {
    const AxisMapRequest& request = survey.request;
    DrawList list;
    list.diagram = true;
    list.subject = {lifted(request.grid.area.min), lifted(request.grid.area.max)};
    list.raster = std::make_shared<const Raster>(rasterOfAxes(survey));
    list.caption = fmt::format("Winning axis with the box's center at each point ({} across, {} up)",
                               "XYZ"[request.across()], "XYZ"[request.up()]);
    list.legend = {{"Triangle axis", Role::Triangle},
                   {"Box axes", Role::Box},
                   {"Edge axes", Role::Edge},
                   LegendEntry::ofMarker("Box's center", Role::Text, MarkerShape::Dot)};
    numberRegions(list.overlay, survey);
    return list;
}

void drawOnAxisMap(DrawList& diagram, const AxisMapRequest& request, const BodyAnalysis& analysis) {
    const auto flat = [&](const Vec3& point) { return Vec3(point[request.across()], point[request.up()], 0); };
    const Item item{ItemKind::Box, analysis.box.value_or(0)};
    diagram.overlay.markers.push_back({flat(analysis.query.box.center), Role::Text, MarkerShape::Dot, 5.5, item});
}

void drawAxisMapPlane(DrawLayer& layer, const Survey<AxisMapRequest>& survey) {
    const AxisMapRequest& request = survey.request;
    forEachStretch(survey, [&](Axis axis, int row, int first, int last) {
        const auto corner = [&](int column, int atRow) { return request.toWorld(request.grid.pointAt(column, atRow)); };
        layer.fill(std::array{corner(first, row), corner(last, row), corner(last, row + 1), corner(first, row + 1)},
                   paintOfAxis(axis, 0.17));
    });
}

} // namespace hitscope
