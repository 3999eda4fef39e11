#include "tests/bench/interfaces/measure.h"
#include "tests/support/window/window_rig.h"

// With no argument it runs every group.
int main(int count, char** arguments) {
    using namespace hitscope::test;
    const std::string_view wanted = count > 1 ? arguments[1] : "";
    return runWithWindowSystem(count, arguments, [&] {
        int status = 2;
        for (const auto& [name, run] : {std::pair("window", &timeWindow),
                                        {"holds", &timeHolds},
                                        {"streams", &timeStreams},
                                        {"files", &timeFiles}}) {
            if (wanted.empty() || wanted == name) {
                run();
                status = 0;
            }
        }
        return status;
    });
}
