#pragma once

#include "core/analysis/surveys.h"
#include "core/present/common/presentation.h"

// The parts of a map's two views that do not change while a mover is dragged.
namespace hitscope {

// `leftOut` are the things that have become movers.
DrawLayer mapPlan(const Level& level, const LayerSet& layers, std::span<const ThingId> leftOut);
DrawLayer mapRelief(const Level& level, const LayerSet& layers, std::span<const ThingId> leftOut);

Raster standRaster(const Survey<StandRequest>& survey);
// One entry for each color that the raster uses.
std::vector<LegendEntry> standLegend(const Raster& raster);

// The highest floor beside a linedef.
double floorBeside(const Map& map, const Linedef& line);

} // namespace hitscope
