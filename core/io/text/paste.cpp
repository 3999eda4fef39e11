#include "core/io/text/paste.h"

#include "core/base/ascii.h"
#include "core/io/json/pair_json.h"
#include "core/io/text/paste_numbers.h"

#include <fmt/format.h>

namespace hitscope {
namespace {

using NumberRun = std::vector<PastedNumber>;

// The numbers sorted into the four things that a pair needs.
struct PasteParts {
    NumberRun place, extent, rotation, triangle;
    NumberRun normal, depth; // Of an answer, if there is one.
    NumberRun loose;
    NumberRun strays; // Lone numbers under a name that wants several.
    PasteSource source = PasteSource::Unknown;
    bool namesAabbPosition = false;
};

std::vector<NumberRun> splitBy(const NumberRun& numbers, int PastedNumber::* key) {
    std::vector<NumberRun> runs;
    for (const PastedNumber& number : numbers) {
        if (runs.empty() || runs.back().back().*key != number.*key) {
            runs.emplace_back();
        }
        runs.back().push_back(number);
    }
    return runs;
}

void moveInto(NumberRun& target, std::size_t wanted, NumberRun& source) {
    const auto end =
        source.begin() + static_cast<std::ptrdiff_t>(std::min(source.size(), wanted - std::min(wanted, target.size())));
    target.insert(target.end(), source.begin(), end);
    source.erase(source.begin(), end);
}

// SIMD vectors and ODE's matrix rows have a fourth number that means nothing.
NumberRun withoutPadding(const NumberRun& numbers) {
    NumberRun kept;
    for (const NumberRun& group : splitBy(numbers, &PastedNumber::group)) {
        for (std::size_t i = 0; i < group.size(); ++i) {
            if ((group.size() != 4 && group.size() != 12) || i % 4 != 3) {
                kept.push_back(group[i]);
            }
        }
    }
    return kept;
}

void takeLoneNumber(NumberRun& segment, PasteParts& parts) {
    using enum PasteLabel;
    const PasteLabel label = segment[0].label;
    // In "triangle 17: (...)" and "axis=3", the lone number is an index.
    const bool lone = segment.size() == 1 ? segment[0].component == 0
                                          : segment[0].group != segment[1].group && segment[0].component == 0 &&
                                                !segment[0].bracketed && segment[1].bracketed;
    if (label == Depth) {
        moveInto(parts.depth, 1, segment);
    } else if (segment.size() == 1 && lone && segment[0].bracketed && label >= HalfExtents && label <= Extents) {
        segment.resize(3, segment[0]); // As in Vec3(0.5f).
    } else if (lone && label != None) {
        const bool index =
            (label == Triangle || label == Axes || label == Normal) && segment[0].value == std::floor(segment[0].value);
        if (!index) {
            parts.strays.push_back(segment[0]);
        }
        segment.erase(segment.begin());
    }
}

void takeLabeled(NumberRun segment, PasteParts& parts) {
    using enum PasteLabel;
    const PasteLabel label = segment[0].label;
    takeLoneNumber(segment, parts);
    if (segment.empty()) {
        return;
    }
    const std::vector<NumberRun> groups = splitBy(segment, &PastedNumber::group);
    const bool rotation = label >= Rotation && label <= Axes;
    const bool paddedRows = groups.size() >= 3 && groups[1].size() == 4;
    if (label == UnrealRotator) {
        moveInto(parts.rotation, 3, segment);
    } else if (label == GodotTransform) {
        moveInto(parts.rotation, 9, segment);
        moveInto(parts.place, 3, segment);
    } else if (rotation && label != Axes && parts.rotation.empty() && !paddedRows &&
               (groups[0].size() == 4 || segment.size() == 4)) {
        moveInto(parts.rotation, 4, segment);
    } else if (label != None && label != Depth) {
        if (rotation || label == Triangle || groups[0].size() == 4) {
            segment = withoutPadding(segment);
        }
        if (rotation) {
            moveInto(parts.rotation, 9, segment);
        } else if (label == Triangle) {
            moveInto(parts.triangle, 9, segment);
        } else if (label == Normal) {
            moveInto(parts.normal, 3, segment);
        } else {
            NumberRun& part = label == Center || label == Min ? parts.place : parts.extent;
            if (part.size() == 3) {
                throw InputError(fmt::format("two vectors are named as the box's {}: delete the one that is not",
                                             &part == &parts.place ? "position" : "size"));
            }
            moveInto(part, 3, segment);
        }
    }
    parts.loose.insert(parts.loose.end(), segment.begin(), segment.end());
}

template <class Value>
Value decide(Reading<Value>& reading, std::optional<Value> chosen, std::optional<Value> stated) {
    reading = {chosen.value_or(stated.value_or(Value{})), Certainty::Assumed};
    if (stated) {
        reading.certainty = Certainty::Stated;
    }
    if (chosen && chosen != stated) {
        reading.certainty = Certainty::Chosen;
    }
    return reading.value;
}

// Numbers with no name fill what is still missing, in the usual order.
void takeLoose(PasteParts& parts, const PasteChoices& choices, PastedPair& pasted) {
    const std::size_t missing = 15 - parts.place.size() - parts.extent.size() - parts.triangle.size();
    const auto fits = [&] {
        const std::size_t count = parts.loose.size();
        return count == missing || (parts.rotation.empty() && (count == missing + 4 || count == missing + 9));
    };
    const auto setAside = [&](const auto& unwanted) {
        for (const PastedNumber& number : parts.loose) {
            if (unwanted(number)) {
                pasted.leftOver.push_back(number.value);
            }
        }
        std::erase_if(parts.loose, unwanted);
    };
    // A log line has a time or a frame number outside the brackets.
    const bool anyBracketed = std::ranges::any_of(parts.loose, &PastedNumber::bracketed);
    setAside([&](const PastedNumber& number) { return missing == 0 || (anyBracketed && !number.bracketed); });
    if (missing == 0) {
        return;
    }
    if (!fits()) {
        throw InputError(fmt::format("{} more numbers are needed (or {} with a quaternion, {} with a matrix), but {} "
                                     "were found. A pair is two box vectors and three vertices",
                                     missing, missing + 4, missing + 9, parts.loose.size()));
    }
    const std::size_t rotationSize = parts.loose.size() - missing;
    for (const NumberRun& group : splitBy(parts.loose, &PastedNumber::group)) {
        if (rotationSize == 4 && group.size() == 4 && parts.rotation.empty()) {
            parts.rotation = group;
            std::erase_if(parts.loose, [&](const PastedNumber& number) { return number.group == group[0].group; });
        }
    }
    const bool bothLoose = parts.triangle.empty() && parts.place.empty();
    if (bothLoose && decide(pasted.order, choices.order, {}) == ShapeOrder::TriangleFirst) {
        moveInto(parts.triangle, 9, parts.loose);
    }
    moveInto(parts.place, 3, parts.loose);
    moveInto(parts.extent, 3, parts.loose);
    moveInto(parts.rotation, rotationSize, parts.loose);
    moveInto(parts.triangle, 9, parts.loose);
}

// By their x, y, z and w if they have them, else in order.
std::optional<Eigen::Vector4d> byComponent(std::span<const PastedNumber> numbers) {
    Eigen::Vector4d values = Eigen::Vector4d::Zero();
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        const auto named = std::ranges::find(numbers, "xyzw"[i], &PastedNumber::component);
        if (named == numbers.end()) {
            return std::nullopt;
        }
        values[static_cast<int>(i)] = named->value;
    }
    return values;
}

Vec3 vectorAt(const NumberRun& numbers, std::size_t first) {
    const auto named = byComponent(std::span(numbers).subspan(first, 3));
    return named ? Vec3(named->head<3>())
                 : Vec3(numbers[first].value, numbers[first + 1].value, numbers[first + 2].value);
}

// Unreal rolls about X, then pitches about Y, then yaws about Z. Its pitch and roll turn against its yaw.
Quat rotationOfRotator(const Vec3& angles) {
    const auto turn = [](double degrees, const Vec3& axis) { return Eigen::AngleAxisd(degrees * degree, axis); };
    return turn(angles[1], Vec3::UnitZ()) * turn(-angles[0], Vec3::UnitY()) * turn(-angles[2], Vec3::UnitX());
}

Quat pastedQuaternion(const PasteParts& parts, const PasteChoices& choices, PastedPair& pasted) {
    const NumberRun& numbers = parts.rotation;
    if (const auto named = byComponent(numbers); named && named->squaredNorm() > 0) {
        return Quat(*named);
    }
    const Eigen::Vector4d q(numbers[0].value, numbers[1].value, numbers[2].value, numbers[3].value);
    if (q.squaredNorm() == 0) {
        throw InputError("the quaternion is zero");
    }
    std::optional<QuaternionOrder> stated;
    if (numbers[0].label == PasteLabel::RotationWxyz) {
        stated = QuaternionOrder::Wxyz;
    } else if (numbers[0].label == PasteLabel::RotationXyzw || parts.source != PasteSource::Unknown) {
        stated = QuaternionOrder::Xyzw; // All four engines print it so.
    }
    const QuaternionOrder order = decide(pasted.quaternion, choices.quaternion, stated);
    if (pasted.quaternion.certainty == Certainty::Assumed) {
        pasted.quaternion.certainty = Certainty::Open;
    }
    return order == QuaternionOrder::Wxyz ? Quat(q[0], q[1], q[2], q[3]) : Quat(q);
}

std::optional<MatrixLayout> statedLayout(const PasteParts& parts) {
    const PastedNumber& first = parts.rotation[0];
    // Godot makes a basis from its three axes, but saves it as one list of rows. Bullet keeps rows.
    const bool oneList = first.group == parts.rotation.back().group;
    if (first.label == PasteLabel::Axes || (first.label == PasteLabel::GodotTransform && !oneList)) {
        return MatrixLayout::AxesInRows;
    }
    const bool rows = parts.source == PasteSource::Bullet || (parts.source == PasteSource::Godot && oneList);
    return rows ? std::optional(MatrixLayout::AxesInColumns) : std::nullopt;
}

Quat pastedRotation(const PasteParts& parts, const PasteChoices& choices, PastedPair& pasted) {
    const NumberRun& numbers = parts.rotation;
    if (numbers.empty()) {
        return Quat::Identity();
    }
    if (numbers.size() == 3 && numbers[0].label == PasteLabel::UnrealRotator) {
        return rotationOfRotator(vectorAt(numbers, 0));
    }
    if (numbers.size() == 4) {
        return pastedQuaternion(parts, choices, pasted);
    }
    if (numbers.size() == 3) {
        throw InputError(
            "the rotation has 3 numbers, which look like Euler angles: paste its quaternion or its matrix");
    }
    if (numbers.size() != 9) {
        throw InputError(
            fmt::format("the rotation has {} numbers: a quaternion has 4, and a matrix 9", numbers.size()));
    }
    Mat3 rows;
    for (int row = 0; row < 3; ++row) {
        rows.row(row) = vectorAt(numbers, std::size_t{3} * row);
    }
    const auto rotation = rotationFromAxes(
        decide(pasted.matrix, choices.matrix, statedLayout(parts)) == MatrixLayout::AxesInRows ? rows.transpose()
                                                                                               : rows);
    if (!rotation) {
        throw InputError("the nine numbers taken as the matrix are not a rotation");
    }
    return *rotation;
}

PosedBox pastedBox(const PasteParts& parts, const PasteChoices& choices, PastedPair& pasted) {
    std::optional<BoxForm> stated;
    // In all four engines, an extent is half a side.
    if (parts.extent[0].label == PasteLabel::HalfExtents ||
        (parts.extent[0].label == PasteLabel::Extents && parts.source != PasteSource::Unknown)) {
        stated = BoxForm::CenterAndHalfExtents;
    }
    if (parts.extent[0].label == PasteLabel::Size) {
        stated = BoxForm::CenterAndSize;
    }
    if (parts.extent[0].label == PasteLabel::Max || parts.place[0].label == PasteLabel::Min) {
        stated = BoxForm::MinAndMax;
    }
    // The position of Godot's AABB is its lowest corner. Elsewhere it may be that or the center.
    const bool sized = parts.extent[0].label == PasteLabel::Size;
    const bool mayBeCorner = sized && parts.namesAabbPosition;
    if (mayBeCorner || (sized && parts.place[0].label == PasteLabel::Min)) {
        stated = BoxForm::MinAndSize;
    }
    const BoxForm form = decide(pasted.form, choices.form, stated);
    if (mayBeCorner && parts.source != PasteSource::Godot && !choices.form) {
        pasted.form.certainty = Certainty::Assumed;
    }
    const Vec3 first = vectorAt(parts.place, 0);
    const Vec3 second = vectorAt(parts.extent, 0);
    PosedBox box{first, form == BoxForm::CenterAndSize ? second / 2 : second, pastedRotation(parts, choices, pasted)};
    if (form == BoxForm::MinAndMax) {
        box = {(first + second) / 2, (second - first) / 2, box.rotation};
    }
    if (form == BoxForm::MinAndSize) {
        box = {first + second / 2, second / 2, box.rotation};
    }
    if (box.halfExtents.minCoeff() < 0) {
        throw InputError("read this way, the box has a negative size");
    }
    return box;
}

// Other JSON is left to be read loosely, but a fault in a record with an answer is reported.
std::optional<ReportedPair> readOwnJson(std::string_view text) {
    bool isRecord = false;
    try {
        JsonDocument document;
        const JsonNode root = document.parse(text);
        isRecord = root.find("answer").has_value();
        const ReportedPair pair = readReportedPair(root);
        return pair.finite() ? std::optional(pair) : std::nullopt;
    } catch (const InputError&) {
        if (isRecord) {
            throw;
        }
        return std::nullopt;
    }
}

ReportedPair readLooseText(std::string_view text, const PasteChoices& choices, PastedPair& pasted) {
    const std::string upper = upperCase(text);
    PasteParts parts{.source = sourceOfPaste(text),
                     .namesAabbPosition = upper.find("POSITION", upper.find("AABB")) != std::string::npos};
    const NumberRun numbers = findNumbers(withoutLogNoise(text), parts.source);
    for (NumberRun& segment : splitBy(numbers, &PastedNumber::segment)) {
        takeLabeled(std::move(segment), parts);
    }
    // A name vouches only for the numbers that it took.
    for (PastedNumber& number : parts.loose) {
        number.label = PasteLabel::None;
    }
    takeLoose(parts, choices, pasted);
    for (const NumberRun* part : {&parts.place, &parts.extent, &parts.rotation, &parts.triangle}) {
        for (const PastedNumber& number : *part) {
            if (!(std::abs(number.value) <= limits::coordinate)) {
                throw InputError(fmt::format("{} is beyond the limit of {:g}", number.value, limits::coordinate));
            }
        }
    }
    ReportedPair pair{pastedBox(parts, choices, pasted),
                      {{vectorAt(parts.triangle, 0), vectorAt(parts.triangle, 3), vectorAt(parts.triangle, 6)}}};
    // A normal with no depth is more likely the triangle's own than an answer.
    if (parts.normal.size() == 3 && !parts.depth.empty()) {
        pair.answer = Answer{true, vectorAt(parts.normal, 0), parts.depth[0].value};
    }
    for (const PastedNumber& number : parts.strays) {
        pasted.leftOver.push_back(number.value);
    }
    pasted.leftOverIsOpen = !pasted.leftOver.empty() && pasted.leftOver != choices.leftOut;
    return pair;
}

} // namespace

PastedPair readPaste(std::string_view text, const PasteChoices& choices) {
    PastedPair pasted;
    try {
        if (text.size() > limits::pasteBytes) {
            throw InputError(fmt::format("the text is longer than the limit of {} bytes", limits::pasteBytes));
        }
        pasted.pair = readOwnJson(text);
        if (!pasted.pair) {
            pasted.pair = readLooseText(text, choices, pasted);
        }
    } catch (const InputError& error) {
        pasted.error = error.what();
    }
    return pasted;
}

} // namespace hitscope
