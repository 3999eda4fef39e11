#include "core/io/maps/udmf.h"

#include "core/base/ascii.h"
#include "core/base/input_error.h"
#include "core/scene/limits.h"

#include <fmt/format.h>

#include <charconv>

namespace hitscope {
namespace {

// Every token is a view into the text, so its address gives its line.
class UdmfScanner {
public:
    explicit UdmfScanner(std::string_view text) : text_(text), rest_(withoutByteOrderMark(text)) {}

    [[noreturn]] void fail(std::string_view token, std::string_view cause) const {
        throw InputError(fmt::format("TEXTMAP line {}: {}", 1 + std::count(text_.data(), token.data(), '\n'), cause));
    }

    // Empty at the end of the text.
    std::string_view next() {
        skipBlanks();
        std::size_t size = std::min<std::size_t>(1, rest_.size());
        if (rest_.starts_with('"')) {
            while (size < rest_.size() && rest_[size] != '"') {
                size += rest_[size] == '\\' ? 2 : 1;
            }
            if (++size > rest_.size()) {
                fail(rest_, "this string is never closed");
            }
        } else if (!rest_.empty() && !endsWord(rest_[0])) {
            while (size < rest_.size() && !endsWord(rest_[size])) {
                ++size;
            }
        }
        const std::string_view token = rest_.substr(0, size);
        rest_.remove_prefix(size);
        return token;
    }

    // What follows "key =", up to its semicolon.
    std::string_view value(std::string_view key) {
        const std::string_view token = next();
        if (token.empty() || (token.size() == 1 && endsWord(token[0]))) {
            fail(key, fmt::format("{:.40} has no value", key));
        }
        if (next() != ";") {
            fail(token, fmt::format("expected ';' after the value of {:.40}", key));
        }
        return token;
    }

private:
    static bool isBlank(char letter) { return static_cast<unsigned char>(letter) <= ' '; }
    static bool endsWord(char letter) {
        return isBlank(letter) || letter == '=' || letter == ';' || letter == '{' || letter == '}' || letter == '"' ||
               letter == '/';
    }

    void skipBlanks() {
        while (!rest_.empty()) {
            if (isBlank(rest_[0])) {
                rest_.remove_prefix(1);
            } else if (rest_.starts_with("//")) {
                rest_.remove_prefix(std::min(rest_.find_first_of("\r\n"), rest_.size()));
            } else if (rest_.starts_with("/*")) {
                const std::size_t end = rest_.find("*/", 2);
                if (end == std::string_view::npos) {
                    fail(rest_, "this comment is never closed");
                }
                rest_.remove_prefix(end + 2);
            } else {
                break;
            }
        }
    }

    std::string_view text_;
    std::string_view rest_;
};

class UdmfBlock {
public:
    explicit UdmfBlock(UdmfScanner& scanner) : scanner_(scanner) {}

    void read(std::string_view kind) {
        kind_ = kind;
        fields_.clear();
        for (std::string_view key = scanner_.next(); key != "}"; key = scanner_.next()) {
            if (key.empty()) {
                scanner_.fail(kind, fmt::format("this {:.40} block is never closed", kind));
            }
            if (scanner_.next() != "=") {
                scanner_.fail(key, fmt::format("expected '=' after {:.40}", key));
            }
            fields_.emplace_back(key, scanner_.value(key));
        }
    }

    [[nodiscard]] bool is(std::string_view kind) const { return equalIgnoringCase(kind_, kind); }
    [[nodiscard]] bool has(std::string_view key) const { return !find(key).empty(); }

    [[nodiscard]] bool flag(std::string_view key) const {
        const std::string_view text = find(key);
        if (equalIgnoringCase(text, "true") || text == "1") {
            return true;
        }
        if (!text.empty() && !equalIgnoringCase(text, "false") && text != "0") {
            scanner_.fail(text, fmt::format("{} must be true or false, not {:.40}", key, text));
        }
        return false;
    }

    [[nodiscard]] double number(std::string_view key, std::optional<double> fallback = {},
                                double limit = limits::mapCoordinate) const {
        const std::string_view text = find(key);
        if (text.empty() && !fallback) {
            scanner_.fail(kind_, fmt::format("this {} has no {}", kind_, key));
        }
        if (text.empty()) {
            return *fallback;
        }
        std::string_view digits = text.substr(text[0] == '-' || text[0] == '+' ? 1 : 0);
        const bool hex = equalIgnoringCase(digits.substr(0, 2), "0x");
        digits.remove_prefix(hex ? 2 : 0);
        double value = 0;
        const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value,
                                                  hex ? std::chars_format::hex : std::chars_format::general);
        // As in C, a whole number that starts with 0 is octal.
        if (!hex && digits.starts_with('0') && digits.find_first_not_of("0123456789") == std::string_view::npos) {
            std::uint64_t whole = 0;
            if (std::from_chars(digits.begin(), digits.end(), whole, 8).ptr != digits.end()) {
                scanner_.fail(text, fmt::format("{} is {:.40}, which starts with 0 and so must be octal", key, text));
            }
            value = whole > 0 ? static_cast<double>(whole) : value;
        }
        if (error != std::errc() || end != digits.end() || digits.starts_with('-')) {
            scanner_.fail(text, fmt::format("{} must be a number, not {:.40}", key, text));
        }
        if (!(value <= limit)) {
            scanner_.fail(text, fmt::format("{} is beyond the limit of {:.0f}", key, limit));
        }
        return text[0] == '-' ? -value : value;
    }

