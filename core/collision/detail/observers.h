#pragma once

#include "core/collision/detail/axis_table.h"
#include "core/collision/detail/clipping.h"

// The algorithm reports each decision to one of these, in box space. Neither can steer it.
namespace hitscope::detail {

struct LocalContact {
    Local onBox;
    Local onTriangle;
    double depth;
    Features features;
};

using LocalContacts = FixedList<LocalContact, maxPolygonSize + 1>;

struct SilentObserver {
    template <class Choose>
    static void axes(const LocalPair&, const AxisTable&, const Choose&) {}
    static void method(const AxisChoiceMade&, ContactMethod, Features, const ClipPolygon&) {}
    static void clipBegins(const ClipPlane&, const ClipPolygon&) {}
    static void clipMakes(const Local&) {}
    static void clipEnds(const ClipPolygon&) {}
    static void edges(int, int, const LocalContact&) {}
    static void witness(const LocalContact&) {}
    static void contact(const LocalContact&, ContactFate) {}
};

inline void toWorld(const Box& box, const LocalContact& local, Contact& world) {
    placed(box, local.onBox).storeIn(world.onBox);
    placed(box, local.onTriangle).storeIn(world.onTriangle);
    world.depth = local.depth;
    world.features = local.features;
}

inline Contact toWorld(const Box& box, const LocalContact& local) {
    Contact world;
    toWorld(box, local, world);
    return world;
}

inline AxisShadows shadowsOf(const PairQuery& query, const LocalPair& pair, const AxisTable& table, Axis axis) {
    if (!AxisTable::has(table.usable, axis)) {
        return {.axis = axis, .zeroLength = true};
    }
    const Projection local =
        project(pair, table, axis, query.options.oneSided && !AxisTable::has(table.separating, axis));
    return {axis,
            false,
            outOfBox(query.box, local.direction).vector(),
            {-local.radius, local.radius},
            {local.low, local.high},
            local.overlap()};
}

class RecordingObserver {
public:
    RecordingObserver(const PairQuery& query, PairTrace& trace) : query_(query), trace_(trace), steps_(trace.steps) {}

    // The axes are measured all at once. Their order is told by asking the same `choose` about more and more of them.
    template <class Choose>
    void axes(const LocalPair& pair, const AxisTable& table, const Choose& choose) {
        trace_.tieTolerance = pair.noise;
        trace_.touchTolerance = pair.touch;
        AxisShadows leader;
        for (const Axis axis : allAxes) {
            const AxisShadows shadows = shadowsOf(query_, pair, table, axis);
            AxisOutcome outcome = query_.options.tests(axis) ? AxisOutcome::ZeroLength : AxisOutcome::Disabled;
            Axis chosen = leader.axis;
            if (query_.options.tests(axis) && !shadows.zeroLength) {
                chosen = choose(AxisSet::upTo(axis));
                outcome = shadows.overlap < leader.overlap ? AxisOutcome::HeldBackByBias : AxisOutcome::Loses;
                if (std::abs(shadows.overlap - leader.overlap) <= 2 * pair.noise) {
                    outcome = AxisOutcome::Ties;
                }
                if (chosen == axis) {
                    outcome = AxisOutcome::TakesLead;
                }
                if (AxisTable::has(table.separating, axis)) {
                    outcome = AxisOutcome::Separates;
                }
            }
            steps_.emplace_back(AxisStep{shadows, outcome, leader.axis, leader.overlap});
            if (outcome == AxisOutcome::Separates) {
                break;
            }
            if (chosen != leader.axis) {
                leader = shadowsOf(query_, pair, table, chosen);
            }
        }
    }

    void method(const AxisChoiceMade& choice, ContactMethod method, Features boxFace, const ClipPolygon& polygon) {
        steps_.emplace_back(MethodStep{choice.winner.axis, choice.winner.overlap(), choice.reason, method, boxFace,
                                       worldPoints(polygon)});
    }

    void clipBegins(const ClipPlane& plane, const ClipPolygon& polygon) {
        const Box& box = query_.box;
        const Local nearest = plane.normal * (plane.offset / plane.normal.squared());
        clip_ = {plane.kind,
                 plane.feature,
                 worldPoint(box, nearest),
                 outOfBox(box, plane.normal).vector().normalized(),
                 worldPoints(polygon),
                 {},
                 {},
                 {},
                 {}};
        for (const ClipPoint& point : polygon) {
            (plane.keeps(point.position) ? clip_.kept : clip_.cut).push_back(worldPoint(box, point.position));
        }
    }

    void clipMakes(const Local& point) { clip_.made.push_back(worldPoint(query_.box, point)); }

    void clipEnds(const ClipPolygon& polygon) {
        clip_.after = worldPoints(polygon);
        steps_.emplace_back(std::move(clip_));
    }

    void edges(int triangleEdge, int boxAxis, const LocalContact& closest) {
        const Local from = closest.onBox - unitAlong(boxAxis, query_.box.halfExtents[boxAxis] + closest.onBox[boxAxis]);
        const Local to = from + unitAlong(boxAxis, 2 * query_.box.halfExtents[boxAxis]);
        steps_.emplace_back(EdgeStep{{query_.triangle[triangleEdge], query_.triangle[(triangleEdge + 1) % 3]},
                                     {worldPoint(query_.box, from), worldPoint(query_.box, to)},
                                     toWorld(query_.box, closest)});
    }

    void witness(const LocalContact& contact) { steps_.emplace_back(WitnessStep{toWorld(query_.box, contact)}); }
    void contact(const LocalContact& contact, ContactFate fate) {
        steps_.emplace_back(ContactStep{toWorld(query_.box, contact), fate});
    }

private:
    [[nodiscard]] std::vector<Vec3> worldPoints(const ClipPolygon& polygon) const {
        std::vector<Vec3> points;
        for (const ClipPoint& point : polygon) {
            points.push_back(worldPoint(query_.box, point.position));
        }
        return points;
    }

    const PairQuery& query_;
    PairTrace& trace_;
    std::vector<PairStep>& steps_;
    ClipStep clip_{};
};

} // namespace hitscope::detail
