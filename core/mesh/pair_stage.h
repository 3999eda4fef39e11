#pragma once

#include "core/mesh/seams.h"

namespace hitscope {

// Runs the pair test on each candidate, and adds those that the box meets to `hits`, with their own normal in place of
// one that comes from a seam. `steps` is empty, or has a place for what each test found before that.
Verdict testCandidates(const MeshQuery& query, std::span<const Candidate> candidates, SeamJudge& judge, Hits& hits,
                       std::span<CandidateStep> steps);

} // namespace hitscope
