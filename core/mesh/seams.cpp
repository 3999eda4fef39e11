#include "core/mesh/seams.h"

#include "core/collision/collide.h"
#include "core/mesh/hidden_faces.h"

namespace hitscope {
namespace {

// Within about a degree, the triangle's own normal is as good as any, and needs no search for neighbors.
constexpr double nearlyOwnCosine = 0.9998;
// Up to this many, going through the candidates is quicker than going back to the tree.
constexpr std::size_t fewCandidates = 48;

// `front` may have any length.
bool isNearlyAlong(const Vec3& normal, const Vec3& front) {
    const double along = normal.dot(front);
    return along * along > nearlyOwnCosine * nearlyOwnCosine * front.squaredNorm();
}

class SeamJudge {
public:
    SeamJudge(const Surface& surface, const MeshQuery& query, const Bounds3& area,
              std::span<const Candidate> candidates)
        : surface_(surface), area_(area), candidates_(candidates), weld_(weldDistance(query.box)),
          corrects_(query.handleSeams && surface.size() > 1), alongOwnNormal_{query.box, {}, query.options} {
        alongOwnNormal_.options.forced = Axis::TriangleNormal;
    }

    [[nodiscard]] bool corrects() const { return corrects_; }

    void judge(TriangleHit& hit, std::vector<Contact>& contacts) {
        SeamStep& seam = hit.seam;
        const Vec3 front = hit.triangle.edge(0).cross(hit.triangle.edge(1));
        const bool nearlyOwn = isNearlyAlong(seam.normalBefore, front);
        const auto obstruction = nearlyOwn ? std::nullopt : findObstruction(hit, front);
        if (obstruction != seam.triangle) {
            seam.neighbor = obstruction;
        }
        if (corrects_ ? !obstruction && !nearlyOwn : !seam.neighbor) {
            seam.outcome = nearlyOwn ? SeamOutcome::FaceNormal : SeamOutcome::RealFeature;
        } else if (!corrects_) {
            seam.outcome = SeamOutcome::Ghost;
        } else {
            alongOwnNormal_.triangle = hit.triangle;
            alongOwnNormal_.options.oneSided = hit.oneSided;
            const PairResult result = collide(alongOwnNormal_);
            if (result.axis == Axis::TriangleNormal) {
                hit.correct(nearlyOwn ? SeamOutcome::Straightened : SeamOutcome::OwnNormal, result.normal,
                            result.contacts, contacts);
            } else {
                hit.correct(SeamOutcome::Buried, result.normal, {},
                            contacts); // It has no area, and its neighbors cover it.
            }
        }
    }

private:
    // Under an edge bias, a box's face wins while it leans a little along the edge that it lies on. Whether that edge
    // is a ridge or a seam depends only on the rest of the normal.
    [[nodiscard]] Vec3 acrossTheEdge(const TriangleHit& hit, const Vec3& front) const {
        const SeamStep& seam = hit.seam;
        for (int i = 0; i < 3 && familyOf(seam.axis) != AxisFamily::Edge; ++i) {
            const Vec3 edge = hit.triangle.edge(i);
            const Vec3 offset = seam.point - hit.triangle[i];
            const double weldSquared = weld_ * weld_;
            if (offset.cross(edge).squaredNorm() < weldSquared * edge.squaredNorm() &&
                std::min(offset.squaredNorm(), (offset - edge).squaredNorm()) > weldSquared) {
                const Vec3 across =
                    (seam.normalBefore - seam.normalBefore.dot(edge) / edge.squaredNorm() * edge).normalized();
                return isNearlyAlong(across, front) ? seam.normalBefore : across;
            }
        }
        return seam.normalBefore;
    }

    // A normal is real at a point if no triangle through that point reaches further along it. A neighbor that does is
    // preferred to the hit's own triangle, which can only under options that choose a longer way out.
    [[nodiscard]] std::optional<TriangleId> findObstruction(const TriangleHit& hit, const Vec3& front) const {
        const Vec3& point = hit.seam.point;
        const Vec3 normal = acrossTheEdge(hit, front);
        const Bounds3 nearby = boundsAround(point, weld_);
        std::optional<TriangleId> obstruction;
        const auto wanted = [&] { return !obstruction || obstruction == hit.seam.triangle; };
        const auto consider = [&](TriangleId id, const Triangle& other) {
            const auto reaches = [&](const Vec3& vertex) {
                const double rise = (vertex - point).dot(normal);
                return rise > weld_ ||
                       rise > floatRatio * (vertex.cwiseAbs().maxCoeff() + (vertex - point).lpNorm<1>());
            };
            if (wanted() && std::ranges::any_of(other.vertices, reaches) && other.isWithin(weld_, point)) {
                obstruction = id;
            }
        };
        if (candidates_.size() > fewCandidates || !area_.contains(nearby)) {
            surface_.query(nearby, consider);
            return obstruction;
        }
        for (auto candidate = candidates_.begin(); candidate != candidates_.end() && wanted(); ++candidate) {
            const Bounds3 bounds = candidate->triangle.bounds();
            if ((bounds.min() - point).cwiseMax(point - bounds.max()).maxCoeff() <= weld_) {
                consider(candidate->id, candidate->triangle);
            }
        }
        return obstruction;
    }

    const Surface& surface_;
    const Bounds3& area_;
    std::span<const Candidate> candidates_;
    double weld_;
    bool corrects_;
    PairQuery alongOwnNormal_;
};

} // namespace

void handleSeams(const Surface& surface, const MeshQuery& query, const Bounds3& area,
                 std::span<const Candidate> candidates, std::span<TriangleHit> hits, std::vector<Contact>& contacts) {
    SeamJudge judge(surface, query, area, candidates);
    for (TriangleHit& hit : hits) {
        if (hit.seam.outcome != SeamOutcome::FaceNormal) {
            judge.judge(hit, contacts);
        }
    }
    if (judge.corrects()) {
        settleHiddenFaces(surface, query.box, hits, contacts);
    }
}

} // namespace hitscope
