#pragma once

#include "core/analysis/study.h"
#include "core/present/common/presentation.h"

namespace hitscope {

Timeline pathTimeline(const Study& study, const BodyAnalysis& analysis);
Table jumpTable(const Study& study);
Timeline simulationTimeline(const Study& study, const BodyScene& scene, const BodyAnalysis& analysis);
// None if nothing is simulated.
std::optional<Table> incidentTable(const Study& study, const BodyScene& scene, const BodyAnalysis& analysis);

} // namespace hitscope
