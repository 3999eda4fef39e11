#include "core/collision/detail/contact_writer-inl.h"

#include <optional>

// The ways of making contacts once an axis has won. Everything here is in box space. Both kinds of clipping start with
// the plane that measures depth, which leaves so little that the others seldom have anything to cut.
HWY_BEFORE_NAMESPACE();
namespace hitscope::detail::HWY_NAMESPACE {

// Axis 1: the box's most opposed face, behind the triangle's plane and inside its prism.
template <bool Sliver, class Observer>
void clipBoxToTriangle(const LocalPair& pair, const AxisChoiceMade& choice, ContactWriter& contacts,
                       Observer& observer) {
    const Local& toward = choice.winner.unscaled;
    const Local lean = pair.front.abs();
    const int axis = std::countr_one(lanes::less(lean, lanes::greatest(lean)) >> 1U);
    const int u = nextOfThree(axis);
    const int v = nextOfThree(axis, 2);
    const Features face = Features::boxFace(axis, (lanes::less(toward, Local::zero()) >> (axis + 1) & 1U) != 0);
    const Local middle = (unitAlong(axis) * pair.half).timesSignOf(-toward);
    const Local alongU = unitAlong(u) * pair.half;
    const Local alongV = unitAlong(v) * pair.half;
    const auto corner = [&](const Local& position, bool positiveU, bool positiveV) {
        return ClipCorner{position, face | Features::boxFace(u, positiveU) | Features::boxFace(v, positiveV)};
    };
    const std::array corners{
        corner(middle + (alongU + alongV), true, true), corner(middle - (alongU - alongV), false, true),
        corner(middle - (alongU + alongV), false, false), corner(middle + (alongU - alongV), true, false)};
    observer.method(choice, ContactMethod::ClipBox, face);
    clip(corners, PrismPlanes<Sliver>(pair, choice.winner), observer, [&](const ClipPoint& point) {
        contacts.add(point.position, contacts.beyondNoise(-point.excesses[0]), point.features);
    });
}

// Axes 2-4: the triangle, behind the winning face and inside its prism.
template <class Observer>
void clipTriangleToFace(const LocalPair& pair, const AxisChoiceMade& choice, ContactWriter& contacts,
                        Observer& observer) {
    const BoxPlanes planes(pair, boxAxisIn(choice.slot), std::signbit(choice.winner.scale));
    const Features face = BoxPlanes::feature(planes.face());
    observer.method(choice, ContactMethod::ClipTriangle, face);
    clip(cornersOf(pair.triangle), planes, observer, [&](const ClipPoint& point) {
        const double depth = contacts.beyondNoise(-BoxPlanes::excess(point.excesses, planes.face()));
        contacts.add(point.position - choice.winner.unscaled * depth, depth, point.features | face);
    });
}

// Axes 5-13: the closest points of the two edges, each kept on its edge. They count only if the normal joins them.
template <class Observer>
void joinClosestEdgePoints(const LocalPair& pair, const AxisChoiceMade& choice, ContactWriter& contacts,
                           Observer& observer) {
    observer.method(choice, ContactMethod::ClosestEdges, {});
    const Local& normal = choice.winner.direction;
    const int i = triangleEdgeIn(choice.slot);
    const int j = boxAxisIn(choice.slot);
    const Local boxEdge = unitAlong(j);
    const Local across = Local(1, 1, 1) - boxEdge;
    const Local corner = pair.half.timesSignOf(-choice.winner.unscaled);
    const Local& start = pair.triangle[i];
    const Local edge = pair.triangle.edge(i);
    const auto nearestTo = [&](const Local& point, const Local& along) {
        const Quad fraction = ((point - start) * along).sum() / (along * along).sum();
        return start + edge * lanes::min(lanes::max(fraction, Quad::zero()), Quad::all(1));
    };
    Local onTriangle = nearestTo(corner, edge * across);
    const Local onBox = corner * across + lanes::min(lanes::max(onTriangle, -pair.half), pair.half) * boxEdge;
    if (lanes::less(pair.half, onTriangle.abs() * boxEdge) != 0) [[unlikely]] {
        onTriangle = nearestTo(onBox, edge);
    }
    const double depth = std::max(0.0, choice.winner.overlap);
    const unsigned positive = lanes::less(Quad::all(1).timesSignOf(choice.winner.unscaled), Local::zero()) >> 1U;
    const auto faceAt = [&](int k) { return Features::boxFace(k, (positive >> k & 1U) != 0); };
    const Features features = Features::triangleEdge(i) | faceAt(nextOfThree(j)) | faceAt(nextOfThree(j, 2));
    observer.edges(i, j, onBox, onTriangle, depth, features);
    if ((onTriangle - onBox - normal * depth).squared() <= pair.contactTolerance() * pair.contactTolerance()) {
        contacts.addLone(onBox, depth, features);
    }
}

struct ContactInside {
    Local onBox;
    double depth;
    Features features;
};

// For a point inside the box: as deep as the box reaches behind it.
inline ContactInside contactInside(const LocalPair& pair, const Local& point, Features features, const Local& normal) {
    double depth = infinity;
    Features exit{};
    for (int k = 0; k < 3; ++k) {
        if (std::abs(normal[k]) <= noiseRatio) {
            continue;
        }
        const double toFace = (point[k] + std::copysign(pair.half[k], normal[k])) / normal[k];
        if (toFace < depth) {
            depth = toFace;
            exit = Features::boxFace(k, normal[k] < 0);
        }
    }
    depth = depth > pair.noise ? depth : 0;
    return {point - normal * depth, depth, features | exit};
}

// ODE's older method: the triangle inside all six faces, whichever axis overlaps least.
template <class Observer>
void clipTriangleToBox(const LocalPair& pair, const AxisChoiceMade& choice, ContactWriter& contacts,
                       Observer& observer) {
    observer.method(choice, ContactMethod::ClipTriangle, {});
    clip(cornersOf(pair.triangle), BoxPlanes(pair.half, pair.touch), observer, [&](const ClipPoint& point) {
        const auto [onBox, depth, features] =
            contactInside(pair, point.position, point.features, choice.winner.direction);
        contacts.add(onBox, depth, features);
    });
}

// Calls visit(point, features) for the corners of what is inside the box once that has moved by `shift` and grown by
// `margin`.
template <class Visit>
void forEachSharedPoint(const LocalPair& pair, const Local& shift, double margin, const Visit& visit) {
    const auto& [a, b, c] = pair.triangle.vertices;
    SilentObserver unseen;
    clip(cornersOf({{a - shift, b - shift, c - shift}}), BoxPlanes(pair.half + Local(margin, margin, margin), 0),
         unseen, [&](const ClipPoint& point) { visit(point.position, point.features); });
}

// Ties and collapsed shapes can let an axis win whose own features do not meet. The least translation still leaves
// the shapes touching somewhere, and that is the deepest point. Under options that choose a longer way out, any point
// that the shapes share will do. A false hit has none.
template <class Observer>
[[gnu::noinline]] void addWitness(const Box& box, const LocalPair& pair, const AxisChoiceMade& choice,
                                  ContactList& contacts, Observer& observer) {
    const Local& normal = choice.winner.direction;
    const double depth = std::max(0.0, choice.winner.overlap);
    const double margin = 4 * pair.noise + 2 * std::max(0.0, -choice.leastOverlap);
    std::optional<ContactInside> witness;
    if (depth <= choice.leastOverlap + 4 * pair.touch) {
        forEachSharedPoint(pair, normal * depth, margin, [&](const Local& point, Features features) {
            witness =
                witness.value_or(ContactInside{lanes::max(lanes::min(point, pair.half), -pair.half), depth, features});
        });
    }
    if (!witness && contacts.empty()) {
        forEachSharedPoint(pair, Local::zero(), margin, [&](const Local& point, Features features) {
            if (const ContactInside inside = contactInside(pair, point, features, normal);
                !witness || inside.depth > witness->depth) {
                witness = inside;
            }
        });
    }
    if (witness) {
        ContactWriter(box, pair, normal, contacts).addLone(witness->onBox, witness->depth, witness->features);
        observer.witness(contacts[contacts.size() - 1]);
    }
}

} // namespace hitscope::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
