#pragma once

#include "core/collision/pair_query.h"
#include "core/collision/pair_result.h"
#include "core/collision/pair_trace.h"

namespace hitscope {

// Tests a box against a triangle. All numbers must be finite. Both overloads run one algorithm and agree to the bit.
PairResult collide(const PairQuery& query);
PairResult collide(const PairQuery& query, PairTrace& trace);

// The same answer without its contacts.
Overlap overlapOf(const Box& box, const Triangle& triangle, const PairOptions& options = {});

// Contacts for a push along any unit `normal`: where the triangle lies behind the box's most opposed face.
BoxContacts contactsAlong(const Box& box, const Triangle& triangle, const Vec3& normal);

// The corners of the part of the triangle that is within `margin` of the box, as contacts with no depth.
ContactList sharedPoints(const Box& box, const Triangle& triangle, double margin);

// How far the box must go along a unit `direction` to be past the triangle; minus the gap if it is past it already.
inline double overlapAlong(const Box& box, const Triangle& triangle, const Vec3& direction) {
    return triangle.reachAlong(direction, box.center) + box.reachAlong(direction);
}

// All 13 axes, including those that `collide` skips or never reaches.
std::array<AxisShadows, axisCount> measureAxes(const PairQuery& query);

} // namespace hitscope
