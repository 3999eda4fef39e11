#include "tests/bench/contest.h"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <map>

namespace hitscope::test {
namespace {

std::map<std::string, double> bestNanoseconds;
std::map<std::string, Pass> lastPasses;

std::string oursBeside(const std::string& name) {
    return name.substr(0, name.rfind('/')) + "/hitscope";
}

// A ratio means nothing unless both did the same work. Peers differ on a few cases within their rounding.
bool checksumsAgree() {
    constexpr double allowedShare = 0.001;
    bool agree = true;
    const auto differ = [](double a, double b) { return std::abs(a - b) > allowedShare * b; };
    for (const auto& [name, theirs] : lastPasses) {
        const bool inRatios = !name.ends_with("/bullet") && !name.ends_with("/fcl");
        if (const auto ours = lastPasses.find(oursBeside(name));
            inRatios && ours != lastPasses.end() &&
            (differ(theirs.checksum, ours->second.checksum) || differ(theirs.depths, ours->second.depths))) {
            fmt::print(stderr, "{} has the checksum {} and the depths {}, and Hitscope {} and {}.\n", name,
                       theirs.checksum, theirs.depths, ours->second.checksum, ours->second.depths);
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

// The time for ten times the triangles. 0 if they did not run.
double fanGrowth() {
    const double few = bestNanoseconds["fan/1000/hitscope"];
    return few > 0 ? bestNanoseconds["fan/10000/hitscope"] / few : 0;
}

} // namespace

void enter(const std::string& name, std::size_t queries, int passes, std::function<Pass()> run) {
    const auto measure = [=, run = std::move(run)](benchmark::State& state) {
        double& best = bestNanoseconds.emplace(name, 1e300).first->second;
        for ([[maybe_unused]] const auto iteration : state) {
            const Pass pass = run();
            state.SetIterationTime(pass.seconds);
            lastPasses[name] = pass;
            best = std::min(best, 1e9 * pass.seconds / static_cast<double>(queries));
            state.SetLabel(
                fmt::format("{:8.1f} ns a query, checksum {:.9g}, depths {:.6g}", best, pass.checksum, pass.depths));
        }
    };
    // NOLINTNEXTLINE(readability-redundant-string-cstr): before 1.8 it takes no std::string.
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
            R"({{"pair_rest": {:.2f}, "pair_half": {:.2f}, "pair_near": {:.2f}, "mesh": {:.2f}, "mesh_coarse": {:.2f}, "mesh_medium": {:.2f}, "mesh_fine": {:.2f}, "fan_growth": {:.2f}, "map_blockmap": {:.2f}, "map_rtree": {:.2f}}})"
            "\n",
            leastRatio("pair_rest", "ode"), leastRatio("pair_half", "ode"), leastRatio("pair_near", "ode"),
            leastRatio("mesh", "ode"), leastRatio("mesh/coarse", "ode"), leastRatio("mesh/medium", "ode"),
            leastRatio("mesh/fine", "ode"), fanGrowth(), leastRatio("map", "blockmap"), leastRatio("map", "rtree"));
    }
}
