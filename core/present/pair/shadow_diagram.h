#pragma once

#include "core/collision/pair_query.h"
#include "core/present/common/presentation.h"

namespace hitscope {

// A direction square to the axis, along which the pair is best seen when the axis runs across the picture.
Vec3 sightLineFor(const PairQuery& query, const AxisShadows& axis);

// Both shapes seen along that line, over their shadows on the axis. `touch` is the overlap that counts as none.
DrawList shadowDiagram(const PairQuery& query, const AxisShadows& axis, double touch, Item boxItem, Item triangleItem);

} // namespace hitscope
