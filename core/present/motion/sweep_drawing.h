#pragma once

#include "core/analysis/body_analysis.h"
#include "core/present/common/presentation.h"

namespace hitscope {

// The box at its first touch, with the point and the normal.
void drawFirstTouch(DrawList& list, const SweepAnalysis& sweep);
// What the step `out.cursor` is about, in both views. `chosen` is the row chosen in the table.
void drawSweepStep(Presentation& out, const BodyScene& scene, const BodyAnalysis& analysis, Axis chosen);

} // namespace hitscope
