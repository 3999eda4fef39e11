#pragma once

#include "app/commands.h"
#include "core/io/json/json_reader.h"
#include "core/io/json/json_writer.h"

namespace hitscope {

using LineAnswerer = std::function<void(const JsonNode&, JsonWriter&)>;

enum class LineOrder : std::uint8_t {
    OneByOne,
    Any, // Several threads may answer at once. The output keeps its order.
};

// Calls `answer` for each line of `input`, to write the fields of its line of output. It must read all that it needs
// before it writes. A bad line gets an error in its place, and the rest go on.
Exit answerLines(const std::string& input, LineOrder order, const LineAnswerer& answer);

} // namespace hitscope
