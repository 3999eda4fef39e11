#include "core/io/text/pair_text.h"

#include "core/engines/diagnosis/agreement.h"
#include "core/io/json/pair_json.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hitscope {
namespace {

std::string cppNumber(double number) {
    const std::string digits = fmt::format("{}", number + 0.0);
    return digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
}

template <class Range>
std::string cppList(const Range& range) {
    std::vector<std::string> parts;
    for (const auto& element : range) {
        if constexpr (std::is_arithmetic_v<std::remove_cvref_t<decltype(element)>>) {
            parts.push_back(cppNumber(element));
        } else {
            parts.push_back(cppList(element));
        }
    }
    return fmt::format("{{{}}}", fmt::join(parts, ", "));
}

// Octal escapes, since they cannot run on, and none of a quote, a backslash, a line break or a trigraph survives.
std::string cppString(std::string_view text) {
    std::string literal = "\"";
    for (const char letter : text) {
        const bool plain = letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\' && letter != '?';
        literal += plain ? std::string(1, letter) : fmt::format("\\{:03o}", static_cast<unsigned char>(letter));
    }
    return literal + "\"";
}

} // namespace

std::string pairAsJson(const ReportedPair& pair) {
    JsonWriter out;
    out.object([&] {
        out.key("box").object([&] { writeBox(out, pair.box); });
        out.key("triangle").list(pair.triangle.vertices);
        if (pair.answer) {
            out.key("answer").object([&] { writeAnswer(out, *pair.answer); });
        }
    });
    out.endLine();
    return std::string(out.text());
}

std::string pairAsCpp(const ReportedPair& pair, std::string_view title) {
    const Box box = pair.box.box();
    const PairResult result = collide({box, pair.triangle, {}});
    const Quat q = pair.box.rotation.normalized();
    std::string text =
        "// A box against a triangle, from Hitscope. The numbers are exact.\nnamespace hitscope_case {\n";
    const auto declare = [&](std::string_view declaration, const std::string& value, std::string_view note = {}) {
        text += fmt::format("constexpr {} = {};{}{}\n", declaration, value, note.empty() ? "" : " // ", note);
    };
    declare("char name[]", cppString(title));
    declare("double center[3]", cppList(box.center));
    declare("double half_extents[3]", cppList(box.halfExtents));
    declare("double quaternion_wxyz[4]", cppList(std::array{q.w(), q.x(), q.y(), q.z()}));
    declare("double axes[3][3]", cppList(box.axes.colwise()), "The same rotation: the box's X, Y and Z");
    declare("double triangle[3][3]", cppList(pair.triangle.vertices));
    declare("bool expected_hit", result.hit() ? "true" : "false",
            fmt::format("{}, axis {}", idOf(result.verdict), numberOf(result.axis)));
    if (result.hit()) {
        declare("double expected_depth", cppNumber(result.depth));
        declare("double expected_normal[3]", cppList(result.normal), "The way the box must move");
        declare(fmt::format("double expected_points_on_box[{}][3]", result.contacts.size()),
                cppList(Answer::of(result).points));
        declare("double float_tolerance", cppNumber(floatTolerance(box, pair.triangle)),
                "For the depth, in single precision");
    }
    return text + "} // namespace hitscope_case\n";
}

} // namespace hitscope
