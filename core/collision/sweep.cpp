#include "core/collision/sweep.h"

#include "core/collision/collide.h"
#include "core/collision/tolerances.h"

// The shapes touch when their shadows meet on all 13 axes at once. As the box slides, each axis's shadows meet for one
// stretch of time, from an entry to an exit. So the first touch is the latest entry, unless some exit comes before it.
//
// Turning changes the box's shadow too, but never faster than a known rate. Allowing for that rate gives a time before
// which it cannot touch. The box is moved on to that time, and the axes are looked at again, until it is close enough.
namespace hitscope {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();
constexpr std::size_t mostAdvanceSteps = 200;

// The stretch of time in which the shadows meet on every axis that has been added.
class CommonTime {
public:
    // `rounding` is what a length can be off by. A gap that is no wider is a touch.
    CommonTime(double now, double until, double rounding) : now_(now), until_(until), rounding_(rounding) {}

    // The axis points the way that it would push the box, so a gap closes when the box goes against it.
    SweepAxisStep add(const AxisShadows& shadows, double speed, double spread) {
        Interval meeting{-never, never};
        SweepOutcome outcome = SweepOutcome::ZeroLength;
        if (!shadows.zeroLength) {
            meeting.high = exitOf(shadows, speed, spread);
            if (meeting.high < common_.high) {
                common_.high = meeting.high;
                firstOut_ = shadows.axis;
            }
            outcome = SweepOutcome::MeetsAlready;
            if (const double gap = -shadows.overlap; gap > rounding_) {
                const double closing = spread - speed;
                meeting.low = closing > 0 ? now_ + gap / closing : never;
                outcome = challenge(shadows, meeting.low, closing > 0 ? now_ + (gap - rounding_) / closing : never);
            }
            if (outcome != SweepOutcome::StaysApart && earliestTouch_ > common_.high) {
                outcome = SweepOutcome::NoCommonTime;
            }
        }
        return {shadows, speed, spread, meeting, outcome, common_, lastIn_.axis, firstOut_};
    }

    // Its axis is None if the shadows already meet on all.
    [[nodiscard]] const AxisShadows& lastIn() const { return lastIn_; }
    [[nodiscard]] double start() const { return std::max(now_, std::min({common_.low, common_.high, until_})); }
    [[nodiscard]] double widestGap() const { return widestGap_; }

private:
    // The box's shadow leaves by the end that it is heading for, if turning cannot make up for its speed.
    [[nodiscard]] double exitOf(const AxisShadows& shadows, double speed, double spread) const {
        const double distance = speed > 0 ? shadows.overlap : shadows.overlapOtherWay;
        const double leaving = std::abs(speed) - spread;
        return leaving > 0 ? now_ + (distance + rounding_) / leaving : never;
    }

    // `nearly` is when the gap is down to a touch. A tie goes to the earlier axis.
    SweepOutcome challenge(const AxisShadows& shadows, double entry, double nearly) {
        widestGap_ = std::max(widestGap_, -shadows.overlap);
        earliestTouch_ = std::max(earliestTouch_, nearly);
        if (nearly > until_) {
            return SweepOutcome::StaysApart;
        }
        if (nearly <= common_.low) {
            return SweepOutcome::EntersEarlier;
        }
        common_.low = entry;
        lastIn_ = shadows;
        return SweepOutcome::EntersLast;
    }

    double now_, until_, rounding_;
    Interval common_{-never, never};
    double earliestTouch_ = -never; // The latest entry, with rounding in its favor.
    double widestGap_ = 0;
    AxisShadows lastIn_;
    Axis firstOut_ = Axis::None;
};

Vec3 middleOfTouch(const Box& box, const Triangle& triangle, double margin) {
    ContactList shared = sharedPoints(box, triangle, margin);
    // Past a corner, the true distance is more than the gap on any one axis.
    while (shared.empty()) {
        margin *= 2;
        shared = sharedPoints(box, triangle, margin);
    }
    Vec3 offsets = Vec3::Zero();
    for (const Contact& corner : shared) {
        offsets += corner.onTriangle - shared[0].onTriangle;
    }
    return shared[0].onTriangle + offsets / shared.size();
}

std::optional<Impact> runSweep(const BoxPath& path, const Triangle& triangle, double until, SweepTrace* trace) {
    const Vec3 move = path.end.center - path.start.center;
    const Vec3 turn = path.turn();
    const double arm = path.turningArm();
    const double rounding =
        roundingOf(path.start.box(), triangle) + noiseRatio * move.lpNorm<1>() + std::numeric_limits<double>::min();
    for (double now = 0;;) {
        const Box box = path.at(now).box();
        CommonTime common(now, until, rounding);
        for (const AxisShadows& shadows : measureAxes({box, triangle, {}})) {
            const SweepAxisStep step =
                common.add(shadows, shadows.direction.dot(move), shadows.direction.cross(turn).norm() * arm);
            if (trace != nullptr) {
                trace->steps.emplace_back(step);
            }
            if (isMiss(step.outcome)) {
                return std::nullopt;
            }
        }

        const AxisShadows& last = common.lastIn();
        if (last.axis == Axis::None) {
            const Overlap overlap = overlapOf(box, triangle);
            return Impact{now, overlap.axis, overlap.normal, middleOfTouch(box, triangle, rounding)};
        }
        const double time = common.start();
        if (arm == 0 || common.widestGap() <= turningTolerance(box.halfExtents) || time == now) {
            return Impact{time, last.axis, last.direction, middleOfTouch(path.at(time).box(), triangle, rounding)};
        }

        if (trace != nullptr) {
            trace->steps.resize(std::min(trace->advances, mostAdvanceSteps));
            if (trace->advances++ < mostAdvanceSteps) {
                trace->steps.emplace_back(AdvanceStep{now, time, last.axis, -last.overlap});
            }
            trace->time = time;
        }
        now = time;
    }
}

} // namespace

std::optional<Impact> sweep(const BoxPath& path, const Triangle& triangle, double until) {
    return runSweep(path, triangle, until, nullptr);
}

std::optional<Impact> sweep(const BoxPath& path, const Triangle& triangle, SweepTrace& trace) {
    trace = {};
    std::optional<Impact> impact = runSweep(path, triangle, 1, &trace);
    if (impact) {
        trace.steps.emplace_back(ImpactStep{*impact});
    }
    trace.steps.emplace_back(SweepVerdictStep{});
    return impact;
}

} // namespace hitscope
