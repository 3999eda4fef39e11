#pragma once

#include "core/collision/collide.h"
#include "core/engines/diagnosis/answer.h"

namespace hitscope {

// How far single precision can move a depth for this pair.
double floatTolerance(const Box& box, const Triangle& triangle);

// Whether `answer` is `result`, the result of `query`, but for ties and single-precision rounding. Points are not held
// against it: engines choose them too differently.
bool agrees(const PairQuery& query, const PairResult& result, const Answer& answer);

struct Closeness {
    Axis runnerUp = Axis::None; // The best axis that pushes another way than the winner.
    double lead = 0;
    PairResult inFloat; // With every input rounded to float.
    bool floatChangesVerdict = false;
    bool floatChangesAxis = false;
};

Closeness measureCloseness(const PairQuery& query, const PairResult& result);

} // namespace hitscope
