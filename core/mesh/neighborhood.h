#pragma once

#include "core/mesh/mesh_query.h"

#include <span>

namespace hitscope {

// How far apart two triangles may be and still count as joined under this box.
double weldDistance(const Box& box);

// A triangle near the box, and what the pair test says of it alone.
struct Neighbor {
    const Candidate* candidate;
    Overlap alone;

    [[nodiscard]] TriangleId id() const { return candidate->id; }
    [[nodiscard]] const Triangle& triangle() const { return candidate->triangle; }
};

// A triangle that stands in the way of a move.
struct Obstruction {
    Triangle triangle;
    TriangleExit nearestExit; // The one that is nearest to that move.
    double overlap;           // How far short of that exit the move falls.
    bool metAtStart;
};

// The triangles around one box. Its lists are reused from box to box, since a simulation makes millions of queries.
class Neighborhood {
public:
    // Finds the triangles whose bounds touch the box's, and tests each alone.
    void gather(const Surface& surface, const Box& box, const PairOptions& options);

    [[nodiscard]] const Box& box() const { return box_; }
    [[nodiscard]] const PairOptions& options() const { return options_; }
    [[nodiscard]] const Bounds3& area() const { return area_; }
    [[nodiscard]] std::size_t nodesOpened() const { return nodesOpened_; }
    [[nodiscard]] std::span<const Neighbor> neighbors() const { return neighbors_; }
    [[nodiscard]] Verdict verdict() const { return verdict_; }
    [[nodiscard]] double thickening() const { return thickening_; }
    // How many triangles have been looked at since `gather`.
    [[nodiscard]] std::size_t work() const { return work_; }

    // The triangle that the box overlaps most. None if it only touches.
    [[nodiscard]] std::optional<Obstruction> deepest();
    // The triangle that the box would overlap most after `move`. Those that `taken` leads past are known to be clear.
    [[nodiscard]] std::optional<Obstruction> worstObstruction(const Vec3& move, std::span<const TriangleExit> taken);
    // Every exit from that triangle that the options allow.
    [[nodiscard]] FixedList<TriangleExit, exitCount> exitsFrom(TriangleId id, const Triangle& triangle, bool met) const;

private:
    [[nodiscard]] double rankOf(double overlap, Axis axis) const;
    [[nodiscard]] std::optional<Obstruction> obstructionAt(const Vec3& move, const Candidate& candidate,
                                                           bool met) const;

    const Surface* surface_ = nullptr;
    Box box_;
    Box solid_;             // The same with a hair of thickness, if it has none. This is what is moved.
    double thickening_ = 0; // No less than what that adds to an overlap.
    PairOptions options_;
    Bounds3 bounds_;   // The box's.
    Bounds3 area_;     // The same, grown so that a touch within rounding is in it.
    Bounds3 gathered_; // The same, grown so that most ways out stay in it.
    double tie_ = 0;   // Overlaps that differ by less are equal.
    std::size_t nodesOpened_ = 0;
    std::size_t work_ = 0;
    Verdict verdict_ = Verdict::Separated;
    std::vector<Candidate> near_; // All that touch `gathered_`.
    std::vector<Neighbor> neighbors_;
    std::vector<const Candidate*> fringe_; // Those of `near_` that are not neighbors.
    std::vector<Candidate> far_;
};

} // namespace hitscope
