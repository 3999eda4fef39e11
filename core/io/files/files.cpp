#include "core/io/files/files.h"

#include "core/base/ascii.h"
#include "core/base/input_error.h"
#include "core/scene/limits.h"

#include <fmt/format.h>

#include <cerrno>

namespace hitscope {

std::ifstream openFile(const std::filesystem::path& path) {
    if (std::error_code ignored; std::filesystem::is_directory(path, ignored)) {
        throw InputError("this is a folder, not a file");
    }
    std::ifstream stream(path, std::ios::binary);
    if (!stream) {
        throw InputError("cannot open: " + std::generic_category().message(errno));
    }
    return stream;
}

std::size_t checkedFileSize(const std::filesystem::path& path, std::size_t maxBytes) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (error) {
        throw InputError("cannot open: " + error.message());
    }
    if (size > maxBytes) {
        throw InputError(fmt::format("the file is larger than the limit of {} MiB", maxBytes / limits::mebibyte));
    }
    return size;
}

std::string readFile(const std::filesystem::path& path, std::size_t maxBytes) {
    std::string bytes(checkedFileSize(path, maxBytes), '\0');
    if (!openFile(path).read(bytes.data(), std::ssize(bytes))) {
        throw InputError("the file changed while it was being read");
    }
    return bytes;
}

std::string readPart(const std::filesystem::path& path, std::uint64_t offset, std::size_t most) {
    std::string bytes(most, '\0');
    bytes.resize(
        openFile(path).seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), std::ssize(bytes)).gcount());
    return bytes;
}

std::filesystem::path fullPath(const std::filesystem::path& path) {
    const std::filesystem::path absolute = std::filesystem::absolute(path);
    std::error_code error;
    const std::filesystem::path folder = std::filesystem::weakly_canonical(absolute.parent_path(), error);
    return error ? absolute : folder / absolute.filename();
}

std::filesystem::path realFolderOf(const std::filesystem::path& file) {
    std::error_code error;
    const std::filesystem::path real = std::filesystem::weakly_canonical(std::filesystem::absolute(file), error);
    return (error ? fullPath(file) : real).parent_path();
}

bool hasExtension(const std::filesystem::path& path, std::initializer_list<std::string_view> extensions) {
    return std::ranges::any_of(extensions, [&](std::string_view extension) {
        return equalIgnoringCase(path.extension().string(), extension);
    });
}

} // namespace hitscope
