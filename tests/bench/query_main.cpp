#include "tests/bench/contest.h"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <map>

namespace hitscope::test {
namespace {

std::map<std::string, double> bestNanoseconds;
std::map<std::string, double> checksums;

std::string oursBeside(const std::string& name) {
    return name.substr(0, name.rfind('/')) + "/hitscope";
}

// A ratio means nothing unless both did the same work. Peers differ on a few cases within their rounding.
bool checksumsAgree() {
    constexpr double allowedShare = 0.001;
    bool agree = true;
    for (const auto& [name, theirs] : checksums) {
        const bool inRatios = !name.ends_with("/bullet") && !name.ends_with("/fcl");
        if (const auto ours = checksums.find(oursBeside(name));
            inRatios && ours != checksums.end() && std::abs(theirs - ours->second) > allowedShare * ours->second) {
            fmt::print(stderr, "{} has the checksum {}, and Hitscope {}.\n", name, theirs, ours->second);
            agree = false;
        }
    }
    return agree;
}

// The least, over the workloads whose names start with `prefix`, of the peer's time over ours. 0 if none ran.
double leastRatio(const std::string& prefix, const std::string& peer) {
    double least = 0;
    for (const auto& [name, theirs] : bestNanoseconds) {
        const auto ours = bestNanoseconds.find(oursBeside(name));
        if (name.starts_with(prefix + "/") && name.ends_with("/" + peer) && ours != bestNanoseconds.end()) {
            least = least == 0 ? theirs / ours->second : std::min(least, theirs / ours->second);
        }
    }
    return least;
}

} // namespace

void enter(const std::string& name, std::size_t queries, int passes, std::function<Pass()> run) {
    const auto measure = [=, run = std::move(run)](benchmark::State& state) {
        double& best = bestNanoseconds.emplace(name, 1e300).first->second;
        for ([[maybe_unused]] const auto iteration : state) {
            const Pass pass = run();
            state.SetIterationTime(pass.seconds);
            checksums[name] = pass.checksum;
            best = std::min(best, 1e9 * pass.seconds / static_cast<double>(queries));
            state.SetLabel(fmt::format("{:8.1f} ns a query, checksum {:.9g}", best, pass.checksum));
        }
    };
    benchmark::RegisterBenchmark(name.c_str(), measure)
        ->UseManualTime()
        ->Iterations(passes)
        ->Unit(benchmark::kMillisecond);
}

} // namespace hitscope::test

int main(int count, char** arguments) {
    using namespace hitscope::test;
    benchmark::Initialize(&count, arguments);
    const bool ratios = count == 2 && std::string_view(arguments[1]) == "--ratios";
    if (!ratios && benchmark::ReportUnrecognizedArguments(count, arguments)) {
        return 2;
    }
    enterPairs();
    enterMeshes();
    enterMaps();
    benchmark::RunSpecifiedBenchmarks();
    if (!checksumsAgree()) {
        return 1;
    }
    if (ratios) {
        fmt::print(
            R"({{"pair_rest": {:.2f}, "pair_half": {:.2f}, "pair_near": {:.2f}, "mesh": {:.2f}, "map_blockmap": {:.2f}, "map_rtree": {:.2f}}})"
            "\n",
            leastRatio("pair_rest", "ode"), leastRatio("pair_half", "ode"), leastRatio("pair_near", "ode"),
            leastRatio("mesh", "ode"), leastRatio("map", "blockmap"), leastRatio("map", "rtree"));
    }
}
