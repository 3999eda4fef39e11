#include "core/present/common/words.h"

#include "core/base/ascii.h"

#include <fmt/format.h>

namespace hitscope {
namespace {

std::string withMinus(const std::string& digits) {
    return digits.starts_with('-') ? "−" + digits.substr(1) : digits;
}

std::string fixedNumber(double value, int places) {
    std::string text = fmt::format("{:.{}f}", value, places);
    if (text.find('.') != std::string::npos) {
        text.erase(text.find_last_not_of('0') + 1);
    }
    if (text.ends_with('.')) {
        text.pop_back();
    }
    return text == "-0" ? "0" : withMinus(text);
}

bool onFaceOf(Features features, int axis) {
    return features.has(Features::boxFace(axis, true)) || features.has(Features::boxFace(axis, false));
}

std::string triangleFeatureName(Features features) {
    for (int i = 0; i < 3; ++i) {
        if (features.has(Features::triangleVertex(i))) {
            return fmt::format("vertex {}", i);
        }
    }
    for (int i = 0; i < 3; ++i) {
        if (features.has(Features::triangleEdge(i))) {
            return fmt::format("edge {}", i);
        }
    }
    return {};
}

} // namespace

std::string shortNumber(double value, int digits) {
    const bool large = std::abs(value) >= std::pow(10, digits) && std::abs(value) < 1e9;
    return large ? fixedNumber(value, 0) : withMinus(fmt::format("{:.{}g}", value + 0.0, digits));
}

std::pair<std::string, std::string> distinctNumbers(double a, double b) {
    int digits = 4;
    while (digits < 17 && a != b && shortNumber(a, digits) == shortNumber(b, digits)) {
        ++digits;
    }
    return {shortNumber(a, digits), shortNumber(b, digits)};
}

std::string mapUnits(double value) {
    const std::string text = fixedNumber(value, 2);
    // 24.001 must not read as 24, which would be allowed.
    return value != std::round(value) && text.find('.') == std::string::npos ? shortNumber(value, 12) : text;
}

std::string pointText(const Vec3& point, double scale) {
    const int places = scale > 0 ? static_cast<int>(std::clamp(3 - std::round(std::log10(scale)), 0.0, 15.0)) : 3;
    return fmt::format("({}, {}, {})", fixedNumber(point.x(), places), fixedNumber(point.y(), places),
                       fixedNumber(point.z(), places));
}

std::string percent(double fraction) {
    return shortNumber(100 * fraction) + "%";
}

std::string withCommas(std::size_t count) {
    return count < 1000 ? std::to_string(count) : fmt::format("{},{:03}", withCommas(count / 1000), count % 1000);
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", withCommas(count), noun, count == 1 ? "" : "s");
}

std::string capitalized(std::string text) {
    if (!text.empty()) {
        text[0] = upperCase(text[0]);
    }
    return text;
}

std::string axisName(Axis axis) {
    if (axis == Axis::None) {
        return "no axis";
    }
    if (axis == Axis::TriangleNormal) {
        return "triangle normal";
    }
    const std::string box = fmt::format("box {}", "XYZ"[boxAxisOf(axis)]);
    return familyOf(axis) == AxisFamily::Box ? box : fmt::format("edge {} × {}", triangleEdgeOf(axis), box);
}

std::string numberedAxisName(Axis axis) {
    return fmt::format("axis {} ({})", numberOf(axis), axisName(axis));
}

std::string boxFacesName(Features features) {
    std::string name;
    for (int axis = 0; axis < 3; ++axis) {
        if (onFaceOf(features, axis)) {
            name += fmt::format("{}{}", features.has(Features::boxFace(axis, true)) ? "+" : "−", "XYZ"[axis]);
        }
    }
    return name;
}

std::string featuresName(Features features) {
    const std::string ofTriangle = triangleFeatureName(features);
    int faces = 0;
    int freeAxis = 0;
    for (int axis = 0; axis < 3; ++axis) {
        faces += onFaceOf(features, axis) ? 1 : 0;
        freeAxis = onFaceOf(features, axis) ? freeAxis : axis;
    }
    std::string own = ofTriangle.empty() ? "triangle" : ofTriangle;
    switch (faces) {
    case 0: return own;
    case 1: return fmt::format("{} in face {}", own, boxFacesName(features));
    case 2: return fmt::format("{} × box {}", own, "XYZ"[freeAxis]);
    default: return "corner " + boxFacesName(features);
    }
}

} // namespace hitscope
