#pragma once

#include "core/base/input_error.h"

#include <filesystem>
#include <functional>
#include <map>
#include <stop_token>

namespace hitscope {

struct LoadContext {
    std::stop_token stop = {};
    std::function<void(double fraction)> progress = {};                    // May be called on the loading thread.
    std::map<std::filesystem::path, std::filesystem::path> relocated = {}; // Where missing files were found instead.
};

// A scene names a mesh or a WAD that is not there.
class MissingFile : public InputError {
public:
    MissingFile(const std::string& message, std::filesystem::path missing)
        : InputError(message), file(std::move(missing)) {}

    std::filesystem::path file;
};

} // namespace hitscope
