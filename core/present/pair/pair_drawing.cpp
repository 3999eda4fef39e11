#include "core/present/pair/pair_drawing.h"

#include "core/base/overloaded.h"
#include "core/present/common/words.h"
#include "core/present/pair/pair_tables.h"
#include "core/present/pair/shadow_diagram.h"

#include <fmt/format.h>

namespace hitscope {
namespace {

constexpr double featureWidth = 3.5;

class PairDrawer {
public:
    PairDrawer(DrawList& list, const PairAnalysis& pair)
        : list_(list), overlay_(list.overlay), pair_(pair), box_(pair.query.box), triangle_(pair.query.triangle),
          size_(box_.halfExtents.norm() > 0 ? box_.halfExtents.norm() : triangle_.bounds().diagonal().norm() / 4) {}

    // The triangle, box face or two edges that the axis comes from.
    void features(const AxisShadows& axis) {
        const Role role = roleOf(axis.axis);
        const Item item = itemOf(axis);
        const Vec3 local = box_.axes.transpose() * axis.direction;
        if (familyOf(axis.axis) == AxisFamily::Triangle) {
            overlay_.outline(triangle_.vertices, role, featureWidth - 1, LineStyle::Solid, item);
        } else if (const int j = boxAxisOf(axis.axis); familyOf(axis.axis) == AxisFamily::Box) {
            overlay_.outline(box_.face(j, local[j] < 0), role, featureWidth, LineStyle::Solid, item);
        } else {
            const int i = triangleEdgeOf(axis.axis);
            const int corner = (local.x() < 0 ? 1 : 0) | (local.y() < 0 ? 2 : 0) | (local.z() < 0 ? 4 : 0);
            const Vec3 from = box_.corner(corner & ~(1 << j));
            const Vec3 to = box_.corner(corner | 1 << j);
            overlay_.lines.push_back(
                {triangle_[i], triangle_[(i + 1) % 3], role, featureWidth, LineStyle::Solid, item});
            overlay_.lines.push_back({from, to, role, featureWidth, LineStyle::Solid, item});
            overlay_.labels.push_back({triangle_[i] + 0.2 * triangle_.edge(i), fmt::format("edge {}", i), role});
            overlay_.labels.push_back({from + 0.85 * (to - from), fmt::format("box {}", "XYZ"[j]), role});
            list_.legend.push_back({"Edges that make the axis", role, LegendEntry::Swatch::Line});
        }
    }

    // The axis beside the box, with both shadows on it.
    void shadows(const AxisShadows& axis) {
        if (axis.zeroLength) {
            return;
        }
        const Vec3 side = sightLineFor(pair_.query, axis).cross(axis.direction) * size_;
        const auto at = [&](double along, double aside) -> Vec3 {
            return box_.center + std::clamp(along, -3 * size_, 3 * size_) * axis.direction + aside * side;
        };
        const Role role = roleOf(axis.axis);
        overlay_.lines.push_back({at(std::min(axis.triangle.low, -1.3 * size_), 1.25), at(1.5 * size_, 1.25), role, 1.5,
                                  LineStyle::Arrow, itemOf(axis)});
        overlay_.labels.insert(overlay_.labels.begin(),
                               {at(1.5 * size_, 1.25), fmt::format("axis {}", numberOf(axis.axis)), role});
        overlay_.lines.push_back({at(axis.box.low, 1.18), at(axis.box.high, 1.18), Role::Box, 6});
        overlay_.lines.push_back({at(axis.triangle.low, 1.32), at(axis.triangle.high, 1.32), Role::Triangle, 6});
        const auto along = [&](const Vec3& point) { return axis.direction.dot(point - box_.center); };
        std::array<Vec3, 8> corners;
        for (int corner = 0; corner < 8; ++corner) {
            corners[corner] = box_.corner(corner);
        }
        overlay_.lines.push_back(
            {std::ranges::min(corners, {}, along), at(axis.box.low, 1.18), {Role::Box, 0.7}, 1, LineStyle::Dashed});
        overlay_.lines.push_back({std::ranges::max(triangle_.vertices, {}, along),
                                  at(axis.triangle.high, 1.32),
                                  {Role::Triangle, 0.7},
                                  1,
                                  LineStyle::Dashed});
    }

    void polygon(const std::vector<Vec3>& points) {
        overlay_.fill(points, {Role::Good, 0.22});
        overlay_.outline(points, Role::Good, 2);
    }

