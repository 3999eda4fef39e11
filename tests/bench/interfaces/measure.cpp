#include "tests/bench/interfaces/measure.h"

#include <QElapsedTimer>
#include <QProcess>
#include <fmt/format.h>

#include <algorithm>
#include <limits>

namespace hitscope::test {

double milliseconds(int repeats, const std::function<void(int)>& work) {
    std::vector<double> times;
    for (int i = 0; i < repeats; ++i) {
        QElapsedTimer clock;
        clock.start();
        work(i);
        times.push_back(static_cast<double>(clock.nsecsElapsed()) / 1e6);
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

Cost costOf(const QStringList& command, int repeats, const std::string& output) {
    Cost cost{std::numeric_limits<double>::infinity(), 0};
    for (int i = 0; i < repeats; ++i) {
        QProcess process;
        process.setStandardOutputFile(QString::fromStdString(output));
        cost.milliseconds = std::min(cost.milliseconds, milliseconds(1, [&](int) {
                                         process.start("time", QStringList{"-f", "%M"} + command);
                                         process.waitForFinished(-1);
                                     }));
        const QByteArray errors = process.readAllStandardError().trimmed();
        if (process.error() == QProcess::FailedToStart || process.exitCode() > 1) {
            qFatal("%s failed: %s", qPrintable(command.join(' ')), errors.constData());
        }
        cost.megabytes = errors.split('\n').last().toDouble() / 1024;
    }
    return cost;
}

void report(std::string_view work, double ours, std::string_view baseline, double theirs) {
    fmt::print("{:<40} {:9.2f} ms  {:6.2f}x {} ({:.2f} ms)\n", work, ours, ours / theirs, baseline, theirs);
    std::fflush(stdout);
}

void reportGrowth(std::string_view work, Cost small, Cost tenTimes) {
    report(work, tenTimes.milliseconds, "a tenth of the input", small.milliseconds);
    if (small.megabytes > 0) {
        fmt::print("{:<40} {:9.0f} MB  {:6.2f}x a tenth of the input ({:.0f} MB)\n", "", tenTimes.megabytes,
                   tenTimes.megabytes / small.megabytes, small.megabytes);
    }
}

} // namespace hitscope::test
