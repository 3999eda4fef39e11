#include "core/mesh/seams.h"

namespace hitscope {
namespace {

// Up to this many, going through the candidates is quicker than going back to the tree.
constexpr std::size_t fewCandidates = 48;
constexpr std::size_t bitsAtOnce = std::numeric_limits<std::uint64_t>::digits;

// `front` may have any length.
bool isNearlyAlong(const Vec3& normal, const Vec3& front) {
    const double along = normal.dot(front);
    return along * along > nearlyOwnCosine * nearlyOwnCosine * front.squaredNorm();
}

} // namespace

// Under an edge bias, a box's face wins while it leans a little along the edge that it lies on. Whether that edge is a
// ridge or a seam depends only on the rest of the normal.
Vec3 SeamJudge::acrossTheEdge(const TriangleHit& hit) const {
    const SeamStep& seam = hit.seam;
    for (int i = 0; i < 3 && familyOf(seam.axis) != AxisFamily::Edge; ++i) {
        const Vec3 edge = hit.triangle.edge(i);
        const Vec3 offset = seam.point - hit.triangle[i];
        const double weldSquared = weld_ * weld_;
        if (offset.cross(edge).squaredNorm() < weldSquared * edge.squaredNorm() &&
            std::min(offset.squaredNorm(), (offset - edge).squaredNorm()) > weldSquared) {
            const Vec3 across =
                (seam.normalBefore - seam.normalBefore.dot(edge) / edge.squaredNorm() * edge).normalized();
            return isNearlyAlong(across, hit.triangle.edge(0).cross(hit.triangle.edge(1))) ? seam.normalBefore : across;
        }
    }
    return seam.normalBefore;
}

std::optional<TriangleId> SeamJudge::findObstruction(const TriangleHit& hit) {
    const Vec3& point = hit.seam.point;
    const Vec3 normal = acrossTheEdge(hit);
    if (lastReal_ && lastReal_->first == point && lastReal_->second == normal) {
        return std::nullopt;
    }
    const Bounds3 nearby = boundsAround(point, weld_);
    const auto obstructs = [&](const Triangle& other) {
        bool reaches = false;
        for (const Vec3& vertex : other.vertices) {
            const double rounding = floatRatio * (vertex.cwiseAbs().maxCoeff() + (vertex - point).lpNorm<1>());
            reaches |= (vertex - point).dot(normal) > std::min(weld_, rounding);
        }
        return reaches && other.isWithin(weld_, point);
    };
    std::span<const Candidate> candidates = candidates_;
    if (candidates.size() > fewCandidates || !area_.contains(nearby)) {
        surface_.query(nearby, nearby_);
        candidates = nearby_;
    }
    std::optional<TriangleId> obstruction;
    // Their bounds are tested some at a time, into bits, which spares a branch for each.
    for (std::size_t first = 0; first < candidates.size(); first += bitsAtOnce) {
        std::uint64_t close = 0;
        for (std::size_t i = first; i < std::min(first + bitsAtOnce, candidates.size()); ++i) {
            close |= static_cast<std::uint64_t>(gapBetween(candidates[i].bounds, nearby) <= 0) << (i - first);
        }
        for (; close != 0; close &= close - 1) {
            if (const Candidate& other = candidates[first + std::countr_zero(close)]; obstructs(other.triangle)) {
                obstruction = other.id;
                if (other.id != hit.seam.triangle) {
                    return obstruction;
                }
            }
        }
    }
    if (!obstruction) {
        lastReal_.emplace(point, normal);
    }
    return obstruction;
}

} // namespace hitscope
