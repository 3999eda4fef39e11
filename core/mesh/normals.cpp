#include "core/mesh/normals.h"

#include "core/collision/collide.h"
#include "core/collision/tolerances.h"

namespace hitscope {
namespace {

// Of the least half extent: a way out that is this short leads through no wall.
constexpr double shortMoveRatio = 0.5;
// A triangle needs nearly the whole way out if that is at most this many times its own.
constexpr double directMoveRatio = 1.5;
// Of 45°: within this, a triangle faces along a move, or against it.
constexpr double facingCosine = 0.7;
// Ground is smooth where a triangle is within 15° of what the box rests on, and its plane cuts the freed box by under a
// tenth of the box's radius.
constexpr double smoothCosine = 0.966;
constexpr double smoothCutRatio = 0.1;

// Whether the way out is simply back out of what the box is in, and not over or through a wall that holds it.
bool isDirect(const Neighborhood& around, const WayOut& way) {
    const double length = way.move.norm();
    if (!way.found() || length <= shortMoveRatio * around.box().halfExtents.minCoeff()) {
        return way.found();
    }
    bool someNeedIt = false;
    bool allFaceIt = true; // As the small triangles of a floor do, though each alone could be left sideways.
    for (const Neighbor& neighbor : around.neighbors()) {
        if (const Overlap& alone = neighbor.alone; alone.hit()) {
            const bool needsIt = length <= directMoveRatio * alone.depth;
            if (!needsIt && alone.axis == Axis::TriangleNormal && alone.normal.dot(way.move) < -facingCosine * length) {
                return false; // It leads through a face that the box is barely in.
            }
            someNeedIt = someNeedIt || needsIt;
            allFaceIt = allFaceIt && std::abs(neighbor.triangle().normal().dot(way.move)) > facingCosine * length;
        }
    }
    return someNeedIt || allFaceIt;
}

// The short way out of the same box, with `inset` taken off every side. A thin box keeps a tenth of its thickness.
std::optional<FreedBox> freeWithInset(const Surface& surface, const Neighborhood& around, double inset) {
    const Box& real = around.box();
    const Box smaller{real.center, (real.halfExtents.array() - inset).max(real.halfExtents.array() / 10), real.axes};
    thread_local Neighborhood aroundSmaller;
    aroundSmaller.gather(surface, smaller, {.axes = around.options().axes, .disabled = around.options().disabled});
    const WayOut way = findWayOut(aroundSmaller, shortMoveRatio * real.halfExtents.minCoeff() + weldDistance(real),
                                  quickWorkLimit / 16, nullptr);
    return way.found() ? std::optional(FreedBox{smaller.movedBy(way.move), way, inset}) : std::nullopt;
}

} // namespace

FreedBox freeTheBox(const Surface& surface, const Neighborhood& around, const WayOut& way) {
    const Box& box = around.box();
    const double size = box.halfExtents.maxCoeff();
    if (around.verdict() == Verdict::Touching || size == 0) {
        // A box that only touches has no way out to go by. One that is a hair larger shows what it rests on.
        constexpr double hairRatio = 1e-6;
        FreedBox freed{box, way, 0};
        if (const auto larger = freeWithInset(surface, around, -hairRatio * size)) {
            freed.way.supports = larger->way.supports;
        }
        return freed;
    }
    if (isDirect(around, way)) {
        return {box.movedBy(way.move), way, 0};
    }
    // The less is taken off, the more like the real box it is.
    for (double inset = std::max(box.halfExtents.minCoeff() / 64, size / 1024); inset < 2 * size; inset *= 2) {
        if (const auto freed = freeWithInset(surface, around, inset)) {
            return *freed;
        }
    }
    // A point fits anywhere. The nudge gives it a side, should it lie right on the surface.
    const Vec3 nudge = weldDistance(box) * way.move.normalized();
    return {{box.center + nudge, Vec3::Zero(), box.axes}, {WayOut::Outcome::Found}, size};
}

NormalChooser::NormalChooser(const FreedBox& freed, const PairOptions& options, double weld)
    : freed_(freed), options_(options), weld_(weld), radius_(freed.box.halfExtents.norm()) {
    for (const TriangleExit& support : freed.way.supports) {
        levels_.add(weld - freed.box.reachAlong(support.normal));
    }
}

const TriangleExit* NormalChooser::supportInFrontOf(const Triangle& triangle, bool faceOnly) const {
    for (std::size_t i = 0; i < levels_.size(); ++i) {
        const TriangleExit& support = freed_.way.supports[i];
        if ((!faceOnly || support.axis == Axis::TriangleNormal) &&
            triangle.reachAlong(support.normal, freed_.box.center) <= levels_[i]) {
            return &support;
        }
    }
    return nullptr;
}

ChosenNormal NormalChooser::byTheRules(const Neighbor& met) const {
    const Triangle& triangle = met.triangle();
    const Box& freed = freed_.box;
    if (const TriangleExit* face = supportInFrontOf(triangle, true)) {
        return {NormalRule::UnderFace, face->normal, face->axis, face->triangle};
    }

    // The triangle's own normal, on the freed box's side. `cut` is how far its plane reaches into that box, times the
    // length of `front`, since most triangles are settled before the division is done.
    const Vec3 front = triangle.edge(0).cross(triangle.edge(1));
    const double length = front.norm();
    const double height = front.dot(freed.center - triangle[0]);
    const double cut = freed.reachAlong(front) - std::abs(height);
    const Vec3 own = front / std::copysign(length, height);
    const bool hasPlane = length > 0 && options_.tests(Axis::TriangleNormal);
    if (hasPlane && cut <= weld_ * length) {
        return {NormalRule::ClearOfPlane, own, Axis::TriangleNormal, met.id()};
    }

    if (const TriangleExit* support = supportInFrontOf(triangle, false)) {
        return {NormalRule::BehindExit, support->normal, support->axis, support->triangle};
    }

    const auto isNearOwn = [&](const TriangleExit& support) { return support.normal.dot(own) > smoothCosine; };
    if (hasPlane && cut <= smoothCutRatio * radius_ * length && std::ranges::any_of(freed_.way.supports, isNearOwn)) {
        return {NormalRule::SmoothGround, own, Axis::TriangleNormal, met.id()};
    }

    ChosenNormal widest{NormalRule::WidestGap, met.alone.normal, met.alone.axis, met.id()};
    double toBeat = std::numeric_limits<double>::infinity();
    for (const AxisShadows& axis : measureAxes({freed, triangle, {}})) {
        if (!axis.zeroLength && options_.tests(axis.axis) && axis.overlap < toBeat) {
            widest.normal = axis.direction;
            widest.axis = axis.axis;
            toBeat = axis.overlap - roundingOf(freed, triangle);
        }
    }
    return widest;
}

ChosenNormal NormalChooser::choose(const Neighbor& met) const {
    if (options_.imposesAnAxis()) {
        return {NormalRule::Imposed, met.alone.normal, met.alone.axis, met.id()};
    }
    ChosenNormal chosen = byTheRules(met);
    // The smaller box may be behind a one-sided triangle, which pushes to its front all the same.
    if (options_.oneSided && freed_.isStandIn() && chosen.normal.dot(met.triangle().normal()) < -2 * noiseRatio) {
        chosen = {NormalRule::Imposed, met.triangle().normal(), Axis::TriangleNormal, met.id()};
    }
    return chosen;
}

} // namespace hitscope
