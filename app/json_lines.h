#pragma once

#include "app/commands.h"
#include "core/io/json_reader.h"
#include "core/io/json_writer.h"

namespace hitscope {

// Calls `answer` for each line of `input`, to write the fields of its line of output. It must read all that it needs
// before it writes. A bad line gets an error in its place, and the rest go on.
Exit answerLines(const std::string& input, const std::function<void(const JsonNode&, JsonWriter&)>& answer);

} // namespace hitscope
