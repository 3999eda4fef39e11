#pragma once

#include "core/io/json/json_writer.h"
#include "core/map/position_query.h"
#include "core/mesh/mesh_query.h"
#include "core/mesh/sweep_mesh.h"
#include "core/motion/incidents.h"

// Each writes fields into an object that is already open.
namespace hitscope {

void writeResult(JsonWriter& out, const PairResult& result);
void writeAxisTable(JsonWriter& out, const PairQuery& query);
void writeResult(JsonWriter& out, const MeshResult& result);
void writeWayOut(JsonWriter& out, const std::optional<Vec3>& wayOut);
void writeImpact(JsonWriter& out, const std::optional<Impact>& impact, std::optional<TriangleId> triangle = {});
void writeImpact(JsonWriter& out, const std::optional<MeshImpact>& impact);
void writeIncidents(JsonWriter& out, std::span<const Incident> incidents);
void writeResult(JsonWriter& out, const PositionResult& result);
void writeBlockers(JsonWriter& out, const std::vector<Blocker>& blockers);
void writeBodyState(JsonWriter& out, const BodyState& body);

} // namespace hitscope
