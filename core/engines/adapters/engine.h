#pragma once

#include "core/engines/diagnosis/diagnosis.h"

#include <memory>
#include <span>
#include <string_view>

namespace hitscope {

// One pair built into another engine's own objects, so that benchmarks can leave that work out.
class EnginePair {
public:
    virtual ~EnginePair() = default;

    // Runs the engine's test and returns how many contacts it made.
    virtual int collide() = 0;
    // What the last `collide` found.
    [[nodiscard]] virtual Answer answer() const = 0;
    [[nodiscard]] virtual double margin() const { return 0; }
};

struct Engine {
    std::string_view id;
    std::string_view name;
    std::string version;
    std::string_view precision;
    std::vector<Cause> habits; // The only known causes that it can have. Any other that fits does so by chance.
    std::unique_ptr<EnginePair> (*prepare)(const Box&, const Triangle&);
};

struct EngineRun {
    const Engine* engine;
    Answer answer;
    double margin = 0;
    std::string failure; // Set when the engine refused the pair.
};

// Those that this build was linked with.
std::span<const Engine> engines();
EngineRun runEngine(const Engine& engine, const Box& box, const Triangle& triangle);

Engine odeEngine();
Engine bulletEngine();
Engine fclEngine();

} // namespace hitscope
