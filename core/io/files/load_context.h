#pragma once

#include "core/base/input_error.h"

#include <filesystem>
#include <functional>
#include <map>

namespace hitscope {

struct LoadContext {
    std::stop_token stop = {};
    std::function<void(double fraction)> progress = {};                    // May be called on the loading thread.
    std::map<std::filesystem::path, std::filesystem::path> relocated = {}; // Where missing files were found instead.
    std::function<void(const std::filesystem::path&)> beforeReading = {};  // Hears of every file, so as to follow it.

    void report(double fraction) const {
        if (progress) {
            progress(fraction);
        }
    }
    void noteFile(const std::filesystem::path& path) const {
        if (beforeReading) {
            beforeReading(path);
        }
    }
};

// A scene names a mesh or a WAD that is not there.
class MissingFile : public InputError {
public:
    MissingFile(const std::string& message, std::filesystem::path missing)
        : InputError(message), file(std::move(missing)) {}

    std::filesystem::path file;
};

} // namespace hitscope
