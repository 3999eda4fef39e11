#pragma once

#include "core/geometry/vector.h"

#include <fmt/format.h>
#include <rapidjson/fwd.h>

#include <string>
#include <string_view>

namespace hitscope {

// Builds compact JSON. Numbers round-trip exactly; those that JSON lacks become "nan", "inf" and "-inf".
class JsonWriter {
public:
    // It lasts until the next write.
    [[nodiscard]] std::string_view text() const { return {out_.data(), out_.size()}; }
    void endLine() {
        out_.push_back('\n');
        needsComma_ = false;
    }

    // `name` must need no escaping.
    [[gnu::always_inline]] JsonWriter& key(std::string_view name) {
        open('"');
        append(name);
        append("\":");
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
    // Text that needs no escaping.
    void word(std::string_view text) {
        open('"');
        append(text);
        close('"');
    }
    void raw(std::string_view json) {
        separate();
        append(json);
        needsComma_ = true;
    }

    template <class Value>
    [[gnu::always_inline]] void field(std::string_view name, const Value& content) {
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
    // Inlined, so that a key of known length is one or two stores.
    [[gnu::always_inline]] void append(std::string_view text) {
        const std::size_t end = out_.size();
        out_.resize(end + text.size());
        std::ranges::copy(text, out_.data() + end);
    }
    [[gnu::always_inline]] void separate() {
        if (needsComma_) {
            out_.push_back(',');
        }
    }
    [[gnu::always_inline]] void open(char bracket) {
        separate();
        out_.push_back(bracket);
        needsComma_ = false;
    }
    void close(char bracket) {
        out_.push_back(bracket);
        needsComma_ = true;
    }
    // `write` gets room for any number, and returns where it stopped.
    template <class Write>
    void digits(const Write& write);

    fmt::memory_buffer out_;
    bool needsComma_ = false;
};

std::string compactJson(const rapidjson::Value& value);
// The same JSON laid out for people: what fits on a line stays on it.
std::string prettyJson(std::string_view json);

} // namespace hitscope
