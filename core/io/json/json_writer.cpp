#include "core/io/json/json_writer.h"

#include "core/io/json/json_reader.h"

#include <fmt/compile.h>
#include <fmt/ranges.h>
#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <charconv>

namespace hitscope {
namespace {

// With no indent, everything goes on one line.
std::string layOut(const rapidjson::Value& value, const std::optional<std::string>& indent) {
    constexpr std::size_t lineWidth = 100;
    if (!value.IsObject() && !value.IsArray()) {
        return compactJson(value);
    }
    if (indent && !indent->empty()) {
        const bool numbers = value.IsArray() && std::all_of(value.Begin(), value.End(),
                                                            [](const auto& element) { return element.IsNumber(); });
        if (std::string line = layOut(value, {}); numbers || indent->size() + line.size() <= lineWidth) {
            return line;
        }
    }
    const auto inner = indent ? std::optional(*indent + "  ") : std::nullopt;
    std::vector<std::string> parts;
    if (value.IsObject()) {
        for (const auto& member : value.GetObject()) {
            parts.push_back(compactJson(member.name) + ": " + layOut(member.value, inner));
        }
    } else {
        for (const auto& element : value.GetArray()) {
            parts.push_back(layOut(element, inner));
        }
    }
    const std::string body = inner ? fmt::format("\n{}{}\n{}", *inner, fmt::join(parts, ",\n" + *inner), *indent)
                                   : fmt::format("{}", fmt::join(parts, ", "));
    return value.IsObject() ? "{" + body + "}" : "[" + body + "]";
}

} // namespace

std::string compactJson(const rapidjson::Value& value) {
    JsonWriter out;
    out.value(value);
    return std::string(out.text());
}

template <class Write>
void JsonWriter::digits(const Write& write) {
    constexpr std::size_t room = 32;
    separate();
    out_.reserve(out_.size() + room);
    out_.resize(write(out_.end(), out_.end() + room) - out_.begin());
    needsComma_ = true;
}

[[gnu::flatten]] void JsonWriter::value(double number) {
    // A map's numbers are whole, and those are far quicker to print as such.
    if (std::abs(number) < 1e15 && static_cast<double>(static_cast<std::int64_t>(number)) == number &&
        (number != 0 || !std::signbit(number))) {
        integer(static_cast<std::int64_t>(number));
        return;
    }
    if (!std::isfinite(number)) {
        value(std::isnan(number) ? "nan" : fmt::format("{}", number));
        return;
    }
    digits([&](char* first, char*) { return fmt::format_to(first, FMT_COMPILE("{}"), number); });
}

[[gnu::flatten]] void JsonWriter::integer(std::int64_t number) {
    digits([&](char* first, char* last) { return std::to_chars(first, last, number).ptr; });
}

void JsonWriter::value(bool flag) {
    raw(flag ? "true" : "false");
}

void JsonWriter::value(std::string_view text) {
    thread_local rapidjson::StringBuffer escaped;
    escaped.Clear();
    rapidjson::Writer<rapidjson::StringBuffer>(escaped).String(text.empty() ? "" : text.data(),
                                                               static_cast<rapidjson::SizeType>(text.size()));
    raw({escaped.GetString(), escaped.GetSize()});
}

void JsonWriter::value(const rapidjson::Value& json) {
    if (json.IsObject()) {
        object([&] {
            for (const auto& member : json.GetObject()) {
                value(member.name);
                out_.push_back(':');
                needsComma_ = false;
                value(member.value);
            }
        });
    } else if (json.IsArray()) {
        list(json.GetArray());
    } else if (json.IsString()) {
        value(std::string_view(json.GetString(), json.GetStringLength()));
    } else if (json.IsNumber()) {
        value(json.GetDouble());
    } else if (json.IsBool()) {
        value(json.GetBool());
    } else {
        raw("null");
    }
}

std::string prettyJson(std::string_view json) {
    JsonDocument document;
    return layOut(document.parse(json).raw(), "") + "\n";
}

} // namespace hitscope
