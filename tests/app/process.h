#pragma once

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

namespace hitscope::test {

struct Outcome {
    int status; // -1 after a crash.
    QString output;
    QString errors;

    [[nodiscard]] QJsonObject line(int index) const {
        return QJsonDocument::fromJson(output.split('\n').value(index).toUtf8()).object();
    }
};

// With no display, whatever the tests themselves have.
inline Outcome runProgram(const std::string& program, const std::vector<std::string>& arguments,
                          const std::string& input = {}, const QStringList& settings = {}) {
    QProcess process;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) {
        environment.remove(name);
    }
    for (const QString& setting : settings) {
        environment.insert(setting.section('=', 0, 0), setting.section('=', 1));
    }
    process.setProcessEnvironment(environment);
    QStringList list;
    for (const std::string& argument : arguments) {
        list.append(QString::fromStdString(argument));
    }
    process.start(QString::fromStdString(program), list);
    process.write(QByteArray::fromStdString(input));
    process.closeWriteChannel();
    const bool ended = process.waitForFinished(-1) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
}

inline Outcome runHitscope(const std::vector<std::string>& arguments, const std::string& input = {},
                           const QStringList& settings = {}) {
    return runProgram(PROGRAM, arguments, input, settings);
}

} // namespace hitscope::test

#define VERIFY_RUNS(call)                                                                                              \
    do {                                                                                                               \
        const Outcome ran = call;                                                                                      \
        QVERIFY2(ran.status == 0, qPrintable(ran.errors + ran.output));                                                \
    } while (false)
