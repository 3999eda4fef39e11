#pragma once

#include "core/collision/detail/axis_search.h"
#include "core/collision/detail/clipping.h"

// The algorithm reports each decision to one of these, in box space. Neither can steer it.
namespace hitscope::detail {

struct SilentObserver {
    static void axis(const Projection&, AxisOutcome, const Projection&) {}
    static void method(const AxisSearch&, ContactMethod, Features, const ClipPolygon&) {}
    static void clipBegins(const ClipPlane&, const ClipPolygon&) {}
    static void clipMakes(const Vec3&) {}
    static void clipEnds(const ClipPolygon&) {}
    static void edges(int, int, const Contact&) {}
    static void witness(const Contact&) {}
    static void contact(const Contact&, ContactFate) {}
};

inline Contact toWorld(const Box& box, const Contact& local) {
    return {box.toWorld(local.onBox), box.toWorld(local.onTriangle), local.depth, local.features};
}

inline AxisShadows toWorld(const Box& box, const Projection& local) {
    return {local.axis,
            local.zeroLength,
            box.axes * local.direction,
            {-local.radius, local.radius},
            {local.low, local.high},
            local.overlap()};
}

class RecordingObserver {
public:
    RecordingObserver(const PairQuery& query, std::vector<PairStep>& steps) : query_(query), steps_(steps) {}

    void axis(const Projection& projection, AxisOutcome outcome, const Projection& leader) {
        steps_.emplace_back(AxisStep{toWorld(query_.box, projection), outcome, leader.axis, leader.overlap()});
    }

    void method(const AxisSearch& search, ContactMethod method, Features boxFace, const ClipPolygon& polygon) {
        steps_.emplace_back(MethodStep{search.winner.axis, search.winner.overlap(), search.reason, method, boxFace,
                                       worldPoints(polygon)});
    }

    void clipBegins(const ClipPlane& plane, const ClipPolygon& polygon) {
        const Box& box = query_.box;
        clip_ = {plane.kind,
                 plane.feature,
                 box.toWorld(plane.offset * plane.normal),
                 box.axes * plane.normal,
                 worldPoints(polygon),
                 {},
                 {},
                 {},
                 {}};
        for (const ClipPoint& point : polygon) {
            (plane.keeps(point.position) ? clip_.kept : clip_.cut).push_back(box.toWorld(point.position));
        }
    }

    void clipMakes(const Vec3& point) { clip_.made.push_back(query_.box.toWorld(point)); }

    void clipEnds(const ClipPolygon& polygon) {
        clip_.after = worldPoints(polygon);
        steps_.emplace_back(std::move(clip_));
    }

    void edges(int triangleEdge, int boxAxis, const Contact& closest) {
        Vec3 from = closest.onBox;
        Vec3 to = closest.onBox;
        from[boxAxis] = -query_.box.halfExtents[boxAxis];
        to[boxAxis] = query_.box.halfExtents[boxAxis];
        steps_.emplace_back(EdgeStep{{query_.triangle[triangleEdge], query_.triangle[(triangleEdge + 1) % 3]},
                                     {query_.box.toWorld(from), query_.box.toWorld(to)},
                                     toWorld(query_.box, closest)});
    }

    void witness(const Contact& contact) { steps_.emplace_back(WitnessStep{toWorld(query_.box, contact)}); }

    void contact(const Contact& contact, ContactFate fate) {
        steps_.emplace_back(ContactStep{toWorld(query_.box, contact), fate});
    }

private:
    [[nodiscard]] std::vector<Vec3> worldPoints(const ClipPolygon& polygon) const {
        std::vector<Vec3> points;
        for (const ClipPoint& point : polygon) {
            points.push_back(query_.box.toWorld(point.position));
        }
        return points;
    }

    const PairQuery& query_;
    std::vector<PairStep>& steps_;
    ClipStep clip_{};
};

} // namespace hitscope::detail
