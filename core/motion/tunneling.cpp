#include "core/motion/tunneling.h"

#include "core/collision/collide.h"
#include "core/mesh/sweep_mesh.h"

namespace hitscope {
namespace {

// Of the least half extent. The first is the usual skin. A box whose core already touches gets the next.
constexpr std::array skinRatios{0.25, 0.5, 0.75, 0.9};

BoxPath pathOfCore(const PosedBox& from, const PosedBox& to, double skinRatio) {
    const Vec3 half = solidOf(from).halfExtents;
    return {{from.center, half.array() - skinRatio * half.minCoeff(), from.rotation}, {to.center, to.rotation}};
}

} // namespace

double safeShareOfStep(const SimulationSetup& setup, const PosedBox& from, const PosedBox& to) {
    // A one-sided triangle lets a box through from behind.
    const TriangleFilter stops = [&](TriangleId id) {
        const Triangle triangle = setup.surface.triangle(id);
        return !setup.options.others.oneSided || triangle.normal().dot(from.center - triangle[0]) >= 0;
    };
    for (const double skinRatio : skinRatios) {
        const std::optional<MeshImpact> impact = sweep(setup.surface, pathOfCore(from, to, skinRatio), stops);
        if (!impact) {
            return 1;
        }
        const Box core = pathOfCore(from, to, skinRatio).start.box();
        const double gap = -overlapAlong(core, setup.surface.triangle(impact->triangle), impact->normal);
        if (skinRatio == skinRatios.back()) {
            // The last core is never let touch. If it does, the box was placed in the surface, and has come from
            // nowhere.
            return impact->time > 0 ? 0 : 1;
        }
        if (impact->time > 0 && gap > 4 * turningTolerance(core.halfExtents)) {
            return impact->time;
        }
    }
    return 0;
}

std::optional<TriangleId> triangleCrossed(const Surface& surface, const PosedBox& from, const PosedBox& to) {
    // Either its center went through, or its core met a triangle that the box is clear of both before and after.
    const BoxPath center{{from.center, Vec3::Zero()}, {to.center}};
    const auto startsOffIt = [&](TriangleId id) { return !overlapOf(center.start.box(), surface.triangle(id)).hit(); };
    if (const auto impact = sweep(surface, center, startsOffIt)) {
        return impact->triangle;
    }
    const auto unseen = [&](TriangleId id) {
        return !overlapOf(from.box(), surface.triangle(id)).hit() && !overlapOf(to.box(), surface.triangle(id)).hit();
    };
    const auto impact = sweep(surface, pathOfCore(from, to, skinRatios.back()), unseen);
    return impact ? std::optional(impact->triangle) : std::nullopt;
}

} // namespace hitscope
