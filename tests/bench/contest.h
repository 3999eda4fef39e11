#pragma once

#include <chrono>
#include <functional>
#include <string>

namespace hitscope::test {

// One run over all of a workload's inputs.
struct Pass {
    double seconds = 0;
    double checksum = 0; // The queries that hit, or the positions that are allowed.
    double depths = 0;   // The sum of each query's greatest depth.

    template <class Work>
    void time(const Work& work) {
        const auto start = std::chrono::steady_clock::now();
        checksum += static_cast<double>(work());
        seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }
};

// Registers a benchmark that makes several passes. Its best pass stands for it in the ratios.
void enter(const std::string& name, std::size_t queries, int passes, std::function<Pass()> run);

void enterPairs();
void enterMeshes();
void enterMaps();

} // namespace hitscope::test
