#include "tests/support/suite.h"

int main(int count, char** arguments) {
    const QCoreApplication application(count, arguments);
    return hitscope::test::runSuite(count, arguments);
}
