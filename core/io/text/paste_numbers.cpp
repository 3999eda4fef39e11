#include "core/io/text/paste_numbers.h"

#include "core/base/ascii.h"
#include "core/base/input_error.h"

#include <charconv>
#include <optional>

namespace hitscope {
namespace {

bool isDigit(char letter) {
    return letter >= '0' && letter <= '9';
}
bool isNameLetter(char letter) {
    return isDigit(letter) || letter == '_' || letter == '$' || (upperCase(letter) >= 'A' && upperCase(letter) <= 'Z');
}

std::optional<PasteLabel> labelOfName(std::string name) {
    if (name.starts_with("M_")) {
        name.erase(0, 2);
    }
    const auto has = [&](std::initializer_list<std::string_view> parts) {
        return std::ranges::any_of(parts, [&](std::string_view part) { return name.find(part) != std::string::npos; });
    };
    const auto is = [&](std::initializer_list<std::string_view> words) { return std::ranges::count(words, name) > 0; };
    if (has({"ANGLEAXIS", "AXISANGLE", "AXISANDANGLE", "ANGLE_AXIS", "AXIS_ANGLE", "EULER"})) {
        throw InputError(
            "the rotation is given by angles, which have too many conventions: paste its quaternion or its matrix");
    }
    if (has({"IMPLICITSHAPEDIMENSIONS"})) {
        throw InputError("Bullet's m_implicitShapeDimensions lacks the margin: paste getHalfExtentsWithMargin()");
    }
    if (is({"TRANSFORM3D"})) {
        return PasteLabel::GodotTransform;
    }
    if ((has({"NORMAL"}) && !has({"NORMALIZ"})) || is({"N"})) {
        return PasteLabel::Normal;
    }
    if (has({"DEPTH", "PENETRATION"})) {
        return PasteLabel::Depth;
    }
    if (has({"WXYZ"})) {
        return PasteLabel::RotationWxyz;
    }
    if (has({"XYZW"})) {
        return PasteLabel::RotationXyzw;
    }
    if (has({"AXES", "AXIS"})) {
        return PasteLabel::Axes;
    }
    if (has({"ROT", "QUAT", "ORIENT", "BASIS", "MATRIX", "MAT3"}) || is({"Q", "R"})) {
        return PasteLabel::Rotation;
    }
    if (has({"TRI", "VERT"}) ||
        is({"FACE", "FACES", "V", "V0", "V1", "V2", "V3", "P0", "P1", "P2", "P3", "T0", "T1", "T2"})) {
        return PasteLabel::Triangle;
    }
    if (has({"HALF"}) || is({"H", "HE"})) {
        return PasteLabel::HalfExtents;
    }
    if (has({"EXTENT"}) || is({"EXT"})) {
        return PasteLabel::Extents;
    }
    if (has({"SIZE", "SIDES", "DIMENSION"})) {
        return PasteLabel::Size;
    }
    if (has({"CENTER", "CENTRE", "POS", "ORIGIN", "TRANSLATION", "LOCATION"}) || is({"O", "LOC"})) {
        return PasteLabel::Center;
    }
    if (has({"MIN", "LOWER"})) {
        return PasteLabel::Min;
    }
    if (has({"MAX", "UPPER"})) {
        return PasteLabel::Max;
    }
    if (has({"BOX", "OBB", "AABB"})) {
        return PasteLabel::None;
    }
    return std::nullopt;
}

class NumberFinder {
public:
    NumberFinder(std::string_view text, PasteSource source) : rest_(text), source_(source) {}

    std::vector<PastedNumber> run() {
        while (!rest_.empty()) {
            if (skipComment() || skipSubscript() || readNumber() || readName()) {
                continue;
            }
            const char letter = rest_[0];
            const bool opens = letter == '(' || letter == '[' || letter == '{';
            const bool closes = letter == ')' || letter == ']' || letter == '}';
            depth_ = std::max(0, depth_ + static_cast<int>(opens) - static_cast<int>(closes));
            next_.group += opens || closes || (letter == '\n' && depth_ == 0) ? 1 : 0;
            const std::size_t operand = rest_.find_first_not_of(' ', 1);
            if ((letter == '*' || (letter == '/' && previous_ == ')')) && (previous_ == ')' || isDigit(previous_)) &&
                operand != std::string_view::npos && (isDigit(rest_[operand]) || rest_[operand] == '.')) {
                throw InputError("the text holds arithmetic, which is not worked out: paste its result");
            }
            previous_ = letter == ' ' ? previous_ : letter;
            afterName_ = false;
            rest_.remove_prefix(1);
        }
        return std::move(numbers_);
    }

private:
    bool skipComment() {
        const std::string_view ending = rest_.starts_with("//") ? "\n" : "*/";
        if (!rest_.starts_with("//") && !rest_.starts_with("/*")) {
            return false;
        }
        rest_.remove_prefix(std::min(rest_.find(ending, 2), rest_.size()));
        return true;
    }

    // The 3 of "v[3] = ..." and the 0 of "[0] = ...". No vector is a list of one.
    bool skipSubscript() {
        const std::size_t end = rest_.find_first_not_of("0123456789", 1);
        if (!rest_.starts_with('[') || end == 1 || end == std::string_view::npos || rest_[end] != ']') {
            return false;
        }
        rest_.remove_prefix(end + 1);
        return true;
    }

