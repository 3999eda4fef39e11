#pragma once

#include "core/motion/simulator.h"

namespace hitscope {

enum class IncidentKind : std::uint8_t { Ghost, Tunnel };

// Something that the source of contacts got wrong.
struct Incident {
    IncidentKind kind;
    std::uint32_t box;
    TriangleId triangle;
    int frame; // For a tunnel, the first in which the box is through.
    int lastFrame = frame;
};

// Those of the frame `after`.
std::vector<Incident> incidentsOf(const Simulator& simulator, const Frame& before, const Frame& after);

} // namespace hitscope
