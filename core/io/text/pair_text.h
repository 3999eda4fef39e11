#pragma once

#include "core/collision/pair_query.h"
#include "core/engines/diagnosis/answer.h"

// A pair as text to take elsewhere, with exact numbers.
namespace hitscope {

// One line that `collide`, `compare` and Paste all read.
std::string pairAsJson(const ReportedPair& pair);
// C++ constants for a test, with the right answer.
std::string pairAsCpp(const ReportedPair& pair, std::string_view title);

} // namespace hitscope
