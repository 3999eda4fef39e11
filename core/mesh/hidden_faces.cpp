#include "core/mesh/hidden_faces.h"

#include "core/collision/collide.h"

namespace hitscope {
namespace {

// A neighbor's normal replaces a triangle's own only if it differs by 20 degrees and is a clearly shorter way out.
constexpr double otherDirectionCosine = 0.94;
constexpr double shorterRatio = 0.9;
// Within 10 degrees, two hits push the same way. That is half of the angle above.
constexpr double sameWayCosine = 0.985;

// The hits that push one way. Any one of them may be barely inside the box; the deepest says how far that way is.
struct WayOut {
    Vec3 normal;
    std::vector<TriangleHit*> hits = {};
    double depth = 0;
    double depthBefore = 0;
    bool real = false; // Some hit pushed this way with no correction.

    [[nodiscard]] const TriangleHit* deepestStanding(bool faceOnly) const {
        const TriangleHit* deepest = nullptr;
        for (const TriangleHit* hit : hits) {
            const bool stands = hit->seam.outcome < SeamOutcome::NeighborsNormal &&
                                (!faceOnly || hit->seam.axis == Axis::TriangleNormal);
            if (stands && (deepest == nullptr || hit->seam.depth > deepest->seam.depth)) {
                deepest = hit;
            }
        }
        return deepest;
    }
};

std::vector<WayOut> groupByNormal(std::span<TriangleHit> hits) {
    std::vector<WayOut> ways;
    for (TriangleHit& hit : hits) {
        if (hit.contactCount == 0) {
            continue;
        }
        auto way = std::ranges::find_if(
            ways, [&](const WayOut& known) { return known.normal.dot(hit.seam.normal) > sameWayCosine; });
        if (way == ways.end()) {
            way = ways.insert(way, {hit.seam.normal});
        }
        way->hits.push_back(&hit);
        way->depth = std::max(way->depth, hit.seam.depth);
        way->depthBefore = std::max(way->depthBefore, hit.depthBefore);
        way->real = way->real || hit.seam.outcome != SeamOutcome::OwnNormal;
    }
    return ways;
}

class FaceSettler {
public:
    FaceSettler(const Surface& surface, const Box& box, std::vector<Contact>& contacts)
        : surface_(surface), box_(box), contacts_(contacts), weld_(weldDistance(box)) {}

    // A face is buried if it lies under `cover`'s surface, and that goes on over the side to which it would push.
    void buryUnder(const TriangleHit& cover, TriangleHit& hit) {
        const Vec3& up = cover.seam.normal;
        if (hit.seam.outcome == SeamOutcome::Buried || std::abs(up.dot(hit.seam.normal)) > otherDirectionCosine) {
            return;
        }
        const Contact deepest = std::ranges::max(hit.contactsIn(contacts_), {}, &Contact::depth);
        const double height = heightOver(cover, deepest);
        if (height > weld_) {
            return;
        }
        const Vec3 ahead = (hit.seam.normal - hit.seam.normal.dot(up) * up).normalized();
        const Vec3 above = deepest.onTriangle - height * up + 3 * weld_ * ahead;
        surface_.query(boundsAround(above, weld_), nearby_);
        const bool covered = std::ranges::any_of(nearby_, [&](const Candidate& other) {
            return other.triangle.isWithin(weld_, above) && std::abs(other.triangle.normal().dot(up)) > sameWayCosine;
        });
        const auto isUnder = [&](const Contact& contact) { return heightOver(cover, contact) <= weld_; };
        if (covered && std::ranges::all_of(contactsAlong(box_, hit.triangle, up), isUnder)) {
            hit.seam.neighbor = cover.seam.triangle;
            hit.correct(SeamOutcome::Buried, up, {}, contacts_);
        }
    }

    // A corrected triangle takes the normal of a settled one if it lies behind that and gets out sooner that way.
    void deferTo(const TriangleHit& settled, double ownWayOut, TriangleHit& hit) {
        const Vec3& up = settled.seam.normal;
        if (hit.seam.outcome != SeamOutcome::OwnNormal || up.dot(hit.seam.normal) > otherDirectionCosine) {
            return;
        }
        // The surface may curve, so the test has room. A point that is really above it would overstate the depth.
        const double room = settled.seam.depth + weld_;
        ContactList kept;
        bool nearSurface = false;
        for (const Contact& contact : contactsAlong(box_, hit.triangle, up)) {
            const double height = heightOver(settled, contact);
            if (height > room || contact.depth >= shorterRatio * ownWayOut) {
                return;
            }
            nearSurface = nearSurface || height >= -room;
            if (height <= weld_) {
                kept.add(contact);
            }
        }
        if (!nearSurface) {
            kept.clear();
        }
        hit.seam.neighbor = settled.seam.triangle;
        hit.correct(kept.empty() ? SeamOutcome::Buried : SeamOutcome::NeighborsNormal, up, kept, contacts_);
    }

private:
    [[nodiscard]] double heightOver(const TriangleHit& ground, const Contact& contact) const {
        const Vec3& level =
            ground.seam.axis == Axis::TriangleNormal ? contacts_[ground.firstContact].onTriangle : ground.seam.point;
        return (contact.onTriangle - level).dot(ground.seam.normal);
    }

    const Surface& surface_;
    const Box& box_;
    std::vector<Contact>& contacts_;
    std::vector<Candidate> nearby_;
    double weld_;
};

} // namespace

void settleHiddenFaces(const Surface& surface, const Box& box, std::span<TriangleHit> hits,
                       std::vector<Contact>& contacts) {
    // On smooth ground all normals agree, and there is nothing to settle.
    if (std::ranges::all_of(
            hits, [&](const TriangleHit& hit) { return hit.seam.normal.dot(hits[0].seam.normal) > sameWayCosine; })) {
        return;
    }
    std::vector<WayOut> ways = groupByNormal(hits);
    // Those that the correction deepened least are the most believable, so they go first.
    const double weld = weldDistance(box);
    std::ranges::stable_sort(
        ways, {}, [&](const WayOut& way) { return std::pair(!way.real, way.depth / (way.depthBefore + weld)); });
    FaceSettler settler(surface, box, contacts);
    // What is buried covers nothing, and what has deferred is not deferred to, so something always stands.
    for (const WayOut& way : ways) {
        if (const TriangleHit* cover = way.deepestStanding(true)) {
            for (TriangleHit& hit : hits) {
                if (hit.contactCount > 0) {
                    settler.buryUnder(*cover, hit);
                }
            }
        }
    }
    std::vector<const TriangleHit*> settled;
    for (const WayOut& way : ways) {
        for (TriangleHit* hit : way.hits) {
            for (const TriangleHit* other : settled) {
                settler.deferTo(*other, way.depth, *hit);
            }
        }
        if (const TriangleHit* deepest = way.deepestStanding(false)) {
            settled.push_back(deepest);
        }
    }
}

} // namespace hitscope
