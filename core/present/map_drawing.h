#pragma once

#include "core/present/map_progress.h"
#include "core/present/presentation.h"

namespace hitscope {

enum class MapProjection : std::uint8_t { Plan, Relief };

// Adds the movers and, if there is `progress`, all that the query has found so far. Both views show the same things;
// the relief puts each at its height.
void drawMapQuery(DrawList& list, MapProjection projection, const MapScene& scene, const MapAnalysis& analysis,
                  const MapProgress* progress, const ViewState& view);

} // namespace hitscope
