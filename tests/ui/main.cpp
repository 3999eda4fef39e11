#include "tests/support/suite.h"
#include "tests/support/window/window_rig.h"

int main(int count, char** arguments) {
    return hitscope::test::runWithWindowSystem(count, arguments,
                                               [&] { return hitscope::test::runSuite(count, arguments); });
}
