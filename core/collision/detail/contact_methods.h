#pragma once

#include "core/collision/detail/observers.h"

// The ways of making contacts once an axis has won. Everything here is in box space. Both kinds of clipping start with
// the plane that measures depth, which leaves so little that the others seldom have anything to cut.
namespace hitscope::detail {

// Axis 1: the box's most opposed face, behind the triangle's plane and inside its prism.
template <class Observer>
void clipBoxToTriangle(const LocalPair& pair, const AxisChoiceMade& choice, LocalContacts& contacts,
                       Observer& observer) {
    const Local& normal = choice.winner.direction;
    const Local lean = normal.abs();
    const int axis =
        std::max(2 * static_cast<int>(lean.z() > std::max(lean.x(), lean.y())), static_cast<int>(lean.y() > lean.x()));
    const double sign = std::copysign(1.0, -normal[axis]);
    Clipper clipper(observer);
    clipper.startFromFace(pair, axis, sign);
    observer.method(choice, ContactMethod::ClipBox, Features::boxFace(axis, sign > 0), clipper.polygon());

    const ClipPlane surface{ClipPlaneKind::TrianglePlane, {}, normal, choice.winner.high, pair.touch};
    clipper.clip(surface);
    const auto clipThrough = [&](ClipPlaneKind kind, Features feature, const Local& outward, int vertex) {
        clipper.clip(
            {kind, feature, outward, outward.dot(pair.vertices[vertex]), pair.noise * outward.abs().largest()});
    };
    for (int i = 0; i < 3; ++i) {
        clipThrough(ClipPlaneKind::TriangleEdge, Features::triangleEdge(i), pair.edge(i).cross(pair.front), i);
    }
    if (pair.sliver) [[unlikely]] {
        const int first = pair.longestEdge();
        const int second = (first + 1) % 3;
        clipThrough(ClipPlaneKind::SliverEnd, Features::triangleVertex(first), pair.edge(first) * -1, first);
        clipThrough(ClipPlaneKind::SliverEnd, Features::triangleVertex(second), pair.edge(first), second);
    }
    for (const ClipPoint& point : clipper.polygon()) {
        const double depth = pair.beyondNoise(-surface.excess(point.position));
        contacts.emplace(point.position, point.position + normal * depth, depth, point.features);
    }
}

// Axes 2-4: the triangle, behind the winning face and inside its prism.
template <class Observer>
void clipTriangleToFace(const LocalPair& pair, const AxisChoiceMade& choice, LocalContacts& contacts,
                        Observer& observer) {
    const Local& normal = choice.winner.direction;
    const int axis = boxAxisOf(choice.winner.axis);
    const ClipPlane face = boxPlane(pair, ClipPlaneKind::BoxFace, axis, -normal[axis], pair.touch);
    Clipper clipper(observer);
    clipper.startFromTriangle(pair);
    observer.method(choice, ContactMethod::ClipTriangle, face.feature, clipper.polygon());
    clipper.clip(face);
    for (const int side : {(axis + 1) % 3, (axis + 2) % 3}) {
        clipper.clip(boxPlane(pair, ClipPlaneKind::BoxSide, side, 1, pair.noise));
        clipper.clip(boxPlane(pair, ClipPlaneKind::BoxSide, side, -1, pair.noise));
    }
    for (const ClipPoint& point : clipper.polygon()) {
        const double depth = pair.beyondNoise(-face.excess(point.position));
        contacts.emplace(point.position - normal * depth, point.position, depth, point.features | face.feature);
    }
}

// Axes 5-13: the closest points of the two edges, each kept on its edge.
template <class Observer>
LocalContact closestEdgePoints(const LocalPair& pair, const AxisChoiceMade& choice, Observer& observer) {
    observer.method(choice, ContactMethod::ClosestEdges, {}, {});
    const Local& normal = choice.winner.direction;
    const int i = triangleEdgeOf(choice.winner.axis);
    const int j = boxAxisOf(choice.winner.axis);
    const Local boxEdge = unitAlong(j, 1);
    const auto across = [&](const Local& vector) { return vector - boxEdge * vector.dot(boxEdge); };
    const Local corner = pair.half.abs().signedAs(normal * -1);
    const Local& start = pair.vertices[i];
    const Local edge = pair.edge(i);
    const auto nearestTo = [&](const Local& point, const Local& along) {
        return start + edge * std::min(std::max((point - start).dot(along) / along.squared(), 0.0), 1.0);
    };
    const double slide = std::min(std::max(nearestTo(corner, across(edge)).dot(boxEdge), -pair.half[j]), pair.half[j]);
    const Local onBox = across(corner) + boxEdge * slide;
    const auto faceAt = [&](int k) { return Features::boxFace(k, std::signbit(normal[k])); };
    LocalContact closest{onBox, nearestTo(onBox, edge), std::max(0.0, choice.winner.overlap()),
                         Features::triangleEdge(i) | faceAt((j + 1) % 3) | faceAt((j + 2) % 3)};
    observer.edges(i, j, closest);
    return closest;
}

// A contact for a point inside the box: as deep as the box reaches behind it.
inline LocalContact contactInside(const LocalPair& pair, const ClipPoint& point, const Local& normal) {
    double depth = std::numeric_limits<double>::infinity();
    Features exit{};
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
    depth = pair.beyondNoise(depth);
    return {point.position - normal * depth, point.position, depth, point.features | exit};
}

// ODE's older method: the triangle inside all six faces, whichever axis overlaps least.
template <class Observer>
[[gnu::noinline]] void clipTriangleToBox(const LocalPair& pair, const AxisChoiceMade& choice, LocalContacts& contacts,
                                         Observer& observer) {
    Clipper clipper(observer);
    clipper.startFromTriangle(pair);
    observer.method(choice, ContactMethod::ClipTriangle, {}, clipper.polygon());
    clipper.clipToBox(pair, 0, pair.touch);
    for (const ClipPoint& point : clipper.polygon()) {
        contacts.add(contactInside(pair, point, choice.winner.direction));
    }
}

// The points of the triangle inside the box once that has moved by `shift` and grown by `margin`.
inline ClipPolygon sharedPoints(const LocalPair& pair, const Local& shift, double margin) {
    SilentObserver unseen;
    Clipper clipper(unseen);
    clipper.startFromTriangle(pair, shift);
    clipper.clipToBox(pair, margin, 0);
    return clipper.polygon();
}

// Ties and collapsed shapes can let an axis win whose own features do not meet. The least translation still leaves
// the shapes touching somewhere, and that is the deepest point. Under options that choose a longer way out, any point
// that the shapes share will do. A false hit has none.
template <class Observer>
[[gnu::noinline]] void addWitness(const LocalPair& pair, const AxisChoiceMade& choice, LocalContacts& contacts,
                                  Observer& observer) {
    const Local& normal = choice.winner.direction;
    const double depth = std::max(0.0, choice.winner.overlap());
    const double margin = 4 * pair.noise + 2 * std::max(0.0, -choice.leastOverlap);
    const bool shortest = depth <= choice.leastOverlap + 4 * pair.touch;
    if (const ClipPolygon touching = shortest ? sharedPoints(pair, normal * depth, margin) : ClipPolygon();
        !touching.empty()) {
        const Local onBox =
            Local::of(touching[0].position.vector().cwiseMin(pair.half.vector()).cwiseMax(-pair.half.vector()));
        contacts.emplace(onBox, onBox + normal * depth, depth, touching[0].features);
    } else if (const ClipPolygon shared = contacts.empty() ? sharedPoints(pair, Local::zero(), margin) : ClipPolygon();
               !shared.empty()) {
        const auto depthOf = [&](const ClipPoint& point) { return contactInside(pair, point, normal).depth; };
        contacts.add(contactInside(pair, *std::ranges::max_element(shared, {}, depthOf), normal));
    } else {
        return;
    }
    observer.witness(contacts[contacts.size() - 1]);
}

template <class Observer>
void makeContacts(const LocalPair& pair, const AxisChoiceMade& choice, ContactPolicy policy, LocalContacts& contacts,
                  Observer& observer) {
    const Projection& winner = choice.winner;
    const double tolerance = 8 * pair.touch;
    if (familyOf(winner.axis) == AxisFamily::Edge) {
        const LocalContact closest = closestEdgePoints(pair, choice, observer);
        if ((closest.onTriangle - closest.onBox - winner.direction * closest.depth).squared() <=
            tolerance * tolerance) {
            contacts.emplace(closest.onBox, closest.onTriangle, closest.depth, closest.features);
        }
    } else if (familyOf(winner.axis) == AxisFamily::Box) {
        clipTriangleToFace(pair, choice, contacts, observer);
    } else if (policy == ContactPolicy::AlwaysClipTriangle) {
        clipTriangleToBox(pair, choice, contacts, observer);
    } else {
        clipBoxToTriangle(pair, choice, contacts, observer);
    }
    double deepest = -std::numeric_limits<double>::infinity();
    for (const LocalContact& contact : contacts) {
        deepest = std::max(deepest, contact.depth);
    }
    const bool missedSomething =
        contacts.empty() || deepest < std::min(winner.overlap(), choice.leastOverlap) - tolerance;
    // The older methods are here to be seen failing, so they get no help.
    if (missedSomething && choice.reason != WinReason::Policy) {
        addWitness(pair, choice, contacts, observer);
    }
}

} // namespace hitscope::detail