    void clipping(const ClipStep& step) {
        const Vec3 middle = box_.center - (box_.center - step.planePoint).dot(step.planeNormal) * step.planeNormal;
        const Vec3 inPlane = step.kind == ClipPlaneKind::TriangleEdge
                                 ? triangle_.normal()
                                 : sightLineFor(pair_.query, {Axis::TriangleNormal, false, step.planeNormal});
        const Vec3 u = 1.1 * size_ * inPlane;
        const Vec3 v = step.planeNormal.cross(u);
        const std::array<Vec3, 4> plane{middle + u + v, middle - u + v, middle - u - v, middle + u - v};
        list_.bodies.fill(plane, {Role::Text, 0.06});
        list_.bodies.outline(plane, {Role::Text, 0.6}, 1);
        overlay_.outline(step.before, Role::Bad, 1.5, LineStyle::Dashed);
        polygon(step.after);
        list_.legend.push_back({"Clip plane", {Role::Text, 0.35}});
        points(step.kept, "Kept", Role::Good, MarkerShape::Dot);
        points(step.cut, "Cut", Role::Bad, MarkerShape::Cross);
        points(step.made, "Made", Role::Contact, MarkerShape::Diamond);
    }

    void contacts(const std::vector<Contact>& known, std::uint32_t box) {
        for (std::uint32_t i = 0; i < known.size(); ++i) {
            drawContact(overlay_, known[i], pair_.result.normal, size_, Role::Contact, {ItemKind::Contact, i, box});
        }
        if (known.empty()) {
            return;
        }
        const Contact& deepest = *std::ranges::max_element(known, {}, &Contact::depth);
        overlay_.labels.insert(overlay_.labels.begin(),
                               {deepest.onBox, "depth " + shortNumber(deepest.depth), Role::Contact});
        list_.legend.push_back(LegendEntry::ofMarker("Contact on the box", Role::Contact, MarkerShape::Dot));
        list_.legend.push_back(LegendEntry::ofMarker("On the triangle", Role::Contact, MarkerShape::Ring));
    }

    void gap(const AxisShadows& axis) {
        const Vec3 local = box_.axes.transpose() * axis.direction;
        Vec3 nearest = box_.toWorld(
            -local.unaryExpr([](double part) { return std::abs(part) < 1e-9 ? 0 : std::copysign(1.0, part); })
                 .cwiseProduct(box_.halfExtents));
        if (familyOf(axis.axis) == AxisFamily::Box) {
            nearest = std::ranges::max(triangle_.vertices, {},
                                       [&](const Vec3& vertex) { return axis.direction.dot(vertex - box_.center); }) -
                      axis.overlap * axis.direction;
        } else if (const int j = boxAxisOf(axis.axis); familyOf(axis.axis) == AxisFamily::Edge) {
            const Ray boxEdge{nearest, box_.axes.col(j)};
            const Ray triangleEdge{triangle_[triangleEdgeOf(axis.axis)],
                                   triangle_.edge(triangleEdgeOf(axis.axis)).normalized()};
            nearest = boxEdge.at(
                std::clamp(closestAlong(boxEdge, triangleEdge).value_or(0), -box_.halfExtents[j], box_.halfExtents[j]));
        }
        const Vec3 across = nearest + axis.overlap * axis.direction;
        overlay_.lines.push_back({nearest, across, Role::Good, 2, LineStyle::Measure});
        overlay_.labels.insert(overlay_.labels.begin(),
                               {(nearest + across) / 2, "gap " + shortNumber(-axis.overlap), Role::Good});
    }

    void vertexNames() {
        for (int i = 0; i < 3; ++i) {
            overlay_.labels.push_back({triangle_[i], fmt::format("v{}", i), Role::Triangle});
        }
    }

    void points(const std::vector<Vec3>& positions, const std::string& name, Role role, MarkerShape shape) {
        for (const Vec3& position : positions) {
            overlay_.markers.push_back({position, role, shape, 4.5});
        }
        list_.legend.push_back(LegendEntry::ofMarker(name, role, shape));
    }

private:
    static Item itemOf(const AxisShadows& axis) {
        return {ItemKind::Axis, static_cast<std::uint32_t>(numberOf(axis.axis))};
    }

