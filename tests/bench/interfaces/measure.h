#pragma once

#include <QStringList>

#include <functional>
#include <string>

namespace hitscope::test {

// The median of `repeats` calls, each given its number.
double milliseconds(int repeats, const std::function<void(int)>& work);

struct Cost {
    double milliseconds;
    double megabytes; // At the peak.
};

// The least of `repeats` runs. Standard output goes to the file `output`.
Cost costOf(const QStringList& command, int repeats = 1, const std::string& output = "/dev/null");

void report(std::string_view work, double ours, std::string_view baseline, double theirs);
void reportGrowth(std::string_view work, Cost small, Cost tenTimes);

void timeWindow();
void timeHolds();
void timeStreams();
void timeFiles();

} // namespace hitscope::test
