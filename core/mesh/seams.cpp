#include "core/mesh/seams.h"

#include "core/collision/collide.h"

namespace hitscope {
namespace {

// Of the box's size: a crack narrower than this is a flaw in the mesh and not a gap in the floor.
constexpr double crackRatio = 1e-4;
// Of a coordinate: most mesh files hold floats, so a T-junction misses its edge by this much.
constexpr double floatRatio = 2 * std::numeric_limits<float>::epsilon();
// Far from the origin, float error must not weld what the box could fall between.
constexpr double widestWeldRatio = 1e-2;
// Within about a degree, the triangle's own normal is as good as any, and needs no search for neighbors.
constexpr double nearlyOwnCosine = 0.9998;
// A neighbor's normal replaces a triangle's own only if it differs by 20 degrees and is a clearly shorter way out.
constexpr double otherDirectionCosine = 0.94;
constexpr double shorterRatio = 0.9;
// Within 10 degrees, two hits push the same way. That is half of the angle above.
constexpr double sameWayCosine = 0.985;

// Under an edge bias, a box's face wins while it leans a little along the edge that it lies on. Whether that edge is
// a ridge or a seam depends only on the rest of the normal.
Vec3 acrossTheEdge(const Triangle& triangle, const SeamStep& seam, double weld) {
    for (int i = 0; i < 3; ++i) {
        const Vec3 along = triangle.edge(i).normalized();
        const Vec3 offset = seam.point - triangle[i];
        if (offset.dot(along) > weld && offset.dot(along) < triangle.edge(i).norm() - weld &&
            offset.cross(along).norm() <= weld) {
            const Vec3 across = (seam.normalBefore - seam.normalBefore.dot(along) * along).normalized();
            return std::abs(across.dot(triangle.normal())) < nearlyOwnCosine ? across : seam.normalBefore;
        }
    }
    return seam.normalBefore;
}

// A normal is real at a point if no triangle through that point reaches further along it. A neighbor that does is
// preferred to the hit's own triangle, which can only under options that choose a longer way out.
std::optional<TriangleId> findObstruction(const Surface& surface, const TriangleHit& hit, double weld) {
    const SeamStep& seam = hit.seam;
    const Vec3 normal = acrossTheEdge(hit.query.triangle, seam, weld);
    const auto reaches = [&](const Vec3& vertex) {
        return (vertex - seam.point).dot(normal) >
               std::min(weld, floatRatio * (vertex.cwiseAbs().maxCoeff() + (vertex - seam.point).norm()));
    };
    std::optional<TriangleId> obstruction;
    surface.query(
        Bounds3(seam.point.array() - weld, seam.point.array() + weld), [&](TriangleId id, const Triangle& other) {
            const bool wanted = !obstruction || obstruction == seam.triangle;
            if (wanted && std::ranges::any_of(other.vertices, reaches) && other.distanceTo(seam.point) <= weld) {
                obstruction = id;
            }
        });
    return obstruction;
}

void replaceContacts(TriangleHit& hit, const Vec3& normal, const ContactList& made, std::vector<Contact>& contacts) {
    hit.firstContact = contacts.size();
    hit.contactCount = made.size();
    hit.seam.axis = Axis::TriangleNormal;
    hit.seam.normal = normal;
    hit.seam.depth = made.empty() ? 0 : std::ranges::max(made, {}, &Contact::depth).depth;
    contacts.insert(contacts.end(), made.begin(), made.end());
}

void judgeHit(const Surface& surface, bool correct, double weld, TriangleHit& hit, std::vector<Contact>& contacts) {
    SeamStep& seam = hit.seam;
    const Vec3 own = hit.query.triangle.normal();
    const bool nearlyOwn = std::abs(own.dot(seam.normalBefore)) >= nearlyOwnCosine;
    const auto obstruction = nearlyOwn ? std::nullopt : findObstruction(surface, hit, weld);
    if (obstruction != seam.triangle) {
        seam.neighbor = obstruction;
    }
    if (correct ? !obstruction && !nearlyOwn : !seam.neighbor) {
        seam.outcome = nearlyOwn ? SeamOutcome::FaceNormal : SeamOutcome::RealFeature;
    } else if (!correct) {
        seam.outcome = SeamOutcome::Ghost;
    } else {
        PairQuery alongOwnNormal = hit.query;
        alongOwnNormal.options.forced = Axis::TriangleNormal;
        const PairResult result = collide(alongOwnNormal);
        // A triangle with no area has no normal, and its neighbors cover it.
        const bool hasNormal = result.axis == Axis::TriangleNormal;
        seam.outcome = nearlyOwn ? SeamOutcome::Straightened : SeamOutcome::OwnNormal;
        if (!hasNormal) {
            seam.outcome = SeamOutcome::Buried;
        }
        replaceContacts(hit, result.normal, hasNormal ? result.contacts : ContactList(), contacts);
    }
}

// The side of a table is in the box that rests on its top, but the way out is up. So a corrected triangle takes the
// normal of a settled one if it lies behind that one's surface and gets out sooner that way.
bool deferTo(const TriangleHit& settled, double ownWayOut, double weld, TriangleHit& hit,
             std::vector<Contact>& contacts) {
    const Vec3& normal = settled.seam.normal;
    if (normal.dot(hit.seam.normal) > otherDirectionCosine) {
        return false;
    }
    const ContactList made = contactsAlong(hit.query.box, hit.query.triangle, normal);
    double highest = -std::numeric_limits<double>::infinity();
    for (const Contact& contact : made) {
        highest = std::max(highest, (contact.onTriangle - contacts[settled.firstContact].onTriangle).dot(normal));
        if (contact.depth >= shorterRatio * ownWayOut) {
            return false;
        }
    }
    if (highest > settled.seam.depth + weld) {
        return false;
    }
    const bool buried = highest < -settled.seam.depth - weld;
    replaceContacts(hit, normal, buried ? ContactList() : made, contacts);
    hit.seam.outcome = buried ? SeamOutcome::Buried : SeamOutcome::NeighborsNormal;
    hit.seam.neighbor = settled.seam.triangle;
    return true;
}

// The hits that push one way. Any one of them may be barely inside the box; the deepest says how far that way is.
struct WayOut {
    std::vector<TriangleHit*> hits;
    double depth = 0;
    double depthBefore = 0;
    bool real = false; // Some hit pushed this way with no correction.
};

std::vector<WayOut> groupByNormal(std::span<TriangleHit> hits) {
    std::vector<WayOut> ways;
    for (TriangleHit& hit : hits) {
        if (hit.contactCount == 0) {
            continue;
        }
        auto way = std::ranges::find_if(
            ways, [&](const WayOut& known) { return known.hits[0]->seam.normal.dot(hit.seam.normal) > sameWayCosine; });
        if (way == ways.end()) {
            way = ways.emplace(way);
        }
        way->hits.push_back(&hit);
        way->depth = std::max(way->depth, hit.seam.depth);
        way->depthBefore = std::max(way->depthBefore, hit.depthBefore);
        way->real = way->real || hit.seam.outcome != SeamOutcome::OwnNormal;
    }
    return ways;
}

void settleCorrections(std::span<TriangleHit> hits, double weld, std::vector<Contact>& contacts) {
    // On smooth ground all normals agree, and there is nothing to settle.
    if (std::ranges::all_of(
            hits, [&](const TriangleHit& hit) { return hit.seam.normal.dot(hits[0].seam.normal) > sameWayCosine; })) {
        return;
    }
    std::vector<WayOut> ways = groupByNormal(hits);
    // Those that the correction deepened least are the most believable, so they settle first.
    std::ranges::stable_sort(
        ways, {}, [&](const WayOut& way) { return std::pair(!way.real, way.depth / (way.depthBefore + weld)); });
    std::vector<const TriangleHit*> settled; // The deepest of each way that has stood.
    for (const WayOut& way : ways) {
        const TriangleHit* deepest = nullptr;
        for (TriangleHit* hit : way.hits) {
            const auto takesOver = [&](const TriangleHit* other) {
                return deferTo(*other, way.depth, weld, *hit, contacts);
            };
            const bool deferred =
                hit->seam.outcome == SeamOutcome::OwnNormal && std::ranges::any_of(settled, takesOver);
            if (!deferred && (deepest == nullptr || hit->seam.depth > deepest->seam.depth)) {
                deepest = hit;
            }
        }
        if (deepest != nullptr) {
            settled.push_back(deepest);
        }
    }
}

} // namespace

double weldDistance(const Box& box) {
    const double size = box.halfExtents.maxCoeff();
    return std::min(crackRatio * size + floatRatio * box.center.cwiseAbs().maxCoeff(), widestWeldRatio * size);
}

void handleSeams(const Surface& surface, const MeshQuery& query, std::span<TriangleHit> hits,
                 std::vector<Contact>& contacts) {
    const double weld = weldDistance(query.box);
    const bool correct = query.handleSeams && surface.size() > 1;
    for (TriangleHit& hit : hits) {
        if (hit.seam.outcome != SeamOutcome::FaceNormal) {
            judgeHit(surface, correct, weld, hit, contacts);
        }
    }
    if (correct) {
        settleCorrections(hits, weld, contacts);
    }
}

} // namespace hitscope
