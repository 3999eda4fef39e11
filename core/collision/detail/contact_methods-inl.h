#include "core/collision/detail/observers-inl.h"

// Clip: the ways of making contacts once an axis has won. Both kinds of clipping start with the plane that depth is
// measured from, which leaves so little that the others seldom have anything to cut.
HWY_BEFORE_NAMESPACE();
namespace hitscope::detail::HWY_NAMESPACE {

// Takes contacts in box space, and lists them in world space.
class ContactWriter {
public:
    ContactWriter(const BoxSpace& space, const LocalPair& pair, const Local& normal, ContactList& contacts)
        : space_(space), pair_(pair), normal_(normal), contacts_(contacts) {}

    void add(const Local& onBox, double depth, Features features) {
        const double realDepth = pair_.beyondNoise(depth);
        Contact& contact = contacts_.grow();
        contact.onBox = space_.worldPoint(onBox);
        contact.onTriangle = space_.worldPoint(onBox + normal_ * realDepth);
        contact.depth = realDepth;
        contact.features = features;
    }

    // For a point inside the box: it is as deep as the box reaches behind it.
    void addInside(const Corner& point) {
        double depth = infinity;
        Features exit{};
        for (int k = 0; k < 3; ++k) {
            if (std::abs(normal_[k]) <= noiseRatio) {
                continue;
            }
            if (const double toFace = (point.position[k] + std::copysign(pair_.half[k], normal_[k])) / normal_[k];
                toFace < depth) {
                depth = toFace;
                exit = Features::boxFace(k, normal_[k] < 0);
            }
        }
        add(point.position - normal_ * std::max(depth, 0.0), depth, point.features | exit);
    }

private:
    const BoxSpace& space_;
    const LocalPair& pair_;
    const Local& normal_;
    ContactList& contacts_;
};

// Lists them as they are.
struct BoxContactWriter {
    const LocalPair& pair;
    BoxContacts& contacts;

