#pragma once

#include <algorithm>
#include <chrono>
#include <numeric>
#include <thread>
#include <vector>

namespace hitscope::test {

// In milliseconds.
struct MoveTime {
    double median;
    double mean;
};

// Calls move(number) as often as a mouse reports, 125 times a second. Events are not handled in between, so whatever a
// timer has put off is counted in the next move.
template <class Move>
MoveTime timeMoves(int count, const Move& move) {
    using Clock = std::chrono::steady_clock;
    std::vector<double> times;
    for (int number = 0; number < count; ++number) {
        const Clock::time_point start = Clock::now();
        move(number);
        times.push_back(std::chrono::duration<double, std::milli>(Clock::now() - start).count());
        std::this_thread::sleep_until(start + std::chrono::milliseconds(8));
    }
    std::ranges::sort(times);
    return {times[times.size() / 2], std::reduce(times.begin(), times.end()) / count};
}

} // namespace hitscope::test
