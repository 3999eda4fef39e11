#include "core/present/motion/sweep_drawing.h"

#include "core/collision/tolerances.h"
#include "core/present/common/words.h"
#include "core/present/pair/pair_drawing.h"
#include "core/present/pair/shadow_diagram.h"

namespace hitscope {
namespace {

void drawBoxAt(DrawList& list, const BoxPath& path, double time, Role role, const std::string& event, Item item = {}) {
    const Box box = path.at(time).box();
    list.overlay.outline(box, role, 1.25, LineStyle::Dashed, item);
    list.overlay.labels.insert(list.overlay.labels.begin(), {box.center, event + " " + percent(time), role});
}

const SweepAxisStep* stepOn(const SweepTrace& trace, Axis axis) {
    const SweepAxisStep* found = nullptr;
    for (const SweepStep& any : trace.steps) {
        // With no axis named, it is the last that was looked at.
        if (const auto* step = std::get_if<SweepAxisStep>(&any);
            step != nullptr && (axis == Axis::None || step->shadows.axis == axis)) {
            found = step;
        }
    }
    return found;
}

void drawEntryAndExit(DrawList& list, const BodyAnalysis& analysis, const SweepAxisStep& step) {
    if (step.shadows.zeroLength) {
        return;
    }
    drawAxisFeatures(list, analysis.pair.value(), step.shadows);
    const Role role = roleOf(step.shadows.axis);
    for (const auto& [time, event] : {std::pair(step.meeting.high, "exit"), {step.meeting.low, "entry"}}) {
        if (time >= 0 && time <= 1) {
            drawBoxAt(list, analysis.sweep->path, time, role, event);
            addOnce(list.legend, {"Box at this axis's entry and exit", role, LegendEntry::Swatch::DashedLine});
        }
    }
}

void drawPairSweep(Presentation& out, const BodyAnalysis& analysis, Axis chosen) {
    const SweepAnalysis& sweep = *analysis.sweep;
    const SweepStep& current = sweep.pairTrace.steps[out.cursor];
    const SweepAxisStep* onAxis =
        chosen != Axis::None ? stepOn(sweep.pairTrace, chosen) : std::get_if<SweepAxisStep>(&current);
    const auto* advance = std::get_if<AdvanceStep>(&current);
    if (onAxis != nullptr) {
        drawEntryAndExit(out.view3d, analysis, *onAxis);
    } else if (advance != nullptr) {
        drawBoxAt(out.view3d, sweep.path, advance->from, Role::Muted, "from");
        drawBoxAt(out.view3d, sweep.path, advance->to, roleOf(advance->axis), "safe until");
    } else {
        drawFirstTouch(out.view3d, sweep);
        onAxis = stepOn(sweep.pairTrace, sweep.impact ? sweep.impact->axis : Axis::None);
    }
    const double time = onAxis != nullptr ? sweep.pairTrace.time : advance->from;
    const PairQuery then{sweep.path.at(time).box(), analysis.pair->query.triangle, {}};
    out.view2d =
        shadowDiagram(then, onAxis != nullptr ? onAxis->shadows : measureAxes(then)[numberOf(advance->axis) - 1],
                      roundingOf(then.box, then.triangle), {ItemKind::Box, analysis.box.value()},
                      {ItemKind::Triangle, *sweep.triangle});
    out.view2d.caption += time > 0 ? ", at " + percent(time) : ", at the start";
}

} // namespace

void drawFirstTouch(DrawList& list, const SweepAnalysis& sweep) {
    if (!sweep.impact) {
        return;
    }
    const Impact& impact = *sweep.impact;
    const Item item{ItemKind::Impact};
    drawBoxAt(list, sweep.path, impact.time, Role::Contact, "first touch", item);
    // A bullet is tiny beside its path, and its normal must still show.
    const double length = std::max(0.8 * sweep.path.start.halfExtents.norm(),
                                   0.03 * (sweep.path.end.center - sweep.path.start.center).norm());
    list.overlay.lines.push_back(
        {impact.point, impact.point + length * impact.normal, Role::Contact, 2, LineStyle::Arrow, item});
    list.overlay.markers.push_back({impact.point, Role::Contact, MarkerShape::Diamond, 4.5, item});
    list.legend.push_back(LegendEntry::ofMarker("First touch", Role::Contact, MarkerShape::Diamond));
}

void drawSweepStep(Presentation& out, const BodyScene& scene, const BodyAnalysis& analysis, Axis chosen) {
    const SweepAnalysis& sweep = analysis.sweep.value();
    if (sweep.triangle) {
        drawPairSweep(out, analysis, chosen);
        return;
    }
    out.view2d.caption = "Choose a triangle to see its shadows";
    const std::vector<SweptTriangle>& tested = sweep.surfaceTrace.tested;
    const auto pointOut = [&](TriangleId id, Role role) {
        const Triangle triangle = analysis.surface.triangle(id);
        out.view3d.bodies.fill(triangle.vertices, {role, 0.2}, {ItemKind::Triangle, id});
        out.view3d.overlay.outline(triangle.vertices, role, 2, LineStyle::Solid, {ItemKind::Triangle, id});
        out.view3d.overlay.labels.push_back({triangle.centroid(), scene.triangleName(id), role});
    };
    if (out.cursor > tested.size()) {
        drawFirstTouch(out.view3d, sweep);
        if (sweep.impact) {
            pointOut(sweep.impact->triangle, Role::Triangle);
        }
    } else if (out.cursor > 0) {
        const SweptTriangle& step = tested[out.cursor - 1];
        pointOut(step.triangle, step.impact ? Role::Triangle : Role::Text);
        if (step.impact) {
            drawBoxAt(out.view3d, sweep.path, step.impact->time, Role::Contact, "touch");
        }
    }
}

} // namespace hitscope
