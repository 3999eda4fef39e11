#include "core/io/mesh_screening.h"

#include "core/base/ascii.h"
#include "core/base/input_error.h"
#include "core/io/files.h"
#include "core/scene/limits.h"

#include <fmt/format.h>

#include <sstream>

namespace hitscope {
namespace {

void screenPlyHeader(const std::filesystem::path& path, std::size_t fileSize) {
    constexpr std::size_t longestHeader = 65'536;
    std::string head(std::min(fileSize, longestHeader), '\0');
    openFile(path).read(head.data(), std::ssize(head));
    const std::size_t end = upperCase(head).find("END_HEADER");
    if (end == std::string::npos) {
        throw InputError("its PLY header has no end_header line");
    }
    std::istringstream lines(head.substr(0, end));
    for (std::string line; std::getline(lines, line);) {
        std::string keyword;
        std::string name;
        double count = 0;
        // Each element takes at least a byte.
        if (std::istringstream(line) >> keyword >> name >> count && equalIgnoringCase(keyword, "element") &&
            !(count >= 0 && count <= static_cast<double>(fileSize))) {
            throw InputError(fmt::format("its header promises {:.0f} of {:.40}, but the file has only {} bytes", count,
                                         name, fileSize));
        }
    }
}

} // namespace

void screenMeshFile(const std::filesystem::path& path) {
    const std::size_t size = checkedFileSize(path, limits::meshBytes);
    if (size == 0) {
        throw InputError("the file is empty");
    }
    if (hasExtension(path, {".ply"})) {
        screenPlyHeader(path, size);
    }
}

} // namespace hitscope
