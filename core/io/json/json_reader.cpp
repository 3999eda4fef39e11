#include "core/io/json/json_reader.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <rapidjson/encodedstream.h>
#include <rapidjson/error/en.h>
#include <rapidjson/memorystream.h>

#include <charconv>

namespace hitscope {
namespace {

std::string_view viewOf(const rapidjson::Value& text) {
    return {text.GetString(), text.GetStringLength()};
}

// Paths are needed only for errors, so they are searched for then and not carried along.
std::optional<std::string> pathTo(const rapidjson::Value& wanted, const rapidjson::Value& from) {
    if (&wanted == &from) {
        return "";
    }
    if (from.IsArray()) {
        for (rapidjson::SizeType i = 0; i < from.Size(); ++i) {
            if (const auto rest = pathTo(wanted, from[i])) {
                return fmt::format("[{}]{}", i, *rest);
            }
        }
    } else if (from.IsObject()) {
        for (const auto& member : from.GetObject()) {
            if (const auto rest = pathTo(wanted, member.value)) {
                return fmt::format(".{}{}", viewOf(member.name), *rest);
            }
        }
    }
    return std::nullopt;
}

// RapidJSON refuses the first half of a surrogate pair by itself, but turns the second into bytes that are not UTF-8.
bool holdsSurrogate(std::string_view text) {
    return std::ranges::adjacent_find(text, [](unsigned char first, unsigned char second) {
               return first == 0xED && second >= 0xA0;
           }) != text.end();
}

// Passes events to a document, bounding the depth and reading numbers with from_chars, which rounds correctly.
// NOLINTBEGIN(readability-identifier-naming): RapidJSON's handler interface
struct ExactHandler : rapidjson::BaseReaderHandler<rapidjson::UTF8<>, ExactHandler> {
    explicit ExactHandler(rapidjson::Document& target) : document(target) {}

    bool Null() { return document.Null(); }
    bool Bool(bool value) { return document.Bool(value); }
    bool String(const char* text, rapidjson::SizeType size, bool copy) {
        loneSurrogate = holdsSurrogate({text, size});
        return !loneSurrogate && document.String(text, size, copy);
    }
    bool StartObject() { return ++depth <= limits::jsonDepth && document.StartObject(); }
    bool StartArray() { return ++depth <= limits::jsonDepth && document.StartArray(); }
    bool EndObject(rapidjson::SizeType size) { return depth-- > 0 && document.EndObject(size); }
    bool EndArray(rapidjson::SizeType size) { return depth-- > 0 && document.EndArray(size); }
    bool RawNumber(const char* text, rapidjson::SizeType size, bool /*copy*/) {
        double value = 0;
        return std::from_chars(text, text + size, value).ec == std::errc() && document.Double(value);
    }

