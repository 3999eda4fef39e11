#pragma once

#include "core/present/common/presentation.h"
#include "core/present/map/map_progress.h"

namespace hitscope {

enum class MapProjection : std::uint8_t { Plan, Relief };

// Adds the movers and, if there is `progress`, all that the query has found so far. Both views show the same things;
// the relief puts each at its height.
void drawMapQuery(DrawList& list, MapProjection projection, const MapScene& scene, const MapAnalysis& analysis,
                  const MapProgress* progress, const ViewState& view);

} // namespace hitscope
