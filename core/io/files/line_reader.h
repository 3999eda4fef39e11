#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

namespace hitscope {

struct TextLine {
    std::string_view text; // Without its line ending; empty if it is too long.
    std::uint64_t number;  // From 1, blank lines included.
    std::uint64_t offset;
    std::uint64_t end; // The offset of its line ending.
    bool tooLong;
    bool ended; // False for a last line with no line ending, which may still be being written.
};

// The message for a line that is too long.
std::string lineTooLong();

// Splits a stream into the lines that are not blank or a comment, in constant memory.
class LineReader {
public:
    // Fills some of the buffer and says how much; 0 at the end.
    using Source = std::function<std::size_t(std::span<char>)>;

    explicit LineReader(Source source, std::uint64_t linesBefore = 0, std::uint64_t offset = 0);

    // The text lasts until the next call.
    std::optional<TextLine> next();

private:
    bool refill();

    Source source_;
    std::string buffer_;
    std::size_t start_ = 0;
    std::size_t end_ = 0;
    std::uint64_t number_;
    std::uint64_t offset_; // Of buffer_[start_].
};

} // namespace hitscope
