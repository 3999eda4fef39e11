#include "core/io/meshes/mesh_text.h"

#include "core/base/ascii.h"
#include "core/io/files/files.h"

#include <fmt/format.h>

namespace hitscope {

std::string tidyLines(std::string_view text, const std::function<void(std::string& line)>& tidy) {
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        throw InputError("it is UTF-16 text: save it as UTF-8");
    }
    text = withoutByteOrderMark(text);
    std::string tidied;
    tidied.reserve(text.size() + 1);
    std::string line;
    for (std::size_t number = 1; !text.empty(); ++number) {
        const std::size_t end =
            std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }) - text.begin();
        line = trimmed(text.substr(0, end));
        text.remove_prefix(std::min(end + (text.substr(end).starts_with("\r\n") ? 2 : 1), text.size()));
        for (char& letter : line) {
            letter = letter == '\t' ? ' ' : lowerCase(letter);
        }
        try {
            tidy(line);
        } catch (const InputError& error) {
            throw InputError(fmt::format("line {}: {}", number, error.what()));
        }
        tidied.append(line).push_back('\n');
    }
    return tidied;
}

MeshStream::MeshStream(std::string bytes, const LoadContext& context)
    : std::istream(this), bytes_(std::move(bytes)), context_(context) {
    setg(bytes_.data(), bytes_.data(), bytes_.data());
}

std::streambuf::int_type MeshStream::underflow() {
    constexpr std::size_t helping = 1 << 16;
    const std::size_t done = gptr() - eback();
    if (done == bytes_.size() || context_.stop.stop_requested()) {
        return std::char_traits<char>::eof();
    }
    context_.report(0.8 * static_cast<double>(done) / static_cast<double>(bytes_.size()));
    setg(eback(), gptr(), eback() + std::min(done + helping, bytes_.size()));
    return std::char_traits<char>::to_int_type(*gptr());
}

void MeshStream::failHere(std::string_view cause) const {
    throwIfCanceled(context_.stop);
    std::string_view read(eback(), gptr());
    read = read.substr(0, read.find_last_not_of(" \n") + 1);
    throw InputError(fmt::format("line {}: {}", 1 + std::ranges::count(read, '\n'), cause));
}

} // namespace hitscope
