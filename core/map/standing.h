#pragma once

#include "core/geometry/sample_grid.h"
#include "core/map/level.h"
#include "core/map/position_query.h"

namespace hitscope {

// What firstBlockReason gives with the mover at the center of each cell, row by row.
std::vector<std::optional<BlockReason>> blockReasonsOver(const Level& level, const PositionQuery& query,
                                                         const SampleGrid& grid, const std::stop_token& stop = {});

} // namespace hitscope
