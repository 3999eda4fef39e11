#pragma once

#include <algorithm>
#include <string>
#include <string_view>

// Letter case in names and keys, whatever the locale.
namespace hitscope {

constexpr char upperCase(char letter) {
    return letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
}

inline std::string upperCase(std::string_view text) {
    std::string upper(text);
    for (char& letter : upper) {
        letter = upperCase(letter);
    }
    return upper;
}

inline bool equalIgnoringCase(std::string_view a, std::string_view b) {
    return std::ranges::equal(a, b, [](char x, char y) { return upperCase(x) == upperCase(y); });
}

} // namespace hitscope
