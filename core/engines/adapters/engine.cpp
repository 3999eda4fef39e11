#include "core/engines/adapters/engine.h"

namespace hitscope {

std::span<const Engine> engines() {
    static const std::vector<Engine> all{
#ifdef HITSCOPE_HAS_ODE
        odeEngine(),
#endif
#ifdef HITSCOPE_HAS_BULLET
        bulletEngine(),
#endif
#ifdef HITSCOPE_HAS_FCL
        fclEngine(),
#endif
    };
    return all;
}

EngineRun runEngine(const Engine& engine, const Box& box, const Triangle& triangle) {
    try {
        const std::unique_ptr<EnginePair> pair = engine.prepare(box, triangle);
        pair->collide();
        return {&engine, pair->answer(), pair->margin(), {}};
    } catch (const std::exception& error) {
        return {&engine, {}, 0, error.what()};
    }
}

} // namespace hitscope
