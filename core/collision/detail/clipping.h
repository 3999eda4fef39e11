#pragma once

#include "core/collision/detail/local_pair.h"
#include "core/collision/pair_trace.h"

namespace hitscope::detail {

struct ClipPoint {
    Vec3 position;
    Features features;
};

using ClipPolygon = FixedList<ClipPoint, maxPolygonSize>;

struct ClipPlane {
    ClipPlaneKind kind;
    Features feature;
    Vec3 normal; // Points to the side that is cut away.
    double offset;
    double slack; // A point this far outside still stays, so that an exact touch survives rounding.

    [[nodiscard]] double excess(const Vec3& point) const { return normal.dot(point) - offset; }
    [[nodiscard]] bool keeps(const Vec3& point) const { return excess(point) <= slack; }
};

inline ClipPlane boxPlane(const LocalPair& pair, ClipPlaneKind kind, int axis, bool positive, double slack) {
    return {kind, Features::boxFace(axis, positive), Vec3::Unit(axis) * (positive ? 1.0 : -1.0), pair.half[axis],
            slack};
}

inline ClipPolygon trianglePolygon(const LocalPair& pair) {
    ClipPolygon polygon;
    for (int i = 0; i < 3; ++i) {
        polygon.add({pair.vertices[i], Features::triangleVertex(i)});
    }
    return polygon;
}

inline ClipPolygon facePolygon(const LocalPair& pair, int axis, bool positive) {
    const int u = (axis + 1) % 3;
    const int v = (axis + 2) % 3;
    ClipPolygon polygon;
    for (const auto& [plusU, plusV] : {std::pair(true, true), {false, true}, {false, false}, {true, false}}) {
        Vec3 corner;
        corner[axis] = positive ? pair.half[axis] : -pair.half[axis];
        corner[u] = plusU ? pair.half[u] : -pair.half[u];
        corner[v] = plusV ? pair.half[v] : -pair.half[v];
        polygon.add(
            {corner, Features::boxFace(axis, positive) | Features::boxFace(u, plusU) | Features::boxFace(v, plusV)});
    }
    return polygon;
}

// Sutherland-Hodgman against one plane.
template <class Observer>
void clip(ClipPolygon& polygon, const ClipPlane& plane, Observer& observer) {
    observer.clipBegins(plane, polygon);
    if (!std::ranges::all_of(polygon, [&](const ClipPoint& point) { return plane.keeps(point.position); })) {
        const ClipPolygon source = polygon;
        polygon.clear();
        for (std::size_t i = 0; i < source.size() && polygon.size() + 2 <= maxPolygonSize; ++i) {
            const ClipPoint& from = source[i];
            const ClipPoint& to = source[i + 1 == source.size() ? 0 : i + 1];
            const double fromExcess = plane.excess(from.position);
            const double toExcess = plane.excess(to.position);
            if (fromExcess <= plane.slack) {
                polygon.add(from);
            }
            if (std::min(fromExcess, toExcess) < 0 && std::max(fromExcess, toExcess) > plane.slack) {
                Vec3 crossing = from.position + fromExcess / (fromExcess - toExcess) * (to.position - from.position);
                crossing -= plane.excess(crossing) * plane.normal;
                polygon.add({crossing, (from.features & to.features) | plane.feature});
                observer.clipMakes(crossing);
            }
        }
    }
    observer.clipEnds(polygon);
}

// The part of `polygon` inside the box, grown by `margin` on every side.
template <class Observer>
void clipToBox(ClipPolygon& polygon, const LocalPair& pair, double margin, double slack, Observer& observer) {
    for (int axis = 0; axis < 3; ++axis) {
        for (const bool positive : {true, false}) {
            ClipPlane plane = boxPlane(pair, ClipPlaneKind::BoxSide, axis, positive, slack);
            plane.offset += margin;
            clip(polygon, plane, observer);
        }
    }
}

} // namespace hitscope::detail
