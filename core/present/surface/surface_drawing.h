#pragma once

#include "core/analysis/body_analysis.h"
#include "core/present/common/presentation.h"

namespace hitscope {

// Adds what is known of the explained box's candidates at the step `cursor`.
void drawSurfaceStep(DrawList& list, const BodyScene& scene, const BodyAnalysis& analysis, std::size_t cursor);
void drawSurfaceContacts(DrawList& list, const MeshResult& result, const PosedBox& shape, std::uint32_t box);

// The candidate that the step is about, else the one with the deepest contact, else the nearest. May be null.
const CandidateStep* tellingCandidate(const BodyAnalysis& analysis, std::size_t cursor);

} // namespace hitscope
