#include "core/present/pair/shadow_diagram.h"

#include "core/geometry/hull.h"
#include "core/present/common/words.h"

#include <fmt/format.h>

namespace hitscope {
namespace {

// The diagram's unit is the box's radius. Its shapes have the band above the floor, and the shadows lie below.
constexpr double bandFloor = -1.15;
constexpr double triangleBarLevel = -1.38;
constexpr double boxBarLevel = -1.62;
constexpr double measureLevel = -1.92;
constexpr double farAway = 60;

void addSilhouette(DrawLayer& layer, const std::vector<Vec3>& points, Role role, Item item) {
    std::vector<Vec2> flat(points.size());
    std::ranges::transform(points, flat.begin(), [](const Vec3& point) { return Vec2(point.head<2>()); });
    std::vector<Vec3> outline;
    for (HullFinder hull; const std::size_t corner : hull.cornersOf(flat, 0)) {
        outline.push_back(points[corner]);
    }
    layer.fill(outline, {role, 0.2}, item);
    layer.outline(outline, role, 2, LineStyle::Solid, item);
    if (outline.size() == 1) {
        layer.markers.push_back({outline[0], role, MarkerShape::Dot, 3, item});
    }
}

void addShadow(DrawLayer& layer, const std::vector<Vec3>& points, double level, Role role, Item item) {
    const auto [left, right] = std::ranges::minmax(points, {}, [](const Vec3& point) { return point.x(); });
    for (const Vec3& end : {left, right}) {
        layer.lines.push_back({{end.x(), std::clamp(end.y(), bandFloor, farAway), 0},
                               {end.x(), level, 0},
                               {role, 0.6},
                               1,
                               LineStyle::Dashed});
    }
    const Rect bar{{std::max(left.x(), -farAway), level - 0.07}, {std::min(right.x(), farAway), level + 0.07}};
    layer.fill(cornersOf(bar), role, item);
    layer.outline(cornersOf(bar), role, 2, LineStyle::Solid, item);
}

} // namespace

Vec3 sightLineFor(const PairQuery& query, const AxisShadows& axis) {
    // Along the box axis that is most nearly square to it: for an edge axis, the very one that made it.
    int best = 0;
    (query.box.axes.transpose() * axis.direction).cwiseAbs().minCoeff(&best);
    if (familyOf(axis.axis) == AxisFamily::Edge) {
        best = boxAxisOf(axis.axis);
    }
    if (familyOf(axis.axis) == AxisFamily::Box) {
        // Two are square to a box axis. Along this one, more of the triangle's face is seen.
        const Vec3 facing = (query.box.axes.transpose() * query.triangle.normal()).cwiseAbs();
        const int first = (boxAxisOf(axis.axis) + 1) % 3;
        const int second = (first + 1) % 3;
        best = facing[second] > facing[first] + 1e-6 ? second : first;
    }
    const Vec3 line = query.box.axes.col(best);
    return (line - line.dot(axis.direction) * axis.direction).normalized();
}

DrawList shadowDiagram(const PairQuery& query, const AxisShadows& axis, double touch, Item boxItem, Item triangleItem) {
    DrawList list;
    list.diagram = true;
    list.subject = {Vec3(-2.6, measureLevel - 0.45, 0), Vec3(2.2, 1.1, 0)};
    if (axis.axis == Axis::None) {
        return list;
    }
    list.caption = fmt::format("Shadows on axis {}: {}", numberOf(axis.axis), axisName(axis.axis));
    if (axis.zeroLength) {
        list.overlay.labels.push_back({list.subject.center(),
                                       "This axis has zero length, so there is nothing to cast a shadow on.",
                                       Role::Muted, true});
        return list;
    }

    const double boxRadius = query.box.halfExtents.norm();
    const double unit =
        std::max({boxRadius > 0 ? boxRadius : query.triangle.bounds().diagonal().norm(), -axis.overlap / 1.5, 1e-300});
    const Vec3 vertical = sightLineFor(query, axis).cross(axis.direction);
    const auto place = [&](const Vec3& point) {
        return Vec3((point - query.box.center).dot(axis.direction) / unit,
                    (point - query.box.center).dot(vertical) / unit, 0);
    };
    std::vector<Vec3> box(8);
    std::vector<Vec3> triangle(3);
    for (int corner = 0; corner < 8; ++corner) {
        box[corner] = place(query.box.corner(corner));
    }
    std::ranges::transform(query.triangle.vertices, triangle.begin(), place);

    addSilhouette(list.bodies, triangle, Role::Triangle, triangleItem);
    addSilhouette(list.bodies, box, Role::Box, boxItem);
    DrawLayer& overlay = list.overlay;
    overlay.fill(cornersOf({{-farAway, -farAway}, {farAway, bandFloor}}), Role::Canvas);
    overlay.lines.push_back({{-farAway, bandFloor, 0}, {farAway, bandFloor, 0}, Role::Grid, 1});
    const double from = axis.box.low / unit;
    const double to = std::min(axis.triangle.high / unit, farAway);
    const Role role = axis.overlap < -touch ? Role::Good : Role::Contact;
    overlay.fill(cornersOf({{std::min(from, to), measureLevel}, {std::max(from, to), bandFloor}}), {role, 0.16});
    addShadow(overlay, triangle, triangleBarLevel, Role::Triangle, triangleItem);
    addShadow(overlay, box, boxBarLevel, Role::Box, boxItem);
    overlay.lines.push_back({{from, measureLevel, 0}, {to, measureLevel, 0}, role, 1.5, LineStyle::Measure});
    const std::string measure =
        fmt::format("{} {}", axis.overlap < 0 ? "gap" : "overlap", shortNumber(std::abs(axis.overlap)));
    overlay.labels.push_back({{(from + std::min(to, 2.0)) / 2, measureLevel - 0.27, 0},
                              std::abs(axis.overlap) <= touch ? "touching" : measure,
                              role,
                              true});
    const Item axisItem{ItemKind::Axis, static_cast<std::uint32_t>(numberOf(axis.axis))};
    overlay.lines.push_back({{0, 0, 0}, {1.7, 0, 0}, roleOf(axis.axis), 2, LineStyle::Arrow, axisItem});
    overlay.labels.push_back({{1.75, 0, 0}, fmt::format("axis {}", numberOf(axis.axis)), roleOf(axis.axis)});
    list.legend = {{"Box", Role::Box}, {"Triangle", Role::Triangle}};
    return list;
}

} // namespace hitscope
