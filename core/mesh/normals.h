#pragma once

#include "core/mesh/way_out.h"

// Taken alone, a triangle pushes the box whichever way gets it off that triangle soonest, even into the next one. The
// freed box shows which ways are really open, so each triangle gets a normal that separates it from the freed box.
namespace hitscope {

struct FreedBox {
    Box box;
    WayOut way;
    double inset; // What was taken off each side, if a smaller box stands in for the real one.

    [[nodiscard]] bool isStandIn() const { return inset > 0; }
};

// The box after its way out. But a box that is squeezed between two walls gets out only over or through one, which says
// nothing of how they push. Then a smaller box that fits stands in for it.
FreedBox freeTheBox(const Surface& surface, const Neighborhood& around, const WayOut& way);

struct ChosenNormal {
    NormalRule rule;
    Vec3 normal;
    Axis axis;
    TriangleId source; // The triangle whose axis it is.
};

class NormalChooser {
public:
    NormalChooser(const FreedBox& freed, const PairOptions& options, double weld);

    [[nodiscard]] ChosenNormal choose(const Neighbor& met) const;

private:
    [[nodiscard]] ChosenNormal byTheRules(const Neighbor& met) const;
    [[nodiscard]] const TriangleExit* supportInFrontOf(const Triangle& triangle, bool faceOnly) const;

    const FreedBox& freed_;
    const PairOptions& options_;
    double weld_;
    double radius_;
    FixedList<double, 3> levels_; // Of each support's plane, from the freed box's center.
};

} // namespace hitscope
