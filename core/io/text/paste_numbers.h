#pragma once

#include "core/io/text/paste_logs.h"

#include <string_view>
#include <vector>

namespace hitscope {

// What a name in pasted text says that the numbers after it are.
enum class PasteLabel : std::uint8_t {
    None,
    Center,
    HalfExtents,
    Size,
    Extents,
    Min,
    Max,
    Rotation,
    RotationWxyz,
    RotationXyzw,
    Axes,
    Triangle,
    Normal,
    Depth,
    GodotTransform, // A basis, then an origin.
    UnrealRotator,  // Pitch, yaw and roll in degrees.
};

struct PastedNumber {
    double value;
    PasteLabel label;
    int segment; // Rises with each name that sets a label.
    int group;   // Rises with each bracket and line.
    bool bracketed;
    char component; // 'x', 'y', 'z' or 'w' if the number is named so, else 0.
};

// The numbers in text from a debugger, a log or source code. Digits in names, subscripts and addresses are not numbers,
// and nor is a count such as "frame 12".
std::vector<PastedNumber> findNumbers(std::string_view text, PasteSource source);

} // namespace hitscope
