#pragma once

#include "core/collision/sweep.h"
#include "core/mesh/mesh.h"

namespace hitscope {

struct MeshImpact : Impact {
    TriangleId triangle;
};

// One triangle's sweep, which looks no further than the earliest touch so far.
struct SweptTriangle {
    TriangleId triangle;
    double until;
    std::optional<Impact> impact;
    bool earliest; // So far.
};

struct MeshSweepTrace {
    std::size_t candidates = 0;        // The triangles whose bounds the box's bounds pass through.
    std::vector<SweptTriangle> tested; // In the order in which they are reached, up to the first touch.
};

// Which triangles a sweep is to look at. An empty one takes all.
using TriangleFilter = std::function<bool(TriangleId)>;

// When the box first touches any triangle. Both overloads agree to the bit.
std::optional<MeshImpact> sweep(const Surface& surface, const BoxPath& path, const TriangleFilter& filter = {});
std::optional<MeshImpact> sweep(const Surface& surface, const BoxPath& path, MeshSweepTrace& trace);

} // namespace hitscope
