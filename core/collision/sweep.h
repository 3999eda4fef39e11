#pragma once

#include "core/collision/pair_trace.h"
#include "core/geometry/box_path.h"
#include "core/geometry/triangle.h"

#include <optional>

namespace hitscope {

// The first touch of a moving box.
struct Impact {
    double time; // From 0 at the start of the path to 1 at its end.
    Axis axis;   // The last whose shadows meet. For a box that starts overlapped, the pair test's winner.
    Vec3 normal; // Unit length, world space, from the triangle toward the box.
    Vec3 point;  // The middle of what the two share at that time.
};

// A turning box is moved on to the earliest time at which it could touch, and looked at again.
struct AdvanceStep {
    double from, to;
    Axis axis;  // The one that proves that it cannot touch sooner.
    double gap; // On that axis, at `from`.
};

enum class SweepOutcome : std::uint8_t {
    ZeroLength,
    MeetsAlready,
    EntersLast, // Of the axes so far.
    EntersEarlier,
    StaysApart,   // Its shadows do not meet before the path ends. That is a miss.
    NoCommonTime, // One axis's shadows part before another's meet. That is a miss too.
};

constexpr bool isMiss(SweepOutcome outcome) {
    return outcome == SweepOutcome::StaysApart || outcome == SweepOutcome::NoCommonTime;
}

// When one axis's shadows meet. Times are those of the whole path.
struct SweepAxisStep {
    AxisShadows shadows; // At SweepTrace::time.
    double speed;        // Of the box's center along the axis, for a whole path.
    double spread;       // The most that turning can add to that.
    Interval meeting;    // Its entry and exit. Infinite where there is none.
    SweepOutcome outcome;
    Interval common; // The latest entry and the earliest exit, this axis included...
    Axis lastIn;     // ...and whose they are.
    Axis firstOut;
};

struct ImpactStep {
    Impact impact;
};

struct SweepVerdictStep {};

using SweepStep = std::variant<AdvanceStep, SweepAxisStep, ImpactStep, SweepVerdictStep>;

struct SweepTrace {
    std::vector<SweepStep> steps; // Only the last look at the axes is kept, and only the first 200 advances.
    double time = 0;              // Of that look. It is 0 for a box that does not turn.
    std::size_t advances = 0;
};

// When the box first touches the triangle, if it does by the time `until`. That is exact for a slide. A box that also
// turns is never reported late, and is within turningTolerance of touching. Both overloads agree to the bit.
std::optional<Impact> sweep(const BoxPath& path, const Triangle& triangle, double until = 1);
std::optional<Impact> sweep(const BoxPath& path, const Triangle& triangle, SweepTrace& trace);

inline double turningTolerance(const Vec3& halfExtents) {
    return 1e-6 * std::max(halfExtents.minCoeff(), halfExtents.maxCoeff() / 4);
}

} // namespace hitscope
