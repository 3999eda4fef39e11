#include "core/motion/tunneling.h"

#include "core/collision/collide.h"
#include "core/mesh/collide_mesh.h"
#include "core/mesh/sweep_mesh.h"

namespace hitscope {
namespace {

// Of the least half extent. The first is the usual skin. A box whose core already touches gets the next.
constexpr std::array skinRatios{0.25, 0.5, 0.75, 0.9};

BoxPath pathOfCore(const PosedBox& from, const PosedBox& to, double skinRatio) {
    const Vec3 half = solidOf(from).halfExtents;
    return {{from.center, half.array() - skinRatio * half.minCoeff(), from.rotation}, {to.center, to.rotation}};
}

// How much of a step the box may take, from 0 to 1. None if even its last core starts in the surface.
std::optional<double> shareOfStep(const Surface& surface, const PosedBox& from, const PosedBox& to,
                                  const TriangleFilter& stops) {
    for (const double skinRatio : skinRatios) {
        const BoxPath core = pathOfCore(from, to, skinRatio);
        const std::optional<MeshImpact> impact = sweep(surface, core, stops);
        if (!impact) {
            return 1;
        }
        if (skinRatio == skinRatios.back() && impact->time > 0) {
            return 0; // The last core is never let touch.
        }
        // A core that was stopped in the last step is still touching, or all but.
        const Box grownCore{from.center, core.start.halfExtents.array() + 4 * turningTolerance(core.start.halfExtents),
                            rotationOf(from.rotation)};
        if (impact->time > 0 && !overlapOf(grownCore, surface.triangle(impact->triangle)).hit()) {
            return impact->time;
        }
    }
    return std::nullopt;
}

double heightOver(const Triangle& triangle, const Vec3& point) {
    return triangle.normal().dot(point - triangle[0]);
}

// A one-sided triangle lets a box through from behind.
TriangleFilter trianglesThatStop(const SimulationSetup& setup, const PosedBox& box) {
    return [&setup, &box](TriangleId id) {
        return !setup.options.others.oneSided || heightOver(setup.surface.triangle(id), box.center) >= 0;
    };
}

double safeShareOfStep(const SimulationSetup& setup, const PosedBox& from, const PosedBox& to) {
    const TriangleFilter stops = trianglesThatStop(setup, from);
    if (const auto share = shareOfStep(setup.surface, from, to, stops)) {
        return *share;
    }
    // The scene has placed the box in the surface. It is on neither side of the planes that cut it, but the rest stop
    // it.
    const Box core = pathOfCore(from, to, skinRatios.back()).start.box();
    const auto stopsStill = [&](TriangleId id) {
        const Triangle triangle = setup.surface.triangle(id);
        return stops(id) && std::abs(heightOver(triangle, from.center)) > 1.01 * core.reachAlong(triangle.normal());
    };
    return shareOfStep(setup.surface, from, to, stopsStill).value_or(1);
}

// Contacts hold back a point's speed, but a box that spins fast on that point still digs in, and is stopped long before
// the solver can ease it out. So it is moved back to half of the usual skin. None if it is jammed.
std::optional<PosedBox> withSkinRestored(const SimulationSetup& setup, const PosedBox& box) {
    const double leastHalf = solidOf(box).halfExtents.minCoeff();
    const double skin = skinRatios[0] * leastHalf;
    const MeshResult result = collide(setup.surface, {.box = solidOf(box).box(),
                                                      .options = {.oneSided = setup.options.others.oneSided},
                                                      .workLimit = quickWorkLimit});
    // The usual core lets a corner in this far.
    if (result.contacts.empty() || result.deepest()->depth <= std::numbers::sqrt3 * skin) {
        return box;
    }
    if (!result.wayOut || result.wayOut->norm() > 2 * leastHalf) {
        return std::nullopt;
    }
    PosedBox restored = box;
    restored.center += *result.wayOut - skin / 2 * result.wayOut->normalized();
    const BoxPath back = pathOfCore(box, restored, skinRatios.back());
    return sweep(setup.surface, back, trianglesThatStop(setup, box)) ? std::nullopt : std::optional(restored);
}

} // namespace

void stopAtSurface(const SimulationSetup& setup, const BodyState& before, BodyState& after) {
    const double share = safeShareOfStep(setup, before.box, after.box);
    if (share == 1) {
        return;
    }
    const PosedBox stopped = BoxPath{before.box, {after.box.center, after.box.rotation}}.at(share);
    const std::optional<PosedBox> restored = withSkinRestored(setup, stopped);
    after.box = restored.value_or(stopped);
    // It has not fallen for the whole step, so it must not keep the speed that it would have gained.
    const Vec3 slower = after.velocity - (1 - share) * setup.timeStep * setup.gravity;
    after.velocity = slower.norm() < after.velocity.norm() ? slower : after.velocity;
    // A box that is jammed loses its speed, until it has a step that it can take.
    if (!restored || after.box == before.box) {
        after.velocity /= 2;
        after.spin /= 2;
    }
}

std::optional<TriangleId> triangleCrossed(const Surface& surface, const PosedBox& from, const PosedBox& to) {
    // Either its center went through, or its core met a triangle that the box is clear of both before and after.
    const BoxPath center{{from.center, Vec3::Zero()}, {to.center}};
    const auto startsOffIt = [&](TriangleId id) { return !overlapOf(center.start.box(), surface.triangle(id)).hit(); };
    if (const auto impact = sweep(surface, center, startsOffIt)) {
        return impact->triangle;
    }
    const auto unseen = [&](TriangleId id) {
        return !overlapOf(solidOf(from).box(), surface.triangle(id)).hit() &&
               !overlapOf(solidOf(to).box(), surface.triangle(id)).hit();
    };
    const auto impact = sweep(surface, pathOfCore(from, to, skinRatios.back()), unseen);
    return impact ? std::optional(impact->triangle) : std::nullopt;
}

} // namespace hitscope
