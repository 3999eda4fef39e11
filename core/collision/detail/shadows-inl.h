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

// Axes 5 to 13, for one edge. A point p falls at p · (edge × X), which is the x of p × edge, and likewise for Y and Z.
// So one cross product gives its shadow on all three.
inline Shadows projectOnEdgeAxes(const LocalPair& pair, int edgeIndex) {
    const Local edge = pair.edge(edgeIndex);
    // edge × X is (0, z, -y). These are the sizes of the two parts that are not zero, for each of the three axes.
    const Lanes y = edge.yzx().abs();
    const Lanes z = edge.zxy().abs();
    return {.a = cross(pair.vertices[0], edge),
            .b = cross(pair.vertices[1], edge),
            .c = cross(pair.vertices[2], edge),
            .radius = z * pair.half.yzx() + y * pair.half.zxy(),
            .length = (y * y + z * z).sqrt(),
            .roughLength = y + z,
            .negligible = pair.noise};
}

// A number for each axis.
class AxisColumn {
public:
    double operator[](Axis axis) const { return values_[numberOf(axis)]; }
    // Also spoils the axes after these three, so a column is filled in order.
    void set(Axis first, const Lanes& three) { three.store(&values_[numberOf(first)]); }

private:
    std::array<double, axisCount + 2> values_;
};

// All that is known of each axis.
struct AxisTable {
    AxisColumn a, b, c, radius, length; // As in Shadows.
    // How far the box must go along the axis, or against it, for the shadows to part. Negative if they are apart.
    AxisColumn forward, backward;
    AxisColumn overlap; // The less of those two, in true units. Infinite for an axis that is skipped.
    AxisSet apart;      // The axes on which the shadows are more than a touch apart.

    AxisTable() {} // NOLINT(modernize-use-equals-default): that would zero every column

    void measureFaceAxes(const LocalPair& pair) {
        add(Axis::TriangleNormal, 1, projectOnNormal(pair), pair.touch);
        add(Axis::BoxX, 3, projectOnBoxAxes(pair), pair.touch);
    }
    void measureEdgeAxes(const LocalPair& pair) {
        add(Axis::Edge0X, 3, projectOnEdgeAxes(pair, 0), pair.touch);
        add(Axis::Edge1X, 3, projectOnEdgeAxes(pair, 1), pair.touch);
        add(Axis::Edge2X, 3, projectOnEdgeAxes(pair, 2), pair.touch);
    }

    [[nodiscard]] bool usable(Axis axis) const { return overlap[axis] < infinity; }

private:
    // Compare: the push that would part the shadows is negative if they are apart already.
    void add(Axis first, int count, const Shadows& shadows, double touch) {
        const Lanes forwardPush = shadows.radius + max(max(shadows.a, shadows.b), shadows.c);
        const Lanes backwardPush = shadows.radius - min(min(shadows.a, shadows.b), shadows.c);
        const Lanes push = shadows.negligible.ifBelow(shadows.roughLength, min(forwardPush, backwardPush), infinity);
        const unsigned gaps = push.lanesBelow(shadows.roughLength * -touch) & ((1U << count) - 1);
        apart = apart | AxisSet::ofBits(gaps << numberOf(first));
        a.set(first, shadows.a);
        b.set(first, shadows.b);
        c.set(first, shadows.c);
        radius.set(first, shadows.radius);
        length.set(first, shadows.length);
        forward.set(first, forwardPush);
        backward.set(first, backwardPush);
        overlap.set(first, push / shadows.length);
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
            .distance = Lanes(forwardness).ifBelow(0, table.backward[axis], table.forward[axis])[0] / length,
            .backward = forwardness < 0};
}

} // namespace hitscope::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
