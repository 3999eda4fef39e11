#pragma once

#include "core/io/json/json_writer.h"
#include "core/map/position_query.h"
#include "core/mesh/mesh_query.h"
#include "core/motion/simulation_setup.h"

// Each writes fields into an object that is already open.
namespace hitscope {

void writeResult(JsonWriter& out, const PairResult& result);
void writeAxisTable(JsonWriter& out, const PairQuery& query);
void writeResult(JsonWriter& out, const MeshResult& result);
void writeResult(JsonWriter& out, const PositionResult& result);
void writeBlockers(JsonWriter& out, const std::vector<Blocker>& blockers);
void writeBodyState(JsonWriter& out, const BodyState& body);

} // namespace hitscope
