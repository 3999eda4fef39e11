#pragma once

#include "core/analysis/body_analysis.h"
#include "core/present/common/presentation.h"

namespace hitscope {

// For an analysis that has a sweep.
Story sweepStory(const BodyScene& scene, const SweepAnalysis& sweep);

} // namespace hitscope
