#pragma once

#include "core/analysis/body_analysis.h"
#include "core/present/common/presentation.h"

namespace hitscope {

// Each candidate's history, as far as it is known at the step `cursor`.
Table candidateTable(const BodyScene& scene, const BodyAnalysis& analysis, std::size_t cursor);
// The moves that the search for the way out has tried by then, if any.
std::optional<Table> moveTable(const BodyScene& scene, const BodyAnalysis& analysis, std::size_t cursor);
Table surfaceContactTable(const BodyScene& scene, const BodyAnalysis& analysis);
// One row a box, for a scene with several.
Table boxTable(const BodyScene& scene, const BodyAnalysis& analysis);

// One row for each of two simulations.
Table runTable(const BodyAnalysis& analysis);

Role roleOf(SeamOutcome outcome);

} // namespace hitscope
