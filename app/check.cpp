#include "app/commands.h"
#include "core/analysis/checking.h"
#include "core/io/open_file.h"

#include <fmt/format.h>

namespace hitscope {

Exit runCheck(const std::vector<std::string>& scenes) {
    Exit status = Exit::Done;
    for (const std::string& path : scenes) {
        try {
            Study study = Study::of(openFileAsScene(path));
            if (study.scene.expect.empty()) {
                fmt::print("ok    {} (it expects nothing)\n", path);
                continue;
            }
            const std::vector<std::string> unmet = atPlace(path, [&] { return checkExpectations(std::move(study)); });
            fmt::print("{}  {}\n", unmet.empty() ? "ok  " : "FAIL", path);
            for (const std::string& difference : unmet) {
                fmt::print("        {}\n", difference);
            }
            if (!unmet.empty()) {
                status = std::max(status, Exit::CheckFailed);
            }
        } catch (const InputError& error) {
            fmt::print(stderr, "hitscope: {}\n", error.what());
            status = Exit::BadInput;
        }
    }
    return status;
}

} // namespace hitscope
