#pragma once

#include "core/collision/pair_result.h"

#include <string>

namespace hitscope {

// Four significant digits, and a real minus sign.
std::string shortNumber(double value, int digits = 4);
// Two numbers with as many digits as it takes to tell them apart.
std::pair<std::string, std::string> distinctNumbers(double a, double b);
// Map units: whole when they are, else to two places.
std::string mapUnits(double value);
// With enough digits to show a difference of `scale` / 1000, and no more.
std::string pointText(const Vec3& point, double scale = 1);
// A fraction of a path: "33.31%".
std::string percent(double fraction);
// "1 contact", "12,000 contacts".
std::string counted(std::size_t count, std::string_view noun);
std::string withCommas(std::size_t count);
std::string capitalized(std::string text);

// "triangle normal", "box Y", "edge 1 × box Y".
std::string axisName(Axis axis);
// "axis 6 (edge 0 × box Y)".
std::string numberedAxisName(Axis axis);
// "+Z" for a box's faces, in the order X, Y, Z.
std::string boxFacesName(Features features);
// "vertex 1 in face +Z", "edge 2 × box Y", "corner +X−Y−Z".
std::string featuresName(Features features);

} // namespace hitscope
