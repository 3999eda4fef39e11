#include "app/json_lines.h"

#include "core/io/line_reader.h"

#include <fmt/format.h>
#include <unistd.h>

namespace hitscope {

Exit answerLines(const std::string& input, const std::function<void(const JsonNode&, JsonWriter&)>& answer) {
    constexpr std::size_t flushBytes = 65'536;
    constexpr std::size_t mostReported = 20;
    const bool named = !input.empty() && input != "-";
    const std::string name = named ? input : "standard input";
    const auto failure = [&](std::string_view verb) {
        return InputError(fmt::format("{}: cannot {}: {}", name, verb, std::generic_category().message(errno)));
    };
    if (named && std::freopen(input.c_str(), "rb", stdin) == nullptr) {
        throw failure("open");
    }

    std::string output;
    const auto flush = [&] {
        fmt::print("{}", output);
        std::fflush(stdout);
        output.clear();
    };
    // What is answered goes out before waiting for more, so that a program can talk to this one line by line.
    LineReader lines([&](std::span<char> buffer) {
        flush();
        const ssize_t count = ::read(fileno(stdin), buffer.data(), buffer.size());
        if (count < 0) {
            throw failure("read");
        }
        return static_cast<std::size_t>(count);
    });
    JsonDocument document;
    std::size_t badLines = 0;
    while (const auto line = lines.next()) {
        JsonWriter out(output);
        out.object([&] {
            try {
                if (line->tooLong) {
                    throw InputError(lineTooLong());
                }
                answer(document.parse(line->text), out);
            } catch (const InputError& error) {
                out.field("line", line->number);
                const bool cutOff = !line->ended && line->text.find('\0') == std::string_view::npos &&
                                    std::string_view(error.what()).find("invalid JSON") != std::string_view::npos;
                const std::string message =
                    fmt::format("{}{}", error.what(), cutOff ? " This last line may be cut off." : "");
                out.field("error", message);
                if (++badLines <= mostReported) {
                    fmt::print(stderr, "hitscope: {}: line {}: {}\n", name, line->number, message);
                }
            }
        });
        output += '\n';
        if (output.size() >= flushBytes) {
            flush();
        }
    }
    flush();
    if (badLines > mostReported) {
        fmt::print(stderr, "hitscope: {}: {} more bad lines\n", name, badLines - mostReported);
    }
    return badLines > 0 ? Exit::BadInput : Exit::Done;
}

} // namespace hitscope
