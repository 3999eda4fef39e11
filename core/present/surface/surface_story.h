#pragma once

#include "core/analysis/body_analysis.h"
#include "core/present/common/presentation.h"

namespace hitscope {

// For an analysis that has a box to explain, against more than one triangle.
Story surfaceStory(const BodyScene& scene, const BodyAnalysis& analysis);

std::string moveSentence(const MoveStep& step, const BodyScene& scene);
std::string seamSentence(const SeamStep& step, const BodyScene& scene);
std::string_view sourceName(ContactSource source);

} // namespace hitscope
