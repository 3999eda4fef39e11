#include "core/io/files/line_reader.h"

#include "core/base/ascii.h"
#include "core/scene/limits.h"

#include <algorithm>

namespace hitscope {

std::string lineTooLong() {
    return "the line is longer than the limit of " + std::to_string(limits::jsonLineBytes) + " bytes";
}

LineReader::LineReader(Source source, std::uint64_t linesBefore, std::uint64_t offset)
    : source_(std::move(source)), buffer_(limits::jsonLineBytes + 1, '\0'), number_(linesBefore), offset_(offset) {}

bool LineReader::refill() {
    std::copy(buffer_.data() + start_, buffer_.data() + end_, buffer_.data());
    end_ -= start_;
    start_ = 0;
    const std::size_t count = source_(std::span(buffer_).subspan(end_));
    end_ += count;
    return count > 0;
}

std::optional<TextLine> LineReader::next() {
    TextLine line{{}, 0, offset_, 0, false, true};
    while (true) {
        std::string_view rest(buffer_.data() + start_, end_ - start_);
        const std::size_t newline = rest.find('\n');
        if (newline == std::string_view::npos) {
            if (rest.size() == buffer_.size()) {
                line.tooLong = true;
                offset_ += rest.size();
                start_ = end_;
            }
            if (refill()) {
                continue;
            }
            rest = {buffer_.data(), end_};
            line.ended = false;
        }
        const std::size_t taken = line.ended ? newline + 1 : rest.size();
        start_ += taken;
        offset_ += taken;
        line.number = ++number_;
        line.end = offset_ - (line.ended ? 1 : 0);
        line.text = line.tooLong ? std::string_view() : rest.substr(0, newline);
        if (line.tooLong || (!trimmed(withoutByteOrderMark(line.text)).empty() && !line.text.starts_with("//"))) {
            return line;
        }
        if (!line.ended) {
            return std::nullopt;
        }
        line.offset = offset_;
    }
}

} // namespace hitscope
