#pragma once

#include "core/analysis/study.h"

namespace hitscope {

// The answer that the view is on, as the JSON object that a scene's "expect" is held against.
std::string answerAsJson(const Study& study);

// One sentence for each way in which the answer differs from the scene's "expect".
std::vector<std::string> checkExpectations(Study study);

} // namespace hitscope
