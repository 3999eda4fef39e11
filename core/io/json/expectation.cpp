#include "core/io/json/expectation.h"

#include "core/io/json/json_reader.h"
#include "core/io/json/json_writer.h"

#include <fmt/format.h>

namespace hitscope {
namespace {

bool sameScalar(const rapidjson::Value& expected, const rapidjson::Value& actual, double tolerance) {
    if (expected.IsString() && actual.IsString()) {
        return equalIgnoringCase(expected.GetString(), actual.GetString());
    }
    if (expected.IsNumber() && actual.IsNumber()) {
        return std::abs(expected.GetDouble() - actual.GetDouble()) <= tolerance;
    }
    return expected == actual;
}

void compare(const JsonNode& expected, const JsonNode& actual, const std::string& path, double tolerance,
             std::vector<std::string>& unmet) {
    const rapidjson::Value& wanted = expected.raw();
    const rapidjson::Value& found = actual.raw();
    if (wanted.IsObject() && found.IsObject()) {
        for (const auto& member : wanted.GetObject()) {
            const std::string key = member.name.GetString();
            const std::string inner = path.empty() ? key : fmt::format("{}.{}", path, key);
            if (const auto value = actual.find(key)) {
                compare({member.value, member.value}, *value, inner, tolerance, unmet);
            } else if (!member.value.IsNull() && !equalIgnoringCase(inner, "tolerance")) {
                unmet.push_back(
                    fmt::format("{}: expected {}, but the result has no such value", inner, compactJson(member.value)));
            }
        }
    } else if (wanted.IsArray() && found.IsArray() && wanted.Size() == found.Size()) {
        for (std::size_t i = 0; i < wanted.Size(); ++i) {
            compare(expected.at(i), actual.at(i), fmt::format("{}[{}]", path, i), tolerance, unmet);
        }
    } else if (wanted.IsNumber() && found.IsArray()) {
        if (wanted.GetDouble() != found.Size()) {
            unmet.push_back(fmt::format("{}: expected {} of them, got {}", path, compactJson(wanted), found.Size()));
        }
    } else if (!sameScalar(wanted, found, tolerance)) {
        unmet.push_back(fmt::format("{}: expected {}, got {}", path, compactJson(wanted), compactJson(found)));
    }
}

} // namespace

bool expectsEvents(std::string_view expect) {
    JsonDocument document;
    const JsonNode expected = document.parse(expect);
    return std::ranges::any_of(std::array{"simulated", "compared"}, [&](const char* key) {
        const auto run = expected.find(key);
        return run && run->raw().IsObject() && run->find("events");
    });
}

std::vector<std::string> unmetExpectations(std::string_view expect, std::string_view result) {
    JsonDocument expectDocument;
    JsonDocument resultDocument;
    const JsonNode expected = expectDocument.parse(expect);
    double tolerance = 1e-6;
    atPlace("expect", [&] { expected.read("tolerance", tolerance, &JsonNode::numberIn, 0, 0.5); });
    std::vector<std::string> unmet;
    compare(expected, resultDocument.parse(result), "", tolerance, unmet);
    return unmet;
}

} // namespace hitscope