    bool readNumber() {
        std::string_view digits = rest_;
        bool negative = false;
        for (const std::string_view sign : {"-", "\u2212", "+"}) {
            if (digits.starts_with(sign) && digits.size() == rest_.size()) {
                negative = sign != "+";
                digits.remove_prefix(sign.size());
                // Elsewhere, a dash with a space after it is punctuation.
                while (std::string_view("([{,=").find(previous_) != std::string_view::npos && digits.starts_with(' ')) {
                    digits.remove_prefix(1);
                }
            }
        }
        const std::size_t lead = digits.starts_with('.') && !afterName_ ? 1 : 0;
        if (digits.size() <= lead || !isDigit(digits[lead])) {
            return false;
        }
        const bool hex = equalIgnoringCase(digits.substr(0, 2), "0x");
        double value = 0;
        const char* first = digits.data() + (hex ? 2 : 0);
        const auto [end, error] = std::from_chars(first, digits.data() + digits.size(), value,
                                                  hex ? std::chars_format::hex : std::chars_format::general);
        if (error == std::errc::result_out_of_range) {
            throw InputError("a number is out of range");
        }
        const bool address = hex && std::string_view(first, end).find_first_of("pP") == std::string_view::npos;
        rest_.remove_prefix(end - rest_.data());
        const std::string_view suffix = takeName();
        // The program held the float nearest to what its source says.
        if (equalIgnoringCase(suffix, "f") || suffix == "f32" || suffix == "_f32") {
            value = static_cast<float>(value);
        }
        previous_ = '0';
        if (!address) {
            next_.value = negative ? -value : value;
            next_.bracketed = depth_ > 0;
            numbers_.push_back(next_);
            next_.component = 0;
        }
        return true;
    }

    std::string_view takeName() {
        const std::string_view name(rest_.begin(), std::ranges::find_if_not(rest_, isNameLetter));
        rest_.remove_prefix(name.size());
        return name;
    }

    // What follows a name, past its colon or equals sign.
    [[nodiscard]] std::string_view value() const {
        return rest_.substr(std::min(rest_.find_first_not_of(" :=#"), rest_.size()));
    }

    // The 12 of "frame 12", unless it starts a list.
    bool skipCount(std::string_view name) {
        constexpr std::array names{"FRAME", "TICK", "STEP", "TIME", "T", "DT", "BODY", "BOX", "ID", "INDEX", "LINE"};
        const std::size_t end = std::min(value().find_first_not_of("0123456789."), value().size());
        const std::size_t next = value().find_first_not_of(" ,\t", end);
        if (std::ranges::count(names, name) == 0 || end == 0 ||
            (next != std::string_view::npos && (isDigit(value()[next]) || value()[next] == '-'))) {
            return false;
        }
        rest_ = value().substr(end);
        return true;
    }

    // Bullet's vector holds its numbers twice where it uses SIMD.
    bool skipTwin(std::string_view name) {
        if (name != "MVEC128") {
            return false;
        }
        rest_.remove_prefix(std::min(upperCase(rest_.substr(0, 400)).find("M_FLOATS"), rest_.size()));
        return true;
    }

    void startSegment(PasteLabel label) {
        next_.label = label;
        labelDepth_ = depth_;
        ++next_.segment;
    }

    // Pitch, yaw and roll become components x, y and z, in whatever order they come.
    bool readAngle(std::string_view name) {
        const bool begun = next_.label == PasteLabel::UnrealRotator && numbers_.size() < rotatorStart_ + 3;
        const bool named = name == "P" || name == "PITCH" || name == "YAW" || name == "ROLL" ||
                           (begun && (name == "Y" || name == "R"));
        if (source_ != PasteSource::Unreal || !named || value().find_first_of("-.0123456789") != 0) {
            return false;
        }
        if (!begun) {
            startSegment(PasteLabel::UnrealRotator);
            rotatorStart_ = numbers_.size();
        }
        next_.component = static_cast<char>('x' + std::string_view("PYR").find(name[0]));
        return true;
    }

    bool readName() {
        const std::string name = upperCase(takeName());
        if (name.empty()) {
            return false;
        }
        afterName_ = true;
        previous_ = 'a';
        // Many vector types keep their numbers in a member named v.
        if (name == "V" && depth_ > labelDepth_ && next_.label != PasteLabel::None) {
            return true;
        }
        if (name == "NAN" || name == "INF" || name == "INFINITY") {
            throw InputError("the text holds a NaN or an infinity, so the fault came before this test");
        }
        if (skipCount(name) || skipTwin(name) || readAngle(name)) {
            return true;
        }
        if (name.size() == 1 && name[0] >= 'X' && name[0] <= 'Z' && value().starts_with('(')) {
            startSegment(PasteLabel::Axes); // As in Godot's "X: (1, 0, 0)".
        } else if (name.size() == 1 && name[0] >= 'W' && name[0] <= 'Z') {
            next_.component = static_cast<char>(name[0] - 'W' + 'w');
        } else if (const auto label = labelOfName(name)) {
            // In "quaternion_xyzw = Quat(...)", the type says less than the name before it.
            const bool unused = numbers_.empty() || numbers_.back().segment != next_.segment;
            const bool vaguer = *label == PasteLabel::Rotation && next_.label > PasteLabel::Rotation &&
                                next_.label < PasteLabel::Triangle;
            startSegment(unused && vaguer ? next_.label : *label);
        }
        return true;
    }

    std::string_view rest_;
    PasteSource source_;
    std::vector<PastedNumber> numbers_;
    PastedNumber next_{};
    std::size_t rotatorStart_ = 0;
    int depth_ = 0;
    int labelDepth_ = 0;
    char previous_ = '\n'; // The last character that was not a space: 'a' for a name, and '0' for a number.
    bool afterName_ = false;
};

} // namespace

std::vector<PastedNumber> findNumbers(std::string_view text, PasteSource source) {
    return NumberFinder(text, source).run();
}

} // namespace hitscope
