#pragma once

#include "core/analysis/body_analysis.h"
#include "core/present/common/presentation.h"

namespace hitscope {

// One row, which says when the path first touches, and leads into the sweep.
Table firstTouchTable(const BodyScene& scene, const SweepAnalysis& sweep);
// What is known at the step `cursor`: each axis's entry and exit, or on a surface each triangle's first touch.
Table sweepTable(const BodyScene& scene, const SweepAnalysis& sweep, std::size_t cursor);

} // namespace hitscope
