#pragma once

#include "core/analysis/study.h"
#include "core/present/common/presentation.h"

namespace hitscope {

Timeline pathTimeline(const Study& study, const BodyAnalysis& analysis);
// `ready` is null until the path has been surveyed.
Table jumpTable(const PathSurvey* ready, double fraction);
Timeline simulationTimeline(const Study& study, const BodyScene& scene, const BodyAnalysis& analysis);
// None if nothing went wrong in either run.
std::optional<Table> incidentTable(const Study& study, const BodyScene& scene, const BodyAnalysis& analysis);

} // namespace hitscope
