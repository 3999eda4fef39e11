#pragma once

#include "core/analysis/surveys.h"
#include "core/present/common/presentation.h"

namespace hitscope {

// The axis map in the plane's own coordinates, with no box in it, so that it lasts through a drag.
DrawList axisMapDiagram(const Survey<AxisMapRequest>& survey);
// Marks where the box's center is now.
void drawOnAxisMap(DrawList& diagram, const AxisMapRequest& request, const BodyAnalysis& analysis);
// The same map standing in the 3D view.
void drawAxisMapPlane(DrawLayer& layer, const Survey<AxisMapRequest>& survey);

} // namespace hitscope
