#include "tests/support/suite.h"

int main(int count, char** arguments) {
    return hitscope::test::runSuite(count, arguments);
}
