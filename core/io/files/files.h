#pragma once

#include <filesystem>
#include <fstream>
#include <string>

namespace hitscope {

// These throw an InputError that gives the cause but not the file; callers add that with atPlace.
std::ifstream openFile(const std::filesystem::path& path);
std::size_t checkedFileSize(const std::filesystem::path& path, std::size_t maxBytes);
std::string readFile(const std::filesystem::path& path, std::size_t maxBytes);

// Less than `most` bytes if the file ends first.
std::string readPart(const std::filesystem::path& path, std::uint64_t offset, std::size_t most);

// Absolute, and with no link among its folders, so that ".." means the same to us as to the system.
std::filesystem::path fullPath(const std::filesystem::path& path);
// The folder that holds the file, or the file that it is a link to.
std::filesystem::path realFolderOf(const std::filesystem::path& file);

bool hasExtension(const std::filesystem::path& path, std::initializer_list<std::string_view> extensions);

} // namespace hitscope
