#include "core/collision/detail/clipping-inl.h"

// The test tells one of these of each decision as it makes it, in box space. Neither can steer it.
HWY_BEFORE_NAMESPACE();
namespace hitscope::detail::HWY_NAMESPACE {

struct SilentObserver {
    static constexpr bool watches = false;

    static void axis(Axis, const AxisTable&, AxisOutcome, const Lead&) {}
    static void method(const Decision&, ContactMethod, Features, const Polygon&) {}
    static void cornerJudged(const Local&, double, bool) {}
    static void cornerMade(const Local&) {}
    static void clipped(const ClipPlane&, const Polygon&, const Polygon&) {}
    static void edges(const Decision&, const Local&, const Local&, double, Features) {}
    static void witness(const Contact&) {}
    static void contact(const Contact&, ContactFate) {}
};

// One axis of the table, in true units and world space, facing the way that it would push the box.
inline AxisShadows describeShadows(Axis axis, const BoxSpace& space, const LocalPair& pair, const AxisTable& table,
                                   bool oneSided) {
    if (!table.usable(axis)) {
        return {.axis = axis, .zeroLength = true};
    }
    const Push push = pushAlong(axis, pair, table, oneSided && !table.apart.contains(axis));
    const double length = table.length[axis];
    const Lanes vertices = Lanes(table.a[axis], table.b[axis], table.c[axis]) / (push.backward ? -length : length);
    const double radius = table.radius[axis] / length;
    return {.axis = axis,
            .direction = space.worldDirection(push.direction),
            .box = {-radius, radius},
            .triangle = {least(vertices), greatest(vertices)},
            .overlap = push.distance,
            .overlapOtherWay = (push.backward ? table.forward : table.backward)[axis] / length,
            .vertices = {vertices[0], vertices[1], vertices[2]}};
}

class RecordingObserver {
public:
    static constexpr bool watches = true;

    RecordingObserver(const PairQuery& query, const LocalPair& pair, std::vector<PairStep>& steps)
        : space_(query.box), query_(query), pair_(pair), steps_(steps) {}

    void axis(Axis axis, const AxisTable& table, AxisOutcome outcome, const Lead& before) {
        const double leaderOverlap =
            before.axis == Axis::None ? 0 : std::get<AxisStep>(steps_[numberOf(before.axis) - 1]).shadows.overlap;
        steps_.emplace_back(AxisStep{.shadows = describeShadows(axis, space_, pair_, table, query_.options.oneSided),
                                     .outcome = outcome,
                                     .leader = before.axis,
                                     .leaderOverlap = leaderOverlap,
                                     .toBeat = before.toBeat});
    }

    void method(const Decision& decision, ContactMethod method, Features boxFace, const Polygon& start) {
        steps_.emplace_back(MethodStep{decision.push.axis, decision.push.distance, decision.reason, method, boxFace,
                                       worldPoints(start)});
    }

    void cornerJudged(const Local& position, double height, bool stays) {
        (stays ? clip_.kept : clip_.cut).push_back(space_.worldPoint(position));
        clip_.heights.push_back(height);
    }
    void cornerMade(const Local& position) { clip_.made.push_back(space_.worldPoint(position)); }

    void clipped(const ClipPlane& plane, const Polygon& before, const Polygon& after) {
        const double length = std::sqrt(dot(plane.normal, plane.normal));
        clip_.kind = plane.kind;
        clip_.feature = plane.feature;
        clip_.planePoint = space_.worldPoint(plane.normal * (plane.offset / (length * length)));
        clip_.planeNormal = space_.worldDirection(plane.normal / length);
        clip_.before = worldPoints(before);
        clip_.after = worldPoints(after);
        for (double& height : clip_.heights) {
            height /= length;
        }
        steps_.emplace_back(clip_);
        clip_.kept = clip_.cut = clip_.made = {};
        clip_.heights.clear();
    }

    void edges(const Decision& decision, const Local& onBox, const Local& onTriangle, double depth, Features features) {
        method(decision, ContactMethod::ClosestEdges, {}, {});
        const int edge = triangleEdgeOf(decision.push.axis);
        const Local along = unitAlong(boxAxisOf(decision.push.axis));
        const Local middle = onBox - onBox * along;
        steps_.emplace_back(
            EdgeStep{{query_.triangle[edge], query_.triangle[nextOfThree(edge)]},
                     {space_.worldPoint(middle - pair_.half * along), space_.worldPoint(middle + pair_.half * along)},
                     {space_.worldPoint(onBox), space_.worldPoint(onTriangle), depth, features}});
    }

    void witness(const Contact& contact) { steps_.emplace_back(WitnessStep{contact}); }
    void contact(const Contact& contact, ContactFate fate) { steps_.emplace_back(ContactStep{contact, fate}); }

private:
    [[nodiscard]] std::vector<Vec3> worldPoints(const Polygon& polygon) const {
        std::vector<Vec3> points;
        for (const Corner& corner : polygon) {
            points.push_back(space_.worldPoint(corner.position));
        }
        return points;
    }

    BoxSpace space_;
    const PairQuery& query_;
    const LocalPair& pair_;
    std::vector<PairStep>& steps_;
    ClipStep clip_{}; // The one that is under way.
};

} // namespace hitscope::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
