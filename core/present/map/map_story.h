#pragma once

#include "core/analysis/map_analysis.h"
#include "core/present/common/presentation.h"

namespace hitscope {

// For an analysis that has a mover.
Story mapStory(const MapScene& scene, const MapAnalysis& analysis);

// "Blocked by linedef 506: its floor is 32 above you, and the step limit is 24."
std::string blockerSentence(const Blocker& blocker, const Map& map);
// "in a wall", "across a ledge": how a thing that starts this way is stuck.
std::string_view stuckPhrase(BlockReason reason);
// The blocker that matters most.
const Blocker& mainBlocker(const std::vector<Blocker>& blockers);

} // namespace hitscope
