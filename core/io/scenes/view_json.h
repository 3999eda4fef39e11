#pragma once

#include "core/io/json/json_reader.h"
#include "core/io/json/json_writer.h"

namespace hitscope {

ViewState readView(const JsonNode& node);
// Writes fields into an object that is already open.
void writeView(JsonWriter& out, const ViewState& view);

} // namespace hitscope
