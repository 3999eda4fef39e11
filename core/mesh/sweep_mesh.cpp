#include "core/mesh/sweep_mesh.h"

#include "core/collision/tolerances.h"
#include "core/mesh/collide_mesh.h"

namespace hitscope {
namespace {

// Of the whole path: the triangles of one flat wall are reached at times that differ by less than this.
constexpr double sameTime = 1e-13;

// Half the size of bounds that hold the box all the way, about its center.
Vec3 reachOnPath(const BoxPath& path) {
    const Box box = path.start.box();
    const Vec3 turned = (box.axes.cwiseAbs() * box.halfExtents).array() + path.turn().norm() * path.turningArm();
    const double rounding = turningTolerance(box.halfExtents) +
                            4 * noiseRatio * (path.start.center.lpNorm<1>() + path.end.center.lpNorm<1>());
    return turned.cwiseMin(box.halfExtents.norm()).array() + rounding;
}

// In a tie a face comes before an edge, so that a flat wall gives its own normal.
bool comesBefore(const Impact& a, const Impact& b) {
    return std::abs(a.time - b.time) <= sameTime ? a.axis < b.axis : a.time < b.time;
}

std::optional<MeshImpact> sweepSurface(const Surface& surface, const BoxPath& path, const TriangleFilter& filter,
                                       MeshSweepTrace* trace) {
    const Vec3 move = path.end.center - path.start.center;
    const std::vector<SurfaceHit> candidates =
        surface.along({path.start.center, move.normalized()}, move.norm(), reachOnPath(path));
    if (trace != nullptr) {
        *trace = {.candidates = candidates.size()};
    }
    std::optional<MeshImpact> first;
    for (const auto& [id, distance] : candidates) {
        const double until = first ? std::min(1.0, first->time + sameTime) : 1;
        if (distance > until * move.norm() || (first && first->time == 0)) {
            break;
        }
        if (filter && !filter(id)) {
            continue;
        }
        const std::optional<Impact> impact = sweep(path, surface.triangle(id), until);
        const bool earliest = impact && (!first || comesBefore(*impact, *first));
        if (earliest) {
            first = {*impact, id};
        }
        if (trace != nullptr) {
            trace->tested.push_back({id, until, impact, earliest});
        }
    }
    // A box that starts in the surface may meet many triangles, and one of them alone may push it into the next.
    if (first && first->time == 0 && !filter && surface.size() > 1) {
        if (const MeshResult start = collide(surface, {.box = path.start.box(), .workLimit = quickWorkLimit});
            !start.contacts.empty()) {
            const MeshContact& deepest = *start.deepest();
            first = {{0, deepest.axis, deepest.normal, deepest.onTriangle}, deepest.triangle};
        }
    }
    return first;
}

} // namespace

std::optional<MeshImpact> sweep(const Surface& surface, const BoxPath& path, const TriangleFilter& filter) {
    return sweepSurface(surface, path, filter, nullptr);
}

std::optional<MeshImpact> sweep(const Surface& surface, const BoxPath& path, MeshSweepTrace& trace) {
    return sweepSurface(surface, path, {}, &trace);
}

} // namespace hitscope
