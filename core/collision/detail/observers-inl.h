#include "core/collision/detail/clipping-inl.h"

// The algorithm reports each decision to one of these, in box space. Neither can steer it.
HWY_BEFORE_NAMESPACE();
namespace hitscope::detail::HWY_NAMESPACE {

struct SilentObserver {
    static void axes(const LocalPair&) {}
    static void method(const AxisChoiceMade&, ContactMethod, Features) {}
    static void clipStartsFrom(const auto&) {}
    static void clipPasses(const auto&, const auto&, unsigned) {}
    static void clipBegins(const auto&, const auto&, unsigned) {}
    static void clipMakes(const Local&) {}
    static void clipEnds(const auto&) {}
    static void edges(int, int, const Local&, const Local&, double, Features) {}
    static void witness(const Contact&) {}
    static void contact(const Contact&, ContactFate) {}
    static void allKept(const ContactList&) {}
};

inline AxisShadows shadowsOf(const PairQuery& query, const LocalPair& pair, const AxisTable& table, Slots gaps,
                             Axis axis) {
    if (!table.usable(axis)) {
        return {.axis = axis, .zeroLength = true};
    }
    const Projection local = project(pair, table, slotOf(axis), query.options.oneSided && !holds(gaps, axis));
    const double low = std::min(table.low[slotOf(axis)] / local.scale, table.high[slotOf(axis)] / local.scale);
    const double radius = table.radius[slotOf(axis)] / table.length[slotOf(axis)];
    return {axis,
            false,
            OutOfBox(query.box).direction(local.direction).vector(),
            {-radius, radius},
            {low, local.high},
            local.overlap};
}

class RecordingObserver {
public:
    RecordingObserver(const PairQuery& query, PairTrace& trace)
        : world_(query.box), query_(query), trace_(trace), steps_(trace.steps) {}

    // The axes are measured four at once. Their order is told by asking the test's own choice about more and more of
    // them.
    [[gnu::noinline]] void axes(const LocalPair& pair) {
        AxisTable table;
        const Slots gaps = table.measureAll(pair);
        trace_.tieTolerance = pair.noise;
        trace_.touchTolerance = pair.touch;
        AxisShadows leader;
        for (const Axis axis : allAxes) {
            const AxisShadows shadows = shadowsOf(query_, pair, table, gaps, axis);
            AxisOutcome outcome = query_.options.tests(axis) ? AxisOutcome::ZeroLength : AxisOutcome::Disabled;
            Axis chosen = leader.axis;
            if (query_.options.tests(axis) && !shadows.zeroLength) {
                chosen =
                    axisIn(chooseAxis(pair, table, AxisSet::upTo(axis) & query_.options.tested(), query_.options).slot);
                outcome = shadows.overlap < leader.overlap ? AxisOutcome::HeldBackByBias : AxisOutcome::Loses;
                if (std::abs(shadows.overlap - leader.overlap) <= 2 * pair.noise) {
                    outcome = AxisOutcome::Ties;
                }
                if (chosen == axis) {
                    outcome = AxisOutcome::TakesLead;
                }
                if (holds(gaps, axis)) {
                    outcome = AxisOutcome::Separates;
                }
            }
            steps_.emplace_back(AxisStep{shadows, outcome, leader.axis, leader.overlap});
            if (outcome == AxisOutcome::Separates) {
                break;
            }
            if (chosen != leader.axis) {
                leader = shadowsOf(query_, pair, table, gaps, chosen);
            }
        }
    }

    [[gnu::noinline]] void method(const AxisChoiceMade& choice, ContactMethod method, Features boxFace) {
        steps_.emplace_back(MethodStep{axisIn(choice.slot), choice.winner.overlap, choice.reason, method, boxFace, {}});
    }

    [[gnu::noinline]] void clipStartsFrom(const auto& polygon) {
        std::get<MethodStep>(steps_.back()).polygon = worldPoints(polygon);
    }

    // `passed` has a bit for each plane that has nothing to cut.
    [[gnu::noinline]] void clipPasses(const auto& polygon, const auto& planes, unsigned passed) {
        for (; passed != 0; passed &= passed - 1) {
            clipBegins(polygon, planes, std::countr_zero(passed));
            clipEnds(polygon);
        }
    }

    [[gnu::noinline]] void clipBegins(const auto& polygon, const auto& planes, unsigned index) {
        const ClipPlane plane = planes.describe(index);
        clip_ = {.kind = plane.kind,
                 .feature = planes.feature(index),
                 .planePoint = world_.point(plane.normal * (plane.offset / plane.normal.squared())),
                 .planeNormal = world_.direction(plane.normal).vector().normalized(),
                 .before = worldPoints(polygon)};
        polygon.forEach([&](const ClipPoint& point) {
            ((point.outside >> index & 1U) != 0 ? clip_.cut : clip_.kept).push_back(world_.point(point.position));
        });
    }

    [[gnu::noinline]] void clipMakes(const Local& point) { clip_.made.push_back(world_.point(point)); }

    [[gnu::noinline]] void clipEnds(const auto& polygon) {
        clip_.after = worldPoints(polygon);
        steps_.emplace_back(std::move(clip_));
    }

    [[gnu::noinline]] void edges(int triangleEdge, int boxAxis, const Local& onBox, const Local& onTriangle,
                                 double depth, Features features) {
        const double half = query_.box.halfExtents[boxAxis];
        const Local from = onBox - unitAlong(boxAxis) * (half + onBox[boxAxis]);
        steps_.emplace_back(EdgeStep{{query_.triangle[triangleEdge], query_.triangle[nextOfThree(triangleEdge)]},
                                     {world_.point(from), world_.point(from + unitAlong(boxAxis) * (2 * half))},
                                     {world_.point(onBox), world_.point(onTriangle), depth, features}});
    }

    [[gnu::noinline]] void witness(const Contact& contact) { steps_.emplace_back(WitnessStep{contact}); }
    [[gnu::noinline]] void contact(const Contact& contact, ContactFate fate) {
        steps_.emplace_back(ContactStep{contact, fate});
    }
    [[gnu::noinline]] void allKept(const ContactList& contacts) {
        for (const Contact& kept : contacts) {
            contact(kept, ContactFate::Kept);
        }
    }

private:
    [[nodiscard]] std::vector<Vec3> worldPoints(const auto& polygon) const {
        std::vector<Vec3> points;
        polygon.forEach([&](const ClipPoint& point) { points.push_back(world_.point(point.position)); });
        return points;
    }

    OutOfBox world_;
    const PairQuery& query_;
    PairTrace& trace_;
    std::vector<PairStep>& steps_;
    ClipStep clip_{};
};

} // namespace hitscope::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
