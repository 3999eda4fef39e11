#include "core/mesh/neighborhood.h"

#include "core/collision/collide.h"
#include "core/collision/tolerances.h"

namespace hitscope {

double weldDistance(const Box& box) {
    // Of the box's size: a crack narrower than this is a flaw in the mesh and not a gap in the floor.
    constexpr double crackRatio = 1e-4;
    // Of a coordinate: most mesh files hold floats, so a T-junction misses its edge by this much.
    constexpr double floatRatio = 2 * std::numeric_limits<float>::epsilon();
    // Far from the origin, float error must not weld what the box could fall between.
    constexpr double widestWeldRatio = 1e-2;
    const double size = box.halfExtents.maxCoeff();
    return std::min(crackRatio * size + floatRatio * box.center.cwiseAbs().maxCoeff(), widestWeldRatio * size);
}

void Neighborhood::gather(const Surface& surface, const Box& box, const PairOptions& options) {
    // Of the least half extent. A longer move costs a second visit to the BVH.
    constexpr double usualMoveRatio = 0.1;
    surface_ = &surface;
    box_ = box;
    options_ = options;
    // A box with no thickness would fit into the seam between two triangles, where it only touches both.
    constexpr double thinnestRatio = 1e-9;
    const double thinnest = thinnestRatio * box.halfExtents.maxCoeff() + 64 * noiseRatio * box.center.lpNorm<1>();
    solid_ = {box.center, box.halfExtents.cwiseMax(thinnest), box.axes};
    thickening_ = (solid_.halfExtents - box.halfExtents).sum();
    bounds_ = solid_.bounds();
    area_ = grown(bounds_, 2 * weldDistance(box) + noiseRatio * box.center.lpNorm<1>());
    gathered_ = grown(area_, usualMoveRatio * box.halfExtents.minCoeff());
    nodesOpened_ = surface.query(gathered_, near_);
    tie_ = 8 * noiseRatio * (box.halfExtents.sum() + box.center.lpNorm<1>());
    work_ = 0;
    verdict_ = Verdict::Separated;
    neighbors_.clear();
    fringe_.clear();
    for (const Candidate& candidate : near_) {
        if (gapBetween(candidate.bounds, area_) <= 0) {
            neighbors_.push_back({&candidate, overlapOf(box, candidate.triangle, options)});
            verdict_ = std::max(verdict_, neighbors_.back().alone.verdict);
        } else {
            fringe_.push_back(&candidate);
        }
    }
}

FixedList<TriangleExit, exitCount> Neighborhood::exitsFrom(TriangleId id, const Triangle& triangle, bool met) const {
    // A one-sided triangle lets a box that it holds out by the front alone. To any other box it is only in the way.
    const Vec3 front = options_.oneSided && met ? triangle.normal() : Vec3::Zero();
    FixedList<TriangleExit, exitCount> exits;
    for (const AxisShadows& shadows : measureAxes({solid_, triangle, {}})) {
        for (const TriangleExit& exit : {TriangleExit{id, shadows.axis, shadows.direction, shadows.overlap},
                                         TriangleExit{id, shadows.axis, -shadows.direction, shadows.overlapOtherWay}}) {
            if (!shadows.zeroLength && options_.tests(shadows.axis) && exit.normal.dot(front) >= -2 * noiseRatio) {
                exits.add(exit);
            }
        }
    }
    return exits;
}

std::optional<Obstruction> Neighborhood::obstructionAt(const Vec3& move, const Candidate& candidate, bool met) const {
    TriangleExit nearest{candidate.id, Axis::None, Vec3::Zero(), 0};
    const auto shortfall = [&](const TriangleExit& exit) { return exit.distance - exit.normal.dot(move); };
    if (options_.oneSided && met) {
        if (const auto exits = exitsFrom(candidate.id, candidate.triangle, met); !exits.empty()) {
            nearest = std::ranges::min(exits, {}, shortfall);
        }
    } else {
        const Overlap moved =
            overlapOf(solid_.movedBy(move), candidate.triangle, {.axes = options_.axes, .disabled = options_.disabled});
        if (moved.verdict != Verdict::Overlapping) {
            return std::nullopt;
        }
        nearest = {candidate.id, moved.axis, moved.normal, moved.depth + moved.normal.dot(move)};
    }
    if (shortfall(nearest) <= 4 * roundingOf(box_, candidate.triangle)) {
        return std::nullopt;
    }
    return Obstruction{candidate.triangle, nearest, shortfall(nearest), met};
}

// In a tie a triangle's own normal comes first, since a face tells its neighbors the most.
double Neighborhood::rankOf(double overlap, Axis axis) const {
    return overlap + (axis == Axis::TriangleNormal ? tie_ : 0);
}

std::optional<Obstruction> Neighborhood::deepest() {
    if (verdict_ != Verdict::Overlapping) {
        return std::nullopt;
    }
    // These options let a triangle answer with more than its least overlap, so that has to be measured.
    if (options_.imposesAnAxis() || options_.edgeBias != EdgeBias{}) {
        return worstObstruction(Vec3::Zero(), {});
    }
    const Neighbor& deepest = *std::ranges::max_element(neighbors_, {}, [&](const Neighbor& any) {
        return any.alone.depth > 0 ? rankOf(any.alone.depth, any.alone.axis) : 0;
    });
    const Overlap& alone = deepest.alone;
    if (alone.depth <= 0) {
        return std::nullopt; // The options leave it no axis.
    }
    return Obstruction{deepest.triangle(), {deepest.id(), alone.axis, alone.normal, alone.depth}, alone.depth, true};
}

std::optional<Obstruction> Neighborhood::worstObstruction(const Vec3& move, std::span<const TriangleExit> taken) {
    std::optional<Obstruction> worst;
    const auto consider = [&](const Candidate& candidate, bool met) {
        if (std::ranges::count(taken, candidate.id, &TriangleExit::triangle) > 0) {
            return;
        }
        if (const auto blocker = obstructionAt(move, candidate, met);
            blocker && (!worst || rankOf(blocker->overlap, blocker->nearestExit.axis) >
                                      rankOf(worst->overlap, worst->nearestExit.axis))) {
            worst = blocker;
        }
    };
    for (const Neighbor& neighbor : neighbors_) {
        // A move that takes the triangle's own way out needs no new test.
        if (neighbor.alone.normal.dot(move) < neighbor.alone.depth + thickening_) {
            consider(*neighbor.candidate, neighbor.alone.hit());
        }
    }
    const Bounds3 moved = bounds_.translated(move);
    for (const Candidate* candidate : fringe_) {
        if (gapBetween(candidate->bounds, moved) <= 0) {
            consider(*candidate, false);
        }
    }
    work_ += near_.size();
    if (!gathered_.contains(moved)) {
        work_ += surface_->query(moved, far_) + far_.size();
        for (const Candidate& candidate : far_) {
            if (gapBetween(candidate.bounds, gathered_) > 0) {
                consider(candidate, false);
            }
        }
    }
    return worst;
}

} // namespace hitscope