    void add(const Local& onBox, double depth, Features features) {
        contacts.add({{onBox[0], onBox[1], onBox[2]}, pair.beyondNoise(depth), features});
    }
};

inline void addFace(Clipper& clipper, const Local& half, BoxFace face) {
#pragma GCC unroll 4
    for (const auto& [positiveU, positiveV] : {std::pair(true, true), {false, true}, {false, false}, {true, false}}) {
        const BoxFace u{nextOfThree(face.axis), positiveU};
        const BoxFace v{nextOfThree(face.axis, 2), positiveV};
        clipper.add(half * (face.outward() + u.outward() + v.outward()), face.feature() | u.feature() | v.feature());
    }
}

// Keeps what is under `surface`, whose heights are minus the depth, and inside a plane through each edge. Those planes
// run along `upward`, which is on the triangle's front. Each corner that is left becomes a contact.
template <class Writer, class Observer>
void clipToTriangle(Clipper& clipper, const LocalPair& pair, const ClipPlane& surface, const Local& upward,
                    Writer& contacts, Observer& observer) {
    clipper.clip(surface, observer);
    const auto clipAt = [&](int vertex, const Local& outward, ClipPlaneKind kind, Features feature) {
        clipper.clip(
            ClipPlane{kind, feature, outward, dot(outward, pair.vertices[vertex]), pair.noise * sum(outward.abs())},
            observer);
    };
#pragma GCC unroll 3
    for (int i = 0; i < 3; ++i) {
        clipAt(i, cross(pair.edge(i), upward), ClipPlaneKind::TriangleEdge, Features::triangleEdge(i));
    }
    // A sliver's edge planes are so nearly parallel that they would let points pass far beyond its tips.
    if (pair.sliver) [[unlikely]] {
        const int from = pair.longestEdge();
        const int to = nextOfThree(from);
        clipAt(from, -pair.edge(from), ClipPlaneKind::SliverEnd, Features::triangleVertex(from));
        clipAt(to, pair.edge(from), ClipPlaneKind::SliverEnd, Features::triangleVertex(to));
    }
    for (const Corner& corner : clipper.polygon()) {
        contacts.add(corner.position, -surface.heightOf(corner.position), corner.features);
    }
}

// Axis 1: the box's most opposed face, clipped by the triangle's plane and its three edge planes.
template <class Observer>
void clipBoxToTriangle(const LocalPair& pair, const Decision& decision, ContactWriter& contacts, Observer& observer) {
    const Local& normal = decision.push.direction;
    const BoxFace face = BoxFace::mostOpposedTo(normal);
    Clipper clipper;
    addFace(clipper, pair.half, face);
    observer.method(decision, ContactMethod::ClipBox, face.feature(), clipper.polygon());
    const double level = decision.push.distance - dot(normal.abs(), pair.half);
    clipToTriangle(clipper, pair, {ClipPlaneKind::TrianglePlane, {}, normal, level, pair.touch}, pair.front, contacts,
                   observer);
}

// Keeps what is behind the face and within its four sides. Each corner that is left becomes a contact on the face.
// `depthScale` is the depth that goes with each unit of distance behind it.
template <class Writer, class Observer>
void clipToFace(Clipper& clipper, const LocalPair& pair, BoxFace face, double depthScale, Writer& contacts,
                Observer& observer) {
    const BoxPlane surface = face.plane(ClipPlaneKind::BoxFace, pair.half, pair.touch);
    clipper.clip(surface, observer);
#pragma GCC unroll 2
    for (const bool positive : {true, false}) {
#pragma GCC unroll 2
        for (const int axis : {nextOfThree(face.axis), nextOfThree(face.axis, 2)}) {
            clipper.clip(BoxFace{axis, positive}.plane(ClipPlaneKind::BoxSide, pair.half, pair.noise), observer);
        }
    }
    for (const Corner& corner : clipper.polygon()) {
        const double behind = -surface.heightOf(corner.position);
        contacts.add(clamp(corner.position + surface.normal * behind, -pair.half, pair.half), behind * depthScale,
                     corner.features | face.feature());
    }
}

// Axes 2 to 4: the triangle, clipped by the winning face's plane and its four side planes.
template <class Observer>
void clipTriangleToFace(const LocalPair& pair, const Decision& decision, ContactWriter& contacts, Observer& observer) {
    const BoxFace face{boxAxisOf(decision.push.axis), decision.push.backward};
    Clipper clipper;
    clipper.addTriangle(pair.vertices);
    observer.method(decision, ContactMethod::ClipTriangle, face.feature(), clipper.polygon());
    clipToFace(clipper, pair, face, 1, contacts, observer);
}

// Axes 5 to 13: the closest points of the two edges.
template <class Observer>
void joinClosestEdgePoints(const LocalPair& pair, const Decision& decision, ContactWriter& contacts,
                           Observer& observer) {
    const Local& normal = decision.push.direction;
    const int i = triangleEdgeOf(decision.push.axis);
    const int j = boxAxisOf(decision.push.axis);
    const Local& start = pair.vertices[i];
    const Local edge = pair.edge(i);
    const auto nearestOnEdge = [&](const Local& point, const Local& edgeAsSeen) {
        return start + edge * clamp(dot(point - start, edgeAsSeen) / dot(edgeAsSeen, edgeAsSeen), 0, 1);
    };

    // Of the four box edges along axis j, this corner's is the deepest. Seen end on, it is a point.
    const Local corner = pair.half.timesSignOf(-normal);
    const Local along = unitAlong(j);
    const Local across = Local(1) - along;
    Local onTriangle = nearestOnEdge(corner, edge * across);
    const Local onBox = corner * across + clamp(onTriangle, -pair.half, pair.half) * along;
    if (std::abs(onTriangle[j]) > pair.half[j]) [[unlikely]] {
        onTriangle = nearestOnEdge(onBox, edge);
    }

    const double depth = std::max(0.0, decision.push.distance);
    const auto faceAt = [&](int k) { return Features::boxFace(k, std::signbit(normal[k])); };
    const Features features = Features::triangleEdge(i) | faceAt(nextOfThree(j)) | faceAt(nextOfThree(j, 2));
    observer.edges(decision, onBox, onTriangle, depth, features);
    // If an edge ended too soon, the normal does not join the two points, and they are no contact.
    const Local astray = onTriangle - onBox - normal * depth;
    if (dot(astray, astray) <= pair.contactTolerance() * pair.contactTolerance()) {
        contacts.add(onBox, depth, features);
    }
}

// ODE's older method: the triangle inside all six faces, whichever axis overlaps least.
template <class Observer>
void clipTriangleToBox(const LocalPair& pair, const Decision& decision, ContactWriter& contacts, Observer& observer) {
    Clipper clipper;
    clipper.addTriangle(pair.vertices);
    observer.method(decision, ContactMethod::ClipTriangle, {}, clipper.polygon());
    clipToWholeBox(clipper, pair.half, pair.touch, observer);
    for (const Corner& corner : clipper.polygon()) {
        contacts.addInside(corner);
    }
}

// For a normal that a surface has chosen, which can be any direction: the part of the most opposed face that the
// triangle covers, seen along that normal. Either clipping finds it, but the smaller shape needs fewer cuts.
inline void clipAlongNormal(const LocalPair& pair, const Local& normal, BoxContactWriter& contacts) {
    const BoxFace face = BoxFace::mostOpposedTo(normal);
    Clipper clipper;
    SilentObserver unseen;
    const double facing = dot(pair.front, normal); // Twice the triangle's area, as seen along the normal.
    const bool seenFaceOn = 4 * facing * facing > dot(pair.front, pair.front) && !pair.sliver;
    if (seenFaceOn && std::abs(facing) > dot(pair.half, pair.half)) {
        addFace(clipper, pair.half, face);
        const Local rise = pair.front / facing;
        clipToTriangle(clipper, pair, {ClipPlaneKind::TrianglePlane, {}, rise, dot(rise, pair.vertices[0]), pair.touch},
                       normal.timesSignOf(facing), contacts, unseen);
        return;
    }
    // Each vertex is slid to where the normal would land it on the face, and keeps its distance behind the face.
    const double depthScale = 1 / std::abs(normal[face.axis]);
    const Local sideways = normal * depthScale + face.outward();
    const BoxPlane surface = face.plane(ClipPlaneKind::BoxFace, pair.half, 0);
    const auto slid = [&](int i) { return pair.vertices[i] + sideways * surface.heightOf(pair.vertices[i]); };
    clipper.addTriangle({slid(0), slid(1), slid(2)});
    clipToFace(clipper, pair, face, depthScale, contacts, unseen);
}

} // namespace hitscope::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
