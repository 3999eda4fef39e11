#pragma once

#include "core/mesh/sweep_mesh.h"

#include <functional>
#include <optional>
#include <vector>

namespace hitscope {

struct PathSample {
    double fraction = 0;
    bool hit = false;
    Axis axis = Axis::None;
    double depth = 0;
    Vec3 normal = Vec3::Zero();
    int contacts = 0;
};

// Two samples a hair apart, on either side of a sudden change.
struct PathJump {
    PathSample before, after;
};

struct PathSurvey {
    std::vector<PathSample> samples; // In order, with both sides of each jump among them.
    std::vector<PathJump> jumps;
    bool complete = true;   // False if there were too many jumps to locate them all.
    bool majorOnly = false; // Changes of the axis or the number of contacts were too many, and are left out.
};

// What a path is surveyed against.
struct PathProbe {
    std::function<PathSample(const Box&)> sample;
    // The first touch of a triangle that passes the filter, and that the box is clear of at the start.
    std::function<std::optional<MeshImpact>(const BoxPath&, const TriangleFilter&)> nextTouch;
};

// Samples evenly, and wherever a sweep finds a touch in between, then bisects between neighbors that differ. So no
// crossing is missed. Another change that comes and goes between two samples is not seen.
PathSurvey surveyPath(const BoxPath& path, const PathProbe& probe);

} // namespace hitscope
