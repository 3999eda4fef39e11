#pragma once

#include "core/base/ascii.h"
#include "core/base/input_error.h"
#include "core/scene/ids.h"
#include "core/scene/limits.h"

#include <rapidjson/document.h>

namespace hitscope {

enum class Numbers : std::uint8_t {
    Finite,         // Within the coordinate limit.
    AllowNotFinite, // The same, or NaN or infinite.
    Unchecked,
};

// A value in a document. Each accessor throws an InputError that gives the path to the value, such as boxes[0].size[1].
// Keys and words are matched in any letter case.
class JsonNode {
public:
    JsonNode(const rapidjson::Value& value, const rapidjson::Value& root) : value_(&value), root_(&root) {}

    [[noreturn]] void fail(const std::string& cause) const;
    [[nodiscard]] const rapidjson::Value& raw() const { return *value_; }

    // A null counts as absent.
    [[nodiscard]] std::optional<JsonNode> find(std::string_view key) const;
    [[nodiscard]] JsonNode operator[](std::string_view key) const;
    // Refuses any other key, so that a misspelling never becomes a silent default.
    void allowKeys(std::initializer_list<std::string_view> keys) const;

    [[nodiscard]] std::size_t size(std::size_t most) const;
    [[nodiscard]] JsonNode at(std::size_t index) const {
        return {(*value_)[static_cast<rapidjson::SizeType>(index)], *root_};
    }
    void expectList(std::size_t size, std::string_view of) const;

    [[nodiscard]] bool flag() const;
    [[nodiscard]] std::string text() const;
    [[nodiscard]] double number(Numbers numbers = Numbers::Finite) const;
    [[nodiscard]] double numberIn(double least, double most) const;
    [[nodiscard]] std::uint32_t index(std::size_t most = std::numeric_limits<std::int32_t>::max(),
                                      std::size_t least = 0) const;
    [[nodiscard]] Vec3 vector(Numbers numbers = Numbers::Finite) const;

    template <class Enum>
    [[nodiscard]] Enum choice() const {
        return static_cast<Enum>(position(idsOf<Enum>));
    }

    // Calls read(element) for each element of the list at `key`, if there is one.
    template <class Read>
    void forEach(std::string_view key, std::size_t most, const Read& read) const {
        if (const auto list = find(key)) {
            for (std::size_t i = 0; i < list->size(most); ++i) {
                read(list->at(i));
            }
        }
    }

    // Sets `target` from `key`, if it is there.
    template <class Target, class Read, class... Arguments>
    void read(std::string_view key, Target& target, Read read, const Arguments&... arguments) const {
        if (const auto node = find(key)) {
            target = static_cast<Target>(std::invoke(read, *node, arguments...));
        }
    }

private:
    [[nodiscard]] std::size_t position(std::span<const std::string_view> words) const;

    const rapidjson::Value* value_;
    const rapidjson::Value* root_;
};

// Takes comments, trailing commas, a byte order mark, NaN and Infinity. Numbers are read exactly.
class JsonDocument {
public:
    JsonDocument();

    // The result lasts until the next call. Throws an InputError with the line and the column.
    JsonNode parse(std::string_view text);

private:
    std::vector<char> arena_;
    rapidjson::MemoryPoolAllocator<> allocator_;
    rapidjson::Document document_;
    rapidjson::Reader reader_;
};

} // namespace hitscope
