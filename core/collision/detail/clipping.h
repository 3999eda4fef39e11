#pragma once

#include "core/collision/detail/local_pair.h"
#include "core/collision/pair_trace.h"

namespace hitscope::detail {

struct ClipPoint {
    Local position;
    Features features;
};

using ClipPolygon = FixedList<ClipPoint, maxPolygonSize>;

struct ClipPlane {
    ClipPlaneKind kind;
    Features feature;
    Local normal; // Points to the side that is cut away. `offset` and `slack` are in units of its length.
    double offset;
    double slack; // A point this far outside still stays, so that an exact touch survives rounding.

    [[nodiscard]] double excess(const Local& point) const { return normal.dot(point) - offset; }
    [[nodiscard]] bool keeps(const Local& point) const { return excess(point) <= slack; }
    [[nodiscard]] bool isUnit() const {
        return kind != ClipPlaneKind::TriangleEdge && kind != ClipPlaneKind::SliverEnd;
    }
};

inline ClipPlane boxPlane(const LocalPair& pair, ClipPlaneKind kind, int axis, double sign, double slack) {
    return {kind, Features::boxFace(axis, sign > 0), unitAlong(axis, sign), pair.half[axis], slack};
}

// Sutherland-Hodgman, one plane at a time.
template <class Observer>
class Clipper {
public:
    explicit Clipper(Observer& observer) : observer_(observer) {}
    Clipper(const Clipper&) = delete;
    Clipper& operator=(const Clipper&) = delete;

    [[nodiscard]] const ClipPolygon& polygon() const { return *current_; }

    void startFromTriangle(const LocalPair& pair, const Local& shift = Local::zero()) {
        for (int i = 0; i < 3; ++i) {
            current_->emplace(pair.vertices[i] - shift, Features::triangleVertex(i));
        }
    }

    void startFromFace(const LocalPair& pair, int axis, double sign) {
        const int u = axis == 2 ? 0 : axis + 1;
        const int v = axis == 0 ? 2 : axis - 1;
        const Local middle = unitAlong(axis, sign * pair.half[axis]);
        const auto corner = [&](double alongU, double alongV) {
            current_->emplace(middle + unitAlong(u, alongU * pair.half[u]) + unitAlong(v, alongV * pair.half[v]),
                              Features::boxFace(axis, sign > 0) | Features::boxFace(u, alongU > 0) |
                                  Features::boxFace(v, alongV > 0));
        };
        corner(1, 1);
        corner(-1, 1);
        corner(-1, -1);
        corner(1, -1);
    }

    void clip(const ClipPlane& plane) {
        observer_.clipBegins(plane, *current_);
        std::array<double, maxPolygonSize> excess;
        unsigned outside = 0;
        for (std::size_t i = 0; i < current_->size(); ++i) {
            excess[i] = plane.excess((*current_)[i].position);
            outside |= static_cast<unsigned>(excess[i] > plane.slack) << i;
        }
        if (outside != 0) {
            cut(plane, excess, outside);
        }
        observer_.clipEnds(*current_);
    }

    // The part that is inside the box, grown by `margin` on every side.
    void clipToBox(const LocalPair& pair, double margin, double slack) {
        for (int face = 0; face < 6; ++face) {
            ClipPlane plane = boxPlane(pair, ClipPlaneKind::BoxSide, face / 2, face % 2 == 0 ? 1 : -1, slack);
            plane.offset += margin;
            clip(plane);
        }
    }

private:
    // The polygon is convex, so what stays is one run of corners, with a crossing at each end. The run is found from
    // the bits, which spares a branch for each corner.
    void cut(const ClipPlane& plane, const std::array<double, maxPolygonSize>& excess, unsigned outside) {
        const ClipPolygon& source = *current_;
        std::swap(current_, spare_);
        current_->clear();
        const auto size = static_cast<unsigned>(source.size());
        const unsigned inside = ~outside & ((1U << size) - 1);
        if (inside == 0) {
            return;
        }
        const auto wrapped = [size](unsigned index) { return index >= size ? index - size : index; };
        const auto first = static_cast<unsigned>(std::countr_zero(inside & (outside << 1U | outside >> (size - 1))));
        const auto count = static_cast<unsigned>(std::countr_one((inside | inside << size) >> first));
        const auto addCrossing = [&](unsigned kept, unsigned lost) {
            // A corner that stays only by the slack is its own crossing.
            if (excess[kept] >= 0) {
                return;
            }
            Local crossing = source[kept].position + (source[lost].position - source[kept].position) *
                                                         (excess[kept] / (excess[kept] - excess[lost]));
            if (plane.isUnit()) {
                crossing = crossing - plane.normal * plane.excess(crossing);
            }
            current_->emplace(crossing, (source[kept].features & source[lost].features) | plane.feature);
            observer_.clipMakes(crossing);
        };
        addCrossing(first, wrapped(first + size - 1));
        for (unsigned i = 0; i < count; ++i) {
            const ClipPoint& kept = source[wrapped(first + i)];
            current_->emplace(kept.position, kept.features);
        }
        addCrossing(wrapped(first + count - 1), wrapped(first + count));
    }

    Observer& observer_;
    std::array<ClipPolygon, 2> polygons_;
    ClipPolygon* current_ = polygons_.data();
    ClipPolygon* spare_ = current_ + 1;
};

} // namespace hitscope::detail
