#include "core/io/maps/map_reader.h"

#include "core/base/ascii.h"
#include "core/base/input_error.h"
#include "core/io/files/files.h"
#include "core/io/maps/wad.h"
#include "core/scene/limits.h"

#include <fmt/format.h>
#include <zip.h>

#include <cstdlib>
#include <map>
#include <sstream>

namespace hitscope {
namespace {

namespace fs = std::filesystem;

using Archive = std::unique_ptr<zip_t, decltype(&zip_discard)>;

Archive openArchive(const fs::path& path) {
    int code = 0;
    Archive archive(zip_open(path.c_str(), ZIP_RDONLY, &code), zip_discard);
    if (!archive) {
        zip_error_t error;
        zip_error_init_with_code(&error, code);
        const std::string cause = zip_error_strerror(&error);
        zip_error_fini(&error);
        throw InputError("the zip is damaged or cut off: " + cause);
    }
    return archive;
}

void checkCompression(const zip_stat_t& member) {
    static const std::map<int, std::string_view> names{{ZIP_CM_SHRINK, "Shrink"},       {ZIP_CM_IMPLODE, "Implode"},
                                                       {ZIP_CM_DEFLATE64, "Deflate64"}, {ZIP_CM_BZIP2, "bzip2"},
                                                       {ZIP_CM_LZMA, "LZMA"},           {ZIP_CM_XZ, "XZ"},
                                                       {ZIP_CM_PPMD, "PPMd"},           {93, "Zstandard"}};
    if (zip_compression_method_supported(member.comp_method, 0) == 0) {
        const auto name = names.find(member.comp_method);
        throw InputError(
            fmt::format("it is packed with {}, which cannot be unpacked here: zip it again with Deflate",
                        name != names.end() ? name->second : fmt::format("method {}", member.comp_method)));
    }
}

std::string unpack(zip_t* archive, const zip_stat_t& member) {
    checkCompression(member);
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(archive, member.index, 0),
                                                                  zip_fclose);
    if (!file) {
        throw InputError(fmt::format("cannot unpack: {}", zip_strerror(archive)));
    }
    std::string bytes(member.size, '\0');
    char extra = 0; // Reading on to the end makes libzip check the CRC.
    if (zip_fread(file.get(), bytes.data(), bytes.size()) != std::ssize(bytes) ||
        zip_fread(file.get(), &extra, 1) != 0) {
        throw InputError("cannot unpack: the packed data is damaged");
    }
    return bytes;
}

// In upper case, and with the slashes that some Windows programs get wrong.
std::string memberPath(std::string_view name) {
    std::string path = upperCase(name);
    std::ranges::replace(path, '\\', '/');
    return path;
}

std::vector<zip_stat_t> wadsIn(zip_t* archive) {
    std::vector<zip_stat_t> members;
    std::size_t unpacked = 0;
    for (zip_int64_t index = 0; index < zip_get_num_entries(archive, 0); ++index) {
        zip_stat_t member;
        if (zip_stat_index(archive, index, 0, &member) != 0) {
            continue;
        }
        // macOS packs a "._" file of attributes beside each real one.
        if (const fs::path name = member.name;
            !hasExtension(name, {".wad"}) || name.filename().string().starts_with("._")) {
            continue;
        }
        unpacked += std::min<std::size_t>(member.size, limits::wadBytes + 1);
        if (unpacked > limits::wadBytes) {
            throw InputError(
                fmt::format("its WADs unpack to more than the limit of {} MiB", limits::wadBytes / limits::mebibyte));
        }
        members.push_back(member);
    }
    return members;
}

void rename(MapFile::Entry& entry, const std::string& name) {
    entry.name = name;
    if (entry.map && entry.map->name != name) {
        Map renamed = *entry.map;
        renamed.name = name;
        entry.map = std::make_shared<const Map>(std::move(renamed));
    }
}

// Of several maps with one name the game plays the last, so that keeps it. The others become MAP01#1 and so on.
void nameTwinsApart(std::vector<MapFile::Entry>& entries) {
    std::map<std::string, int> total;
    std::map<std::string, int> seen;
    for (const MapFile::Entry& entry : entries) {
        ++total[entry.name];
    }
    for (MapFile::Entry& entry : entries) {
        if (const int number = ++seen[entry.name]; number < total[entry.name]) {
            rename(entry, fmt::format("{}#{}", entry.name, number));
        }
    }
}

// The folder that holds everything, as when a mod's folder was zipped and not its contents. Empty if there is none.
std::string topFolderOf(zip_t* archive) {
    std::optional<std::string> top;
    for (zip_int64_t index = 0; index < zip_get_num_entries(archive, 0); ++index) {
        const char* name = zip_get_name(archive, index, 0);
        const std::string path = memberPath(name != nullptr ? name : "");
        if (const std::string folder = path.substr(0, path.find('/') + 1); folder != "__MACOSX/") {
            top = top.value_or(folder) == folder ? folder : "";
        }
    }
    return top == "MAPS/" ? "" : top.value_or("");
}

// In the order in which a game loads them, so that the last of a name wins. It never loads a stray one.
enum class WadPlace : std::uint8_t { Stray, Top, MapsFolder };

std::vector<MapFile::Entry> readZipMaps(const fs::path& path) {
    const Archive archive = openArchive(path);
    const std::string top = topFolderOf(archive.get());
    const auto placeOf = [&](const zip_stat_t& member) {
        const std::string name = memberPath(member.name);
        const std::string folder = name.substr(0, name.rfind('/') + 1);
        if (folder == top + "MAPS/") {
            return WadPlace::MapsFolder;
        }
        return folder == top ? WadPlace::Top : WadPlace::Stray;
    };
    std::vector<zip_stat_t> members = wadsIn(archive.get());
    std::ranges::stable_sort(members, {}, placeOf);
    std::vector<MapFile::Entry> entries;
    std::size_t strays = 0;
    for (const zip_stat_t& member : members) {
        const fs::path name = memberPath(member.name);
        const std::string stem = name.stem().string();
        std::vector<MapFile::Entry> found;
        try {
            found = readWadMaps(unpack(archive.get(), member));
        } catch (const InputError& error) {
            found = {{stem, stem, nullptr, error.what()}};
        }
        for (MapFile::Entry& entry : found) {
            if (!entry.map) {
                entry.error = fmt::format("{}: {}", member.name, entry.error);
            } else if (found.size() == 1 && placeOf(member) == WadPlace::MapsFolder) {
                rename(entry, stem);
            }
            entries.push_back(entry);
        }
        strays = placeOf(member) == WadPlace::Stray ? entries.size() : strays;
    }
    nameTwinsApart(entries);
    // The first is the one that opens by default.
    std::rotate(entries.begin(), entries.begin() + static_cast<std::ptrdiff_t>(strays), entries.end());
    return entries;
}

std::vector<MapFile::Entry> readLoneWad(const fs::path& path) {
    std::vector<MapFile::Entry> entries = readWadMaps(readFile(path, limits::wadBytes));
    nameTwinsApart(entries);
    return entries;
}

std::vector<fs::path> wadFolders() {
    std::vector<fs::path> folders;
    const auto setting = [](const char* name, const std::string& fallback = {}) {
        const char* value = std::getenv(name);
        return value != nullptr && *value != '\0' ? std::string(value) : fallback;
    };
    const auto add = [&](const std::string& list, const char* below) {
        std::istringstream stream(list);
        for (std::string folder; std::getline(stream, folder, ':');) {
            if (!folder.empty()) {
                folders.push_back(fs::path(folder) / below);
            }
        }
    };
    add(setting("DOOMWADDIR"), "");
    add(setting("DOOMWADPATH"), "");
    for (const char* below : {"games/doom", "doom"}) {
        add(setting("XDG_DATA_HOME", setting("HOME") + "/.local/share"), below);
        add(setting("XDG_DATA_DIRS") + ":/usr/local/share:/usr/share", below);
    }
    return folders;
}

} // namespace

std::shared_ptr<const MapFile> readMapFile(const fs::path& path) {
    return atPlace(path.string(), [&] {
        const bool zip = readPart(path, 0, 2) == "PK";
        MapFile file{path.string(), zip ? readZipMaps(path) : readLoneWad(path)};
        if (file.entries.empty()) {
            throw InputError("there is no map in this file");
        }
        return std::make_shared<const MapFile>(std::move(file));
    });
}

fs::path locateMapFile(const fs::path& name, const fs::path& folder) {
    std::error_code ignored;
    if (name.has_parent_path() || fs::exists(folder / name, ignored)) {
        return folder / name;
    }
    std::vector<fs::path> folders = wadFolders();
    folders.insert(folders.begin(), folder / ".");
    for (const fs::path& candidate : folders) {
        for (const fs::directory_entry& entry : fs::directory_iterator(candidate, ignored)) {
            if (equalIgnoringCase(entry.path().filename().string(), name.string())) {
                return entry.path().lexically_normal();
            }
        }
    }
    return folder / name;
}

} // namespace hitscope
