#pragma once

#include "core/collision/pair_query.h"
#include "core/collision/pair_result.h"

#include <string>

namespace hitscope::test {

// Positive: the least translation that frees the box. Negative: a gap that some direction shows.
// It knows nothing of the 13 axes. In 113-bit arithmetic, it tries every plane through three of the 24 differences
// between a vertex and a corner.
double oracleDepth(const Box& box, const Triangle& triangle);

// The first way in which a default-option result is wrong, to 1e-8 of the pair's size; empty if it is right.
std::string faultIn(const Box& box, const Triangle& triangle, const PairResult& result);

} // namespace hitscope::test
