#pragma once

#include "core/analysis/body_analysis.h"
#include "core/present/common/presentation.h"

namespace hitscope {

// For an analysis that has a pair.
Story pairStory(const BodyScene& scene, const BodyAnalysis& analysis);

} // namespace hitscope
