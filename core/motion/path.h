#pragma once

#include "core/collision/pair_result.h"
#include "core/geometry/box.h"

#include <functional>
#include <vector>

namespace hitscope {

struct Pose {
    Vec3 center = Vec3::Zero();
    Quat rotation = Quat::Identity();

    bool operator==(const Pose&) const = default;
};

// The box at a fraction of the way to `end`, moving straight and turning evenly.
PosedBox alongPath(const PosedBox& start, const Pose& end, double fraction);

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
    bool complete = true; // False if there were too many jumps to locate them all.
};

// Samples evenly, then bisects between neighbors that differ. A change that comes and goes between two samples is
// not seen.
PathSurvey surveyPath(const std::function<PathSample(double)>& sampleAt);

} // namespace hitscope
