#include "core/collision/detail/local_pair-inl.h"

// Project: the shadows that the two shapes cast on the 13 axes.
HWY_BEFORE_NAMESPACE();
namespace hitscope::detail::HWY_NAMESPACE {

// The shadows on up to three axes, one to a lane, measured from the box's center. Normalizing an axis is slow, and a
// gap shows without it, so each number here is still multiplied by the length of its axis.
struct Shadows {
    Lanes a, b, c; // Where the three vertices fall. The triangle's shadow runs from the least to the greatest.
    Lanes radius;  // The box's shadow runs from -radius to radius.
    Lanes length;
    Lanes roughLength; // |x| + |y| + |z|, which is known sooner and is good enough to scale a tolerance.
    Lanes negligible;  // An axis that is no longer than this has no direction, and is skipped.
};

// Axis 1.
inline Shadows projectOnNormal(const LocalPair& pair) {
    const Local& normal = pair.front;
    return {.a = dot(normal, pair.vertices[0]),
            .b = dot(normal, pair.vertices[1]),
            .c = dot(normal, pair.vertices[2]),
            .radius = dot(normal.abs(), pair.half),
            .length = std::sqrt(dot(normal, normal)),
            .roughLength = sum(normal.abs()),
            .negligible = 0};
}

// Axes 2 to 4. On a box axis, a point's shadow is just its coordinate.
inline Shadows projectOnBoxAxes(const LocalPair& pair) {
    const auto& [a, b, c] = pair.vertices;
    return {.a = a, .b = b, .c = c, .radius = pair.half, .length = 1, .roughLength = 1, .negligible = 0};
}

// Axes 5 to 13, for one edge. A point p falls at p · (edge × X). That triple product is also (p × edge) · X, which is
// the x of p × edge. Likewise for Y and Z, so one cross product gives the point's shadow on all three axes.
inline Shadows projectOnEdgeAxes(const LocalPair& pair, int edgeIndex) {
    const Local edge = pair.edge(edgeIndex);
    // edge × X is (0, z, -y): it is made of the edge's other two coordinates. Each lane gets its own other two.
    const Lanes second = edge.yzx().abs();
    const Lanes third = edge.zxy().abs();
    return {.a = cross(pair.vertices[0], edge),
            .b = cross(pair.vertices[1], edge),
            .c = cross(pair.vertices[2], edge),
            .radius = third * pair.half.yzx() + second * pair.half.zxy(),
            .length = (second * second + third * third).sqrt(),
            .roughLength = second + third,
            .negligible = pair.noise};
}

// All that is known of each axis.
struct AxisTable {
    AxisColumn a, b, c, radius, length; // As in Shadows.
    // How far the box must go along the axis, or against it, for the shadows to part. Negative if they are apart.
    AxisColumn forward, backward;
    AxisColumn overlap; // The lesser of those two, in true units. Infinite for an axis that is skipped.
    AxisSet apart;      // The axes on which the shadows are more than a touch apart.

    AxisTable() {} // NOLINT(modernize-use-equals-default): that would zero every column

    void measureFaceAxes(const LocalPair& pair) {
        add({Axis::TriangleNormal, 1}, projectOnNormal(pair), pair.touch);
        add({Axis::BoxX, 3}, projectOnBoxAxes(pair), pair.touch);
    }
    void measureEdgeAxes(const LocalPair& pair) {
        add({Axis::Edge0X, 3}, projectOnEdgeAxes(pair, 0), pair.touch);
        add({Axis::Edge1X, 3}, projectOnEdgeAxes(pair, 1), pair.touch);
        add({Axis::Edge2X, 3}, projectOnEdgeAxes(pair, 2), pair.touch);
    }

    [[nodiscard]] bool usable(Axis axis) const { return overlap[axis] < infinity; }

private:
    void add(AxisRow row, const Shadows& shadows, double touch) {
        // Compare: how far must the box go each way to part the shadows? Less than nothing means a gap.
        const Lanes forwardPush = shadows.radius + max(max(shadows.a, shadows.b), shadows.c);
        const Lanes backwardPush = shadows.radius - min(min(shadows.a, shadows.b), shadows.c);
        const Lanes shorterPush = min(forwardPush, backwardPush);
        // An axis with no direction is given a push that can neither separate nor win.
        const Lanes push = shadows.negligible.ifBelow(shadows.roughLength, shorterPush, infinity);
        apart = apart | row.whereBelow(push, shadows.roughLength * -touch);

        a.set(row, shadows.a);
        b.set(row, shadows.b);
        c.set(row, shadows.c);
        radius.set(row, shadows.radius);
        length.set(row, shadows.length);
        forward.set(row, forwardPush);
        backward.set(row, backwardPush);
        overlap.set(row, push / shadows.length);
    }
};

// At the length that its shadows were measured with.
inline Local directionOf(Axis axis, const LocalPair& pair) {
    if (familyOf(axis) == AxisFamily::Edge) {
        return cross(pair.edge(triangleEdgeOf(axis)), unitAlong(boxAxisOf(axis)));
    }
    const std::array<Local, 4> faceAxes{pair.front, Local(1, 0, 0), Local(0, 1, 0), Local(0, 0, 1)};
    return faceAxes[numberOf(axis) - 1];
}

// One axis at unit length, facing the way that it would push the box.
struct Push {
    Axis axis;
    Local direction;
    double distance; // How far the box must go to be free; minus the gap if it is free already.
    bool backward;   // It goes against the axis.
};

// The box goes the shorter way, and forward on a tie. If `oneSided`, it goes toward the triangle's front instead,
// unless the axis lies in the triangle's plane.
inline Push pushAlong(Axis axis, const LocalPair& pair, const AxisTable& table, bool oneSided) {
    const Local direction = directionOf(axis, pair);
    const double length = table.length[axis];
    double forwardness = table.backward[axis] - table.forward[axis] + pair.noise * length;
    if (oneSided) [[unlikely]] {
        const double frontward = dot(direction, pair.front);
        if (std::abs(frontward) > noiseRatio * length * table.length[Axis::TriangleNormal]) {
            forwardness = frontward;
        }
    }
    return {.axis = axis,
            .direction = direction.timesSignOf(forwardness) / length,
            .distance = ifBelow(forwardness, 0, table.backward[axis], table.forward[axis]) / length,
            .backward = forwardness < 0};
}

} // namespace hitscope::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
