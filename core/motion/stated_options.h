#pragma once

#include "core/collision/pair_query.h"

#include <optional>

namespace hitscope {

// A scene's options. Three have one default for a pose and another for a simulation, so it matters whether the scene
// states them at all.
struct StatedOptions {
    PairOptions others; // Its edge bias and contact cap are not used.
    std::optional<double> edgeBias = {};
    std::optional<double> edgeSlack = {};
    std::optional<int> maxContacts = {};

    // States all three.
    static StatedOptions of(const PairOptions& options);

    [[nodiscard]] PairOptions forPose() const;
    [[nodiscard]] PairOptions forSimulation(const Vec3& halfExtents) const;
    bool operator==(const StatedOptions&) const = default;
};

} // namespace hitscope
