#pragma once

#include <string>
#include <vector>

namespace hitscope {

// Holds a result against a scene's "expect" object, both as JSON, and gives one sentence for each difference.
// Objects need only the keys that are expected. Numbers match to within "tolerance" (1e-6 by default), and a
// number held against a list means its length.
std::vector<std::string> unmetExpectations(std::string_view expect, std::string_view result);

// Whether it names the `events` of either run.
bool expectsEvents(std::string_view expect);

} // namespace hitscope
