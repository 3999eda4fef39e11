#pragma once

#include "core/geometry/vector.h"

#include <rapidjson/fwd.h>

#include <string>
#include <string_view>

namespace hitscope {

// Appends compact JSON to a string. Numbers round-trip exactly; those that JSON lacks become "nan", "inf" and "-inf".
class JsonWriter {
public:
    explicit JsonWriter(std::string& out) : out_(out) {}

    // `name` must need no escaping.
    [[gnu::always_inline]] JsonWriter& key(std::string_view name) {
        open('"');
        out_ += name;
        out_ += "\":";
        return *this;
    }
    void value(double number);
    void value(bool flag);
    void value(std::string_view text);
    void value(const char* text) { value(std::string_view(text)); }
    void value(const Vec3& vector) { list(vector); }
    void value(const rapidjson::Value& json);
    template <std::integral Integer>
    void value(Integer number) {
        integer(static_cast<std::int64_t>(number));
    }
    void raw(std::string_view json) {
        separate();
        out_ += json;
        needsComma_ = true;
    }

    template <class Value>
    void field(std::string_view name, const Value& content) {
        key(name).value(content);
    }

    template <class Fields>
    void object(const Fields& writeFields) {
        open('{');
        writeFields();
        close('}');
    }

    template <class Range, class Write>
    void list(const Range& range, const Write& write) {
        open('[');
        for (const auto& element : range) {
            write(element);
        }
        close(']');
    }
    template <class Range>
    void list(const Range& range) {
        list(range, [this](const auto& element) { this->value(element); });
    }
    // A list with one object an element.
    template <class Range, class Fields>
    void objects(const Range& range, const Fields& writeFields) {
        list(range, [&](const auto& element) { object([&] { writeFields(element); }); });
    }

private:
    void integer(std::int64_t number);
    void separate() {
        if (needsComma_) {
            out_ += ',';
        }
    }
    void open(char bracket) {
        separate();
        out_ += bracket;
        needsComma_ = false;
    }
    void close(char bracket) {
        out_ += bracket;
        needsComma_ = true;
    }

    std::string& out_;
    bool needsComma_ = false;
};

std::string compactJson(const rapidjson::Value& value);
// The same JSON laid out for people: what fits on a line stays on it.
std::string prettyJson(std::string_view json);

} // namespace hitscope
