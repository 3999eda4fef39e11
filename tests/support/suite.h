#pragma once

#include "core/base/input_error.h"

#include <QTest>

#include <functional>
#include <memory>

namespace hitscope::test {

bool registerSuite(const char* file, std::function<std::unique_ptr<QObject>()> make);
// Runs the suite that the first argument names, passing the rest to Qt Test.
int runSuite(int count, char** arguments);

// The message of the InputError that `work` throws; empty if it throws none.
template <class Work>
QString refusalOf(const Work& work) {
    try {
        work();
    } catch (const InputError& error) {
        return error.what();
    }
    return {};
}

} // namespace hitscope::test

#define REGISTER_SUITE(Suite)                                                                                          \
    [[maybe_unused]] const bool registered##Suite = registerSuite(__FILE__, [] { return std::make_unique<Suite>(); })

// Written so that a NaN fails.
#define VERIFY_NEAR(actual, expected, tolerance)                                                                       \
    QVERIFY2(                                                                                                          \
        std::abs((actual) - (expected)) <= (tolerance),                                                                \
        qPrintable(QString(#actual " is %1, expected %2").arg(actual, 0, 'g', 17).arg(double(expected), 0, 'g', 17)))
#define VERIFY_CONTAINS(text, part)                                                                                    \
    QVERIFY2(QString(text).contains(part), qPrintable("\"" + QString(text) + "\" lacks \"" + (part) + "\""))
