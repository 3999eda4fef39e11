#include "core/io/files/files.h"
#include "tests/fuzz/readers.h"

#include <fmt/format.h>

// Each seed must be taken, and each input under findings/, which once broke a reader, must no longer do so.
// Given a folder, it writes the seeds there for libFuzzer.
int main(int count, char** arguments) {
    namespace fs = std::filesystem;
    int passed = 0;
    int failed = 0;
    for (const auto& [name, reader] : hitscope::test::fuzzedReaders()) {
        for (const std::string& seed : reader.seeds) {
            ++(reader.read(seed) ? passed : failed);
            if (count > 1) {
                fs::create_directories(fs::path(arguments[1]) / name);
                std::ofstream(fs::path(arguments[1]) / name / fmt::format("seed-{}", passed), std::ios::binary) << seed;
            }
        }
        std::error_code noFindings;
        for (const fs::directory_entry& finding :
             fs::directory_iterator(fs::path(SOURCE_FOLDER "/tests/fuzz/findings") / name, noFindings)) {
            reader.read(hitscope::readFile(finding.path(), finding.file_size()));
            ++passed;
        }
    }
    fmt::print("{} passed, {} failed\n", passed, failed);
    return failed == 0 ? 0 : 1;
}
