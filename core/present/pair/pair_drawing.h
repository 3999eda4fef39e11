#pragma once

#include "core/analysis/body_analysis.h"
#include "core/present/common/presentation.h"

namespace hitscope {

// The axis that the views show: the one chosen in the table, else the step's own, else the result's.
Axis shownAxis(const PairAnalysis& pair, std::size_t cursor, Axis chosen);

// Adds what the step `cursor` is about to a 3D list that already has the bodies.
void drawPairStep(DrawList& list, const PairAnalysis& pair, std::uint32_t box, std::size_t cursor,
                  const ViewState& view);

// The triangle, box face or two edges that an axis comes from.
void drawAxisFeatures(DrawList& list, const PairAnalysis& pair, const AxisShadows& axis);

// A point on each shape, the depth between them, and the normal. `size` is the box's radius.
void drawContact(DrawLayer& layer, const Contact& contact, const Vec3& normal, double size, Role role, Item item);

void drawComparisons(DrawList& list, const BodyAnalysis& analysis);

} // namespace hitscope
