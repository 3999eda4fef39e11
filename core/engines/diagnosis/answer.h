#pragma once

#include "core/collision/pair_result.h"
#include "core/geometry/box.h"
#include "core/geometry/triangle.h"

#include <optional>
#include <string>
#include <vector>

namespace hitscope {

// What someone else's test said of a pair, in our conventions. Any number may be NaN.
struct Answer {
    bool hit = false;
    std::optional<Vec3> normal = {};
    std::optional<double> depth = {};
    std::vector<Vec3> points = {};

    static Answer of(const PairResult& result);
    [[nodiscard]] bool finite() const;
    // NaN equals NaN here, so that a scene that holds one equals its copy.
    bool operator==(const Answer& other) const;
};

// A pair as a capture, a paste or a line of JSON brings it.
struct ReportedPair {
    PosedBox box;
    Triangle triangle;
    std::optional<Answer> answer = {};

    [[nodiscard]] bool finite() const;
};

} // namespace hitscope
