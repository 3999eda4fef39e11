#pragma once

#include "core/collision/pair_query.h"
#include "core/collision/pair_result.h"
#include "core/collision/pair_trace.h"

namespace hitscope {

// Tests a box against a triangle. All numbers must be finite. Both overloads run one algorithm and agree to the bit.
PairResult collide(const PairQuery& query);
PairResult collide(const PairQuery& query, PairTrace& trace);

// The points of the triangle that are inside the box, each as deep as the box reaches behind it along `normal`.
ContactList contactsAlong(const Box& box, const Triangle& triangle, const Vec3& normal);

// All 13 axes, including those that `collide` skips or never reaches.
std::array<AxisShadows, axisCount> measureAxes(const PairQuery& query);

} // namespace hitscope
