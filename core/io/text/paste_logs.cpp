#include "core/io/text/paste_logs.h"

#include "core/base/ascii.h"
#include "core/base/input_error.h"

#include <fmt/format.h>

#include <regex>
#include <sstream>

namespace hitscope {
namespace {

// std::regex recurses for each letter that it repeats over, so it is given only the start of a line.
constexpr std::size_t matchedLength = 400;

std::regex pattern(const char* text) {
    return std::regex(text, std::regex::icase | std::regex::optimize);
}

bool isStackFrame(const std::string& line) {
    static const std::regex frame =
        pattern(R"(^\s*(?:)"
                R"([\w.<>`/]+[:.][\w<>`]+ ?\([a-z_.,&`\[\]<> ]*\)(?: ?\(at .*\))?\s*$)" // Unity
                R"(|.* \(at [^ ].*:\d+\)\s*$|\(Filename: )"
                R"(|(?:at: |at |\[\d+\] |<\w[\w+ ]*> *).*\.(?:gd|cs|cpp|h):)" // Godot, .NET
                R"(|#\d+ +(?:0x|[\w:~<>]+ \()|Breakpoint \d+, )"              // gdb
                R"(|.*\[Callstack\] |name\s+value\s+type\s*$))");             // Unreal, a watch
    static const std::regex vector = pattern(R"(\d[ ,]+-?[\d.]+[ ,]+-?[\d.]|\by ?[=:] ?-?[\d.])");
    const std::string start = line.substr(0, matchedLength);
    return std::regex_search(start, frame) && !std::regex_search(start, vector);
}

std::string withoutPrefix(const std::string& line) {
    static const std::regex noise =
        pattern(R"(^\s*\[\d{4}\.\d\d\.\d\d-[\d.:]+\]\[ *\d+\])"               // Unreal's time
                R"(|\bLog\w+: )"                                              // and category
                R"(|^\s*\d\d-\d\d \d\d:[\d:.]+ +\d+ +\d+ [VDIWE] )"           // Android
                R"(|\b\d{4}[-/]\d\d[-/]\d\dT?|\d\d?:\d\d:\d\d(?:[.:]\d+)?)"   // any time
                R"(|\.(?:cs|gd|cpp|cc|c|h|hpp)(?:\(\d+\)|:\d+(?![.,]?\d)))"); // any source line
    return std::regex_replace(line.substr(0, matchedLength), noise, " ") +
           line.substr(std::min(matchedLength, line.size()));
}

// A row of Visual Studio's watch window.
struct WatchRow {
    enum class Kind : std::uint8_t { Folded, Unfolded, Plain };

    Kind kind;
    std::string name;
    std::string value;
};

std::optional<WatchRow> watchRowOf(const std::string& line) {
    static const std::regex row = pattern(R"(^([-+]?)(?:\t|  )\s*([a-z_\[*(][^\t ]*(?: [^\t ]+)*)(?:\t|  )\s*)"
                                          R"(([^\t ]+(?: [^\t ]+)*)(?:\t|  )\s*[a-z_][^\t={]*$)");
    std::smatch parts;
    if (line.size() > 4 * matchedLength || !std::regex_match(line, parts, row)) {
        return std::nullopt;
    }
    using enum WatchRow::Kind;
    const WatchRow::Kind folding = parts[1] == "+" ? Folded : Unfolded;
    return WatchRow{parts[1].length() == 0 ? Plain : folding, parts[2], parts[3]};
}

} // namespace

PasteSource sourceOfPaste(std::string_view text) {
    const std::string upper = upperCase(text);
    const auto has = [&](std::initializer_list<std::string_view> marks) {
        return std::ranges::any_of(marks, [&](std::string_view mark) { return upper.find(mark) != std::string::npos; });
    };
    if (has({"BTQUADWORD", "BTQUATERNION", "BTVECTOR3", "M_FLOATS"})) {
        return PasteSource::Bullet;
    }
    if (has({"TRANSFORM3D(", "PACKEDVECTOR3ARRAY", "RES://", "), O: (", "[P: (", "GODOT"})) {
        return PasteSource::Godot;
    }
    if (has({"UNITYENGINE.", " UNITY ", "(AT ASSETS/"}) || (has({"CENTER: ("}) && has({"), EXTENTS: ("}))) {
        return PasteSource::Unity;
    }
    static const std::regex unreal(R"(P=[-.\d]{1,30} Y=[-.\d]{1,30} R=|\(PITCH=[-.\d]{1,30},YAW=[-.\d]{1,30},ROLL=)");
    const bool rotator = has({" R=", ",ROLL="}) && std::regex_search(upper, unreal);
    return rotator || has({"]LOG", "LOGTEMP:"}) ? PasteSource::Unreal : PasteSource::Unknown;
}

std::string withoutLogNoise(std::string_view text) {
    std::string plain;
    bool amongMembers = false; // The plain rows under an unfolded one are the numbers of one vector.
    std::istringstream lines{std::string(withoutByteOrderMark(text))};
    int number = 0;
    for (std::string line; std::getline(lines, line);) {
        ++number;
        std::erase(line, '\r');
        if (trimmed(line).empty() || isStackFrame(line)) {
            continue;
        }
        // Of a command to gdb, only the last name counts: it names the value that follows.
        if (static const std::regex command = pattern(R"(^\(gdb\) .*?([a-z_]\w*)[^a-z_]*$)");
            line.size() < matchedLength) {
            line = std::regex_replace(line, command, "$1");
        }
        if (static const std::regex aabb = pattern(R"(\[P: (\([^)]*\)), S: )"); line.size() < matchedLength) {
            line = std::regex_replace(line, aabb, "[min $1 size "); // Godot's.
        }
        const auto row = watchRowOf(line);
        if (amongMembers && (!row || row->kind != WatchRow::Kind::Plain)) {
            plain += "}\n";
            amongMembers = false;
        }
        if (row && row->kind == WatchRow::Kind::Unfolded) {
            line = row->name + " = {";
            amongMembers = true;
        } else {
            line = row ? row->name + " = " + row->value : withoutPrefix(line);
        }
        if ((row && line.find("...") != std::string::npos) || upperCase(line).find("<REPEATS") != std::string::npos) {
            throw InputError(fmt::format(
                "on line {} the debugger has left numbers out: unfold that value, or delete the line", number));
        }
        plain += line + '\n';
    }
    return plain;
}

} // namespace hitscope
