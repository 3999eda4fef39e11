#pragma once

#include "core/io/files/load_context.h"

#include <istream>

namespace hitscope {

// Passes each line through `tidy`, which may change or empty it. A line comes in lower case, with plain spaces,
// trimmed, and with no byte order mark. Every line keeps its number, and an InputError from `tidy` gains it.
std::string tidyLines(std::string_view text, const std::function<void(std::string& line)>& tidy);

// A stream for another library's reader. It reports progress, and ends early when the load is canceled.
class MeshStream final : private std::streambuf, public std::istream {
public:
    MeshStream(std::string bytes, const LoadContext& context);

    // Throws an InputError that names the line at which the reader stopped.
    [[noreturn]] void failHere(std::string_view cause) const;
    [[nodiscard]] std::size_t size() const { return bytes_.size(); }

private:
    std::streambuf::int_type underflow() override;

    std::string bytes_;
    const LoadContext& context_;
};

} // namespace hitscope
