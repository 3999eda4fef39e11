#pragma once

#include "core/mesh/triangle_hit.h"

namespace hitscope {

// Tells a normal that comes from a seam between two triangles from one that comes from a ridge, a corner or a rim.
class SeamJudge {
public:
    // `candidates` are all the triangles whose bounds touch `area`.
    SeamJudge(const Surface& surface, const MeshQuery& query, const Bounds3& area,
              std::span<const Candidate> candidates)
        : surface_(surface), area_(area), candidates_(candidates), weld_(weldDistance(query.box)),
          corrects_(query.handleSeams && surface.size() > 1) {}

    [[nodiscard]] bool corrects() const { return corrects_; }

    // A normal is real at a point if no triangle through that point reaches further along it. A neighbor that does is
    // preferred to the hit's own triangle, which can only under options that choose a longer way out.
    [[nodiscard]] std::optional<TriangleId> findObstruction(const TriangleHit& hit);

private:
    [[nodiscard]] Vec3 acrossTheEdge(const TriangleHit& hit) const;

    const Surface& surface_;
    const Bounds3& area_;
    std::span<const Candidate> candidates_;
    std::vector<Candidate> nearby_;
    std::optional<std::pair<Vec3, Vec3>> lastReal_; // A point and a normal. All triangles around a peak ask the same.
    double weld_;
    bool corrects_;
};

} // namespace hitscope