    rapidjson::Document& document;
    int depth = 0;
    bool loneSurrogate = false;
};
// NOLINTEND(readability-identifier-naming)

std::string placeIn(std::string_view text, std::size_t offset) {
    const std::string_view before = text.substr(0, offset);
    const std::size_t column = before.size() - (before.rfind('\n') + 1) + 1;
    return text.find('\n') == std::string_view::npos
               ? fmt::format("column {}", column)
               : fmt::format("line {}, column {}", 1 + std::ranges::count(before, '\n'), column);
}

} // namespace

JsonDocument::JsonDocument() : arena_(16'384), allocator_(arena_.data(), arena_.size()), document_(&allocator_) {}

JsonNode JsonDocument::parse(std::string_view text) {
    using namespace rapidjson;
    constexpr unsigned flags = kParseCommentsFlag | kParseTrailingCommasFlag | kParseNanAndInfFlag |
                               kParseNumbersAsStringsFlag | kParseValidateEncodingFlag;
    document_.SetNull();
    allocator_.Clear();
    MemoryStream bytes(text.data(), text.size());
    EncodedInputStream<UTF8<>, MemoryStream> stream(bytes);
    ExactHandler handler(document_);
    ParseResult result;
    auto generate = [&](Document&) { return !(result = reader_.Parse<flags>(stream, handler)).IsError(); };
    document_.Populate(generate);
    if (!result.IsError() && stream.Tell() == text.size()) {
        return {document_, document_};
    }

    std::string cause = GetParseError_En(result.Code());
    if (text.find('\0') != std::string_view::npos) {
        cause = "It holds NUL bytes, so it is not UTF-8 text.";
    } else if (handler.loneSurrogate) {
        cause = GetParseError_En(kParseErrorStringUnicodeSurrogateInvalid);
    } else if (result.Code() == kParseErrorTermination) {
        cause = handler.depth > limits::jsonDepth
                    ? fmt::format("It nests deeper than the limit of {}.", limits::jsonDepth)
                    : "A number is out of range.";
    }
    throw InputError(
        fmt::format("{}: invalid JSON. {}", placeIn(text, result.IsError() ? result.Offset() : stream.Tell()), cause));
}

void JsonNode::fail(const std::string& cause) const {
    const std::string path = pathTo(*value_, *root_).value_or("");
    std::string message = path.empty() ? cause : path.substr(path[0] == '.' ? 1 : 0) + ": " + cause;
    std::ranges::replace(message, '\0', '?'); // It would end the message.
    throw InputError(message);
}

std::optional<JsonNode> JsonNode::find(std::string_view key) const {
    if (!value_->IsObject()) {
        fail("expected an object, as in {\"key\": value}");
    }
    const rapidjson::Value* found = nullptr;
    for (const auto& member : value_->GetObject()) {
        if (member.name.GetStringLength() == key.size() && equalIgnoringCase(viewOf(member.name), key)) {
            if (found != nullptr) {
                fail(fmt::format(R"("{}" is given twice)", key));
            }
            found = &member.value;
        }
    }
    return found == nullptr || found->IsNull() ? std::nullopt : std::optional(JsonNode(*found, *root_));
}

JsonNode JsonNode::operator[](std::string_view key) const {
    const auto node = find(key);
    if (!node) {
        fail(fmt::format(R"("{}" is missing)", key));
    }
    return *node;
}

void JsonNode::allowKeys(std::initializer_list<std::string_view> keys) const {
    if (!value_->IsObject()) {
        fail("expected an object, as in {\"key\": value}");
    }
    for (const auto& member : value_->GetObject()) {
        if (std::ranges::none_of(keys,
                                 [&](std::string_view key) { return equalIgnoringCase(key, viewOf(member.name)); })) {
            fail(fmt::format(R"(unknown key "{:.60}" (expected one of: {}))", viewOf(member.name),
                             fmt::join(keys, ", ")));
        }
    }
}

std::size_t JsonNode::size(std::size_t most) const {
    if (!value_->IsArray()) {
        fail("expected a list, as in [a, b]");
    }
    if (value_->Size() > most) {
        fail(fmt::format("{} entries are more than the limit of {}", value_->Size(), most));
    }
    return value_->Size();
}

void JsonNode::expectList(std::size_t size, std::string_view of) const {
    if (!value_->IsArray() || value_->Size() != size) {
        fail(fmt::format("expected a list of {} {}", size, of));
    }
}

bool JsonNode::flag() const {
    if (!value_->IsBool()) {
        fail("expected true or false");
    }
    return value_->GetBool();
}

std::string JsonNode::text() const {
    if (!value_->IsString()) {
        fail("expected text in quotes");
    }
    return std::string(viewOf(*value_));
}

double JsonNode::number(Numbers numbers) const {
    double value = 0;
    if (value_->IsNumber()) {
        value = value_->GetDouble();
    } else if (numbers != Numbers::Finite && value_->IsNull()) {
        value = std::numeric_limits<double>::quiet_NaN(); // As JavaScript and many libraries write NaN.
    } else {
        const std::string_view word = value_->IsString() ? viewOf(*value_) : "";
        const auto [end, error] = std::from_chars(word.begin(), word.end(), value);
        if (error != std::errc() || end != word.end() || std::isfinite(value)) {
            fail("expected a number");
        }
    }
    if (numbers != Numbers::Unchecked && !(std::abs(value) <= limits::coordinate)) {
        if (std::isfinite(value)) {
            fail(fmt::format("{} is beyond the limit of {:g}", value, limits::coordinate));
        }
        if (numbers == Numbers::Finite) {
            fail("expected a finite number");
        }
    }
    return value;
}

double JsonNode::numberIn(double least, double most) const {
    const double value = number();
    if (value < least || value > most) {
        fail(fmt::format("{} is out of range: expected {:g} to {:g}", value, least, most));
    }
    return value;
}

std::uint32_t JsonNode::index(std::size_t most, std::size_t least) const {
    const double value = numberIn(static_cast<double>(least), static_cast<double>(most));
    if (value != std::floor(value)) {
        fail("expected a whole number");
    }
    return static_cast<std::uint32_t>(value);
}

Vec3 JsonNode::vector(Numbers numbers) const {
    expectList(3, "numbers");
    return {at(0).number(numbers), at(1).number(numbers), at(2).number(numbers)};
}

std::size_t JsonNode::position(std::span<const std::string_view> words) const {
    const std::string given = text();
    const auto found =
        std::ranges::find_if(words, [&](std::string_view word) { return equalIgnoringCase(word, given); });
    if (found == words.end()) {
        fail(fmt::format(R"("{:.60}" is not one of: {})", given, fmt::join(words, ", ")));
    }
    return found - words.begin();
}

} // namespace hitscope
