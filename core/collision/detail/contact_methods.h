#pragma once

#include "core/collision/detail/observers.h"

// The ways of making contacts once an axis has won. Everything here is in box space.
namespace hitscope::detail {

// Axis 1: the box's most opposed face, inside the triangle's prism and behind its plane.
template <class Observer>
void clipBoxToTriangle(const LocalPair& pair, const AxisSearch& search, ContactList& contacts, Observer& observer) {
    const Vec3& normal = search.winner.direction;
    int axis = 0;
    normal.cwiseAbs().maxCoeff(&axis);
    const bool positive = normal[axis] < 0;
    ClipPolygon polygon = facePolygon(pair, axis, positive);
    observer.method(search, ContactMethod::ClipBox, Features::boxFace(axis, positive), polygon);

    const auto clipThrough = [&](ClipPlaneKind kind, Features feature, const Vec3& outward, int vertex) {
        clip(polygon, {kind, feature, outward, outward.dot(pair.vertices[vertex]), pair.noise}, observer);
    };
    for (int i = 0; i < 3; ++i) {
        clipThrough(ClipPlaneKind::TriangleEdge, Features::triangleEdge(i),
                    pair.edges[i].cross(pair.front).normalized(), i);
    }
    if (pair.sliver) {
        const int first = pair.longestEdge;
        const int second = (first + 1) % 3;
        const Vec3 along = pair.edges[first].normalized();
        clipThrough(ClipPlaneKind::SliverEnd, Features::triangleVertex(first), -along, first);
        clipThrough(ClipPlaneKind::SliverEnd, Features::triangleVertex(second), along, second);
    }
    const ClipPlane surface{ClipPlaneKind::TrianglePlane, {}, normal, search.winner.high, pair.touch};
    clip(polygon, surface, observer);
    for (const ClipPoint& point : polygon) {
        const double depth = std::max(0.0, -surface.excess(point.position));
        contacts.add({point.position, point.position + depth * normal, depth, point.features});
    }
}

// Axes 2-4: the triangle, inside the winning face's prism and behind that face.
template <class Observer>
void clipTriangleToFace(const LocalPair& pair, const AxisSearch& search, ContactList& contacts, Observer& observer) {
    const Vec3& normal = search.winner.direction;
    const int axis = boxAxisOf(search.winner.axis);
    const ClipPlane face = boxPlane(pair, ClipPlaneKind::BoxFace, axis, normal[axis] < 0, pair.touch);
    ClipPolygon polygon = trianglePolygon(pair);
    observer.method(search, ContactMethod::ClipTriangle, face.feature, polygon);
    for (const int side : {(axis + 1) % 3, (axis + 2) % 3}) {
        for (const bool positive : {true, false}) {
            clip(polygon, boxPlane(pair, ClipPlaneKind::BoxSide, side, positive, pair.noise), observer);
        }
    }
    clip(polygon, face, observer);
    for (const ClipPoint& point : polygon) {
        const double depth = std::max(0.0, -face.excess(point.position));
        contacts.add({point.position - depth * normal, point.position, depth, point.features | face.feature});
    }
}

// Axes 5-13: the closest points of the two edges, each kept on its edge.
template <class Observer>
Contact closestEdgePoints(const LocalPair& pair, const AxisSearch& search, Observer& observer) {
    observer.method(search, ContactMethod::ClosestEdges, {}, {});
    const Projection& winner = search.winner;
    const int i = triangleEdgeOf(winner.axis);
    const int j = boxAxisOf(winner.axis);
    Features features = Features::triangleEdge(i);
    Vec3 onBox = Vec3::Zero();
    for (const int k : {(j + 1) % 3, (j + 2) % 3}) {
        const bool positive = winner.direction[k] < 0;
        onBox[k] = positive ? pair.half[k] : -pair.half[k];
        features = features | Features::boxFace(k, positive);
    }
    const Vec3& start = pair.vertices[i];
    const Vec3& edge = pair.edges[i];
    const auto nearestTo = [&](const Vec3& along) -> Vec3 {
        return start + std::clamp((onBox - start).dot(along) / along.squaredNorm(), 0.0, 1.0) * edge;
    };
    Vec3 across = edge;
    across[j] = 0;
    onBox[j] = std::clamp(nearestTo(across)[j], -pair.half[j], pair.half[j]);
    Contact closest{onBox, nearestTo(edge), std::max(0.0, winner.overlap()), features};
    observer.edges(i, j, closest);
    return closest;
}

// A contact for a point inside the box: as deep as the box reaches behind it.
inline Contact contactInside(const LocalPair& pair, const ClipPoint& point, const Vec3& normal) {
    double depth = std::numeric_limits<double>::infinity();
    Features exit;
    for (int k = 0; k < 3; ++k) {
        if (std::abs(normal[k]) <= noiseRatio) {
            continue;
        }
        const double toFace = (point.position[k] + std::copysign(pair.half[k], normal[k])) / normal[k];
        if (toFace < depth) {
            depth = toFace;
            exit = Features::boxFace(k, normal[k] < 0);
        }
    }
    depth = depth > pair.noise ? depth : 0;
    return {point.position - depth * normal, point.position, depth, point.features | exit};
}

// ODE's older method: the triangle inside all six faces, whichever axis overlaps least.
template <class Observer>
void clipTriangleToBox(const LocalPair& pair, const AxisSearch& search, ContactList& contacts, Observer& observer) {
    ClipPolygon polygon = trianglePolygon(pair);
    observer.method(search, ContactMethod::ClipTriangle, {}, polygon);
    clipToBox(polygon, pair, 0, pair.touch, observer);
    for (const ClipPoint& point : polygon) {
        contacts.add(contactInside(pair, point, search.winner.direction));
    }
}

// The points of the triangle inside the box once that has moved by `shift` and grown by `margin`.
inline ClipPolygon sharedPoints(const LocalPair& pair, const Vec3& shift, double margin) {
    ClipPolygon polygon = trianglePolygon(pair);
    for (ClipPoint& point : polygon) {
        point.position -= shift;
    }
    SilentObserver unseen;
    clipToBox(polygon, pair, margin, 0, unseen);
    return polygon;
}

// Ties and collapsed shapes can let an axis win whose own features do not meet. The least translation still leaves
// the shapes touching somewhere, and that is the deepest point. Under options that choose a longer way out, any point
// that the shapes share will do. A false hit has none.
template <class Observer>
void addWitness(const LocalPair& pair, const AxisSearch& search, ContactList& contacts, Observer& observer) {
    const Vec3& normal = search.winner.direction;
    const double depth = std::max(0.0, search.winner.overlap());
    const double margin = 4 * pair.noise + 2 * std::max(0.0, -search.leastOverlap);
    if (const ClipPolygon touching = sharedPoints(pair, depth * normal, margin); !touching.empty()) {
        const Vec3 onBox = touching[0].position.cwiseMin(pair.half).cwiseMax(-pair.half);
        contacts.add({onBox, onBox + depth * normal, depth, touching[0].features});
    } else if (const ClipPolygon shared = sharedPoints(pair, Vec3::Zero(), margin);
               contacts.empty() && !shared.empty()) {
        const auto depthOf = [&](const ClipPoint& point) { return contactInside(pair, point, normal).depth; };
        contacts.add(contactInside(pair, *std::ranges::max_element(shared, {}, depthOf), normal));
    } else {
        return;
    }
    observer.witness(contacts[contacts.size() - 1]);
}

template <class Observer>
void makeContacts(const LocalPair& pair, const AxisSearch& search, ContactPolicy policy, ContactList& contacts,
                  Observer& observer) {
    const Projection& winner = search.winner;
    const double tolerance = 8 * pair.touch;
    if (search.reason == WinReason::Policy && policy == ContactPolicy::AlwaysClipTriangle) {
        clipTriangleToBox(pair, search, contacts, observer);
    } else if (familyOf(winner.axis) == AxisFamily::Triangle) {
        clipBoxToTriangle(pair, search, contacts, observer);
    } else if (familyOf(winner.axis) == AxisFamily::Box) {
        clipTriangleToFace(pair, search, contacts, observer);
    } else {
        const Contact closest = closestEdgePoints(pair, search, observer);
        const Vec3 sideways = closest.onTriangle - closest.onBox - closest.depth * winner.direction;
        if (sideways.squaredNorm() <= tolerance * tolerance) {
            contacts.add(closest);
        }
    }
    const bool foundDeepest = std::ranges::any_of(
        contacts, [&](const Contact& contact) { return contact.depth >= winner.overlap() - tolerance; });
    // The older methods are here to be seen failing, so they get no help.
    if (!foundDeepest && search.reason != WinReason::Policy) {
        addWitness(pair, search, contacts, observer);
    }
}

} // namespace hitscope::detail
