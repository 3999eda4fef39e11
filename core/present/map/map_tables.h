#pragma once

#include "core/present/common/presentation.h"
#include "core/present/map/map_progress.h"

namespace hitscope {

// The rules, the linedefs that are hit, the recorded sectors, and the counts from cells to hits.
std::vector<Table> mapTables(const MapScene& scene, const MapAnalysis& analysis, const MapProgress& progress);

Table stuckTable(const EditedLevel& edited);
Table problemTable(const EditedLevel& edited);

} // namespace hitscope