    [[nodiscard]] std::int64_t integer(std::string_view key, double fallback) const {
        const double value = number(key, fallback, std::numeric_limits<std::uint32_t>::max());
        if (value != std::floor(value)) {
            scanner_.fail(find(key), fmt::format("{} must be a whole number", key));
        }
        return static_cast<std::int64_t>(value);
    }

private:
    [[nodiscard]] std::string_view find(std::string_view key) const {
        const auto field = std::find_if(fields_.rbegin(), fields_.rend(),
                                        [&](const auto& entry) { return equalIgnoringCase(entry.first, key); });
        return field == fields_.rend() ? std::string_view() : field->second;
    }

    UdmfScanner& scanner_;
    std::string_view kind_;
    std::vector<std::pair<std::string_view, std::string_view>> fields_;
};

std::uint8_t flagBits(const UdmfBlock& block, std::initializer_list<std::string_view> keys) {
    unsigned bits = 0;
    unsigned bit = 0;
    for (const std::string_view key : keys) {
        bits |= static_cast<unsigned>(block.flag(key)) << bit++;
    }
    return static_cast<std::uint8_t>(bits);
}

void addBlock(const UdmfBlock& block, RawMap& raw) {
    if (block.is("vertex")) {
        raw.map.vertices.push_back({block.number("x"), block.number("y")});
        raw.slopedByFields = raw.slopedByFields || block.has("zfloor") || block.has("zceiling");
    } else if (block.is("linedef")) {
        const Blocking blocks{block.flag("blocking") || block.flag("blockeverything"), block.flag("blockmonsters"),
                              block.flag("blocklandmonsters"), block.flag("blockplayers")};
        raw.linedefs.push_back({block.integer("v1", -1), block.integer("v2", -1), block.integer("sidefront", -1),
                                block.integer("sideback", -1), blocks, block.flag("twosided"),
                                block.integer("special", 0)});
    } else if (block.is("sidedef")) {
        raw.sideSectors.push_back(block.integer("sector", -1));
    } else if (block.is("sector")) {
        raw.map.sectors.push_back({block.number("heightfloor", 0), block.number("heightceiling", 0)});
        raw.slopedByFields = raw.slopedByFields || block.has("floorplane_a") || block.has("ceilingplane_a");
    } else if (block.is("thing")) {
        const Appearance appears{flagBits(block, {"skill1", "skill2", "skill3", "skill4", "skill5"}),
                                 flagBits(block, {"single", "coop", "dm"})};
        raw.map.things.push_back(
            {{block.number("x"), block.number("y")}, static_cast<int>(block.integer("type", 0)), appears});
    }
}

void applyNamespace(const std::string& quoted, RawMap& raw) {
    const bool otherGame = quoted == R"("HERETIC")" || quoted == R"("STRIFE")";
    raw.map.doomThings = !otherGame && quoted != R"("HEXEN")";
    raw.hexenSpecials = !otherGame && quoted != R"("DOOM")" && quoted != R"("ZDOOMTRANSLATED")";
}

} // namespace

RawMap readUdmf(std::string_view text) {
    RawMap raw;
    raw.map.format = MapFormat::Udmf;
    UdmfScanner scanner(text);
    UdmfBlock block(scanner);
    for (std::string_view name = scanner.next(); !name.empty(); name = scanner.next()) {
        const std::string_view opener = scanner.next();
        if (opener == "{") {
            block.read(name);
            addBlock(block, raw);
        } else if (opener != "=") {
            scanner.fail(name, fmt::format("expected '=' or '{{' after {:.40}", name));
        } else if (const std::string_view value = scanner.value(name); equalIgnoringCase(name, "namespace")) {
            applyNamespace(upperCase(value), raw);
        }
        if (std::max({raw.map.vertices.size(), raw.linedefs.size(), raw.sideSectors.size(), raw.map.sectors.size(),
                      raw.map.things.size()}) > limits::mapRecords) {
            scanner.fail(name, fmt::format("there are more than the limit of {} {} blocks", limits::mapRecords, name));
        }
    }
    return raw;
}

} // namespace hitscope
