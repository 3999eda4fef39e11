#include "core/io/meshes/mesh_screening.h"

#include "core/base/ascii.h"
#include "core/base/input_error.h"
#include "core/io/files/files.h"
#include "core/io/maps/binary_map.h"
#include "core/scene/limits.h"

#include <fmt/format.h>

#include <sstream>

namespace hitscope {
namespace {

// Assimp takes a text STL that stops early for a whole one.
void screenStl(const std::filesystem::path& path, std::size_t fileSize) {
    constexpr std::size_t headerSize = 84;
    constexpr std::size_t facetSize = 50;
    constexpr std::size_t sample = 4096;
    const std::string head = readPart(path, 0, sample);
    const std::size_t facets = head.size() >= headerSize ? littleEndian<std::uint32_t>(head, headerSize - 4) : 0;
    if (fileSize == headerSize + facets * facetSize) {
        return;
    }
    if (head.find('\0') != std::string::npos) {
        throw InputError(
            fmt::format("its header promises {} triangles, which need {} bytes, but it has {}; is it cut off?", facets,
                        headerSize + facets * facetSize, fileSize));
    }
    const bool text = upperCase(head).find("SOLID") != std::string::npos;
    if (text && upperCase(readPart(path, fileSize - std::min(fileSize, sample), sample)).find("ENDSOLID") ==
                    std::string::npos) {
        throw InputError("it does not end with endsolid; is it cut off?");
    }
}

void screenPly(const std::filesystem::path& path, std::size_t fileSize) {
    constexpr std::size_t longestHeader = 65'536;
    const std::string head = upperCase(readPart(path, 0, longestHeader));
    const std::size_t end = head.find("END_HEADER");
    if (end == std::string::npos) {
        throw InputError("its PLY header has no end_header line");
    }
    double promised = 0;
    std::istringstream lines(head.substr(0, end));
    for (std::string line; std::getline(lines, line);) {
        std::string keyword;
        std::string name;
        double count = 0;
        // Each element takes at least a byte.
        if (std::istringstream(line) >> keyword >> name >> count && equalIgnoringCase(keyword, "element") &&
            (count < 0 || count > static_cast<double>(fileSize))) {
            throw InputError(fmt::format("its header promises {:.0f} of {:.40}, but the file has only {} bytes", count,
                                         name, fileSize));
        }
        promised += keyword == "ELEMENT" ? count : 0;
    }
    // In text, each element is a line. Assimp repeats the last one for those that are missing.
    if (head.find("FORMAT ASCII") > end) {
        return;
    }
    std::ifstream body = openFile(path);
    body.seekg(static_cast<std::streamoff>(end));
    double found = -1;
    for (std::string line; found < promised && std::getline(body >> std::ws, line);) {
        ++found;
    }
    if (found < promised) {
        throw InputError(
            fmt::format("its header promises {:.0f} lines, but it has {:.0f}; is it cut off?", promised, found));
    }
}

} // namespace

void screenMeshFile(const std::filesystem::path& path) {
    const std::size_t size = checkedFileSize(path, limits::meshBytes);
    if (size == 0) {
        throw InputError("the file is empty");
    }
    if (hasExtension(path, {".ply"})) {
        screenPly(path, size);
    }
    if (hasExtension(path, {".stl"})) {
        screenStl(path, size);
    }
}

} // namespace hitscope