    DrawList& list_;
    DrawLayer& overlay_;
    const PairAnalysis& pair_;
    const Box& box_;
    const Triangle& triangle_;
    double size_;
};

} // namespace

Axis shownAxis(const PairAnalysis& pair, std::size_t cursor, Axis chosen) {
    if (chosen != Axis::None) {
        return chosen;
    }
    const auto* step = std::get_if<AxisStep>(&pair.trace.steps[cursor]);
    return step != nullptr ? step->shadows.axis : pair.result.axis;
}

void drawContact(DrawLayer& layer, const Contact& contact, const Vec3& normal, double size, Role role, Item item) {
    layer.lines.push_back(
        {contact.onTriangle, contact.onTriangle + 0.55 * size * normal, role, 1.75, LineStyle::Arrow, item});
    layer.lines.push_back({contact.onBox, contact.onTriangle, role, 3.5, LineStyle::Solid, item});
    layer.markers.push_back({contact.onTriangle, role, MarkerShape::Ring, 5, item});
    layer.markers.push_back(
        {contact.onBox, role, role == Role::Bad ? MarkerShape::Cross : MarkerShape::Dot, 3.5, item});
}

void drawAxisFeatures(DrawList& list, const PairAnalysis& pair, const AxisShadows& axis) {
    PairDrawer(list, pair).features(axis);
}

void drawPairStep(DrawList& list, const PairAnalysis& pair, std::uint32_t box, std::size_t cursor,
                  const ViewState& view) {
    PairDrawer draw(list, pair);
    const PairStep& current = pair.trace.steps[cursor];
    if (const Axis axis = shownAxis(pair, cursor, view.axis); axis != Axis::None) {
        const AxisShadows& shadows = pair.axes[numberOf(axis) - 1];
        const bool aboutTheAxis = view.axis != Axis::None || std::holds_alternative<AxisStep>(current);
        if (aboutTheAxis || (axis != Axis::TriangleNormal && !std::holds_alternative<ClipStep>(current))) {
            draw.features(shadows);
        }
        if (aboutTheAxis) {
            draw.shadows(shadows);
        } else if (!pair.result.hit()) {
            draw.gap(shadows);
        }
    }
    std::visit(Overloaded{[&](const MethodStep& step) { draw.polygon(step.polygon); },
                          [&](const ClipStep& step) { draw.clipping(step); },
                          [&](const EdgeStep& step) {
                              draw.points({step.closest.onBox, step.closest.onTriangle}, "Closest points",
                                          Role::Contact, MarkerShape::Diamond);
                          },
                          [&](const WitnessStep& step) {
                              draw.points({step.contact.onTriangle}, "Deepest point", Role::Contact,
                                          MarkerShape::Diamond);
                          },
                          [&](const ContactStep& step) {
                              if (step.fate != ContactFate::Kept) {
                                  draw.points({step.contact.onBox}, "Dropped", Role::Bad, MarkerShape::Cross);
                              }
                          },
                          [](const auto&) {}},
               current);
    draw.contacts(contactsKnownAt(pair, cursor), box);
    draw.vertexNames();
}

void drawComparisons(DrawList& list, const BodyAnalysis& analysis) {
    const Box& box = analysis.query.box;
    for (std::uint32_t i = 0; i < analysis.comparisons.size(); ++i) {
        const Comparison& comparison = analysis.comparisons[i];
        const Answer& answer = comparison.run.answer;
        const Role role = roleOfComparison(comparison);
        const Item item{ItemKind::Engine, i};
        list.legend.push_back(
            LegendEntry::ofMarker(nameOf(comparison) + (answer.hit ? "" : " (miss)"), role, MarkerShape::Square));
        if (!answer.hit || !answer.finite()) {
            continue;
        }
        Vec3 middle = Vec3::Zero();
        for (const Vec3& point : answer.points) {
            list.overlay.markers.push_back({point, role, MarkerShape::Square, 3, item});
            middle += point / static_cast<double>(answer.points.size());
        }
        if (answer.points.empty()) {
            middle = analysis.pair && !analysis.pair->result.contacts.empty() ? analysis.pair->result.contacts[0].onBox
                                                                              : box.center;
        }
        // Lengths differ, so that normals that agree can all be seen.
        const Vec3 tip =
            middle + answer.normal.value_or(Vec3::Zero()).normalized() * box.halfExtents.norm() * (0.85 + 0.25 * i);
        list.overlay.lines.push_back({middle, tip, role, 2, LineStyle::Arrow, item});
        list.overlay.labels.insert(list.overlay.labels.begin(), {tip, nameOf(comparison), role});
    }
}

} // namespace hitscope
