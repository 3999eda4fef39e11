#pragma once

#include <cstdint>
#include <string>

namespace hitscope {

// An engine that prints in its own way, and so settles what its numbers mean.
enum class PasteSource : std::uint8_t { Unknown, Unity, Unreal, Godot, Bullet };

PasteSource sourceOfPaste(std::string_view text);

// The text without what a log or a debugger puts around the values: times, stack traces, types, and the summary of a
// value whose members follow. Throws InputError if the debugger has left some of the numbers out.
std::string withoutLogNoise(std::string_view text);

} // namespace hitscope
