#include "core/motion/path.h"

#include <set>
#include <span>

namespace hitscope {
namespace {

constexpr int evenSamples = 400;
constexpr std::size_t maxJumps = 200;
constexpr double bisectionWidth = 1e-9;
// Changes this close together, such as a contact count passing through 3 on its way from 1 to 4, are one event.
constexpr double sameEventWidth = 1e-5;
// No even step turns the box this far, so a normal that does has jumped.
constexpr double jumpDegrees = 2;

class PathSurveyor {
public:
    PathSurveyor(const BoxPath& path, const PathProbe& probe) : path_(path), probe_(probe), survey_{{sampleAt(0)}} {}

    PathSurvey run() {
        std::vector<PathSample> even{last()};
        std::size_t changes = 0;
        for (int i = 1; i <= evenSamples; ++i) {
            even.push_back(sampleAt(static_cast<double>(i) / evenSamples));
            changes += differ(even[i - 1], even[i]) ? 1 : 0;
        }
        // On a fine mesh, small changes would use up the jumps before the large ones were reached.
        survey_.majorOnly = changes > maxJumps / 4;
        const bool leaps = leapsOverItself();
        for (const PathSample& sample : std::span(even).subspan(1)) {
            const double next = sample.fraction;
            uneventful_.clear();
            for (double from = last().fraction; survey_.complete && from < next && (leaps || !last().hit);) {
                from = visitNextTouch(from, next);
            }
            add(sample);
        }
        return std::move(survey_);
    }

private:
    [[nodiscard]] const PathSample& last() const { return survey_.samples.back(); }

    [[nodiscard]] bool differ(const PathSample& a, const PathSample& b) const {
        const bool minor = !survey_.majorOnly && (a.axis != b.axis || a.contacts != b.contacts);
        return a.hit != b.hit || (a.hit && (minor || degreesBetween(a.normal, b.normal) > jumpDegrees));
    }

    [[nodiscard]] PathSample sampleAt(double fraction) const {
        PathSample sample = probe_.sample(path_.at(fraction).box());
        sample.fraction = fraction;
        return sample;
    }

    // Whether a wall could fit between the box at one even sample and at the next.
    [[nodiscard]] bool leapsOverItself() const {
        const Box box = path_.start.box();
        const Vec3 move = path_.end.center - box.center;
        const Vec3 step = path_.turningArm() > 0 ? Vec3(Vec3::Constant(move.norm())) : box.axes.transpose() * move;
        return (step.array().abs() / evenSamples > box.halfExtents.array()).any();
    }

    // Adds a sample just past the next touch, if there is one before `to` and it changes the answer. Returns how far it
    // has looked.
    double visitNextTouch(double from, double to) {
        const auto impact =
            probe_.nextTouch(path_.part(from, to), [&](TriangleId id) { return !uneventful_.contains(id); });
        if (!impact) {
            return to;
        }
        const double touch = from + impact->time * (to - from);
        // The box may have come out of something else on its way here.
        if (last().hit && touch - bisectionWidth > last().fraction) {
            addIfChanged(sampleAt(touch - bisectionWidth));
        }
        // A turning box is reported a little early, so it is nudged on until the touch shows.
        const double speed = (path_.end.center - path_.start.center).norm() + path_.turn().norm() * path_.turningArm();
        const double furthest =
            speed > 0 ? std::clamp(100 * turningTolerance(path_.start.halfExtents) / speed, 4 * bisectionWidth, 1.0)
                      : 0;
        for (double nudge = 0; nudge < furthest; nudge = std::max(8 * nudge, 1e-15)) {
            if (addIfChanged(sampleAt(std::min(touch + nudge, to)))) {
                return last().fraction;
            }
        }
        uneventful_.insert(impact->triangle);
        return touch;
    }

    bool addIfChanged(const PathSample& sample) {
        const bool changed = differ(last(), sample);
        if (changed) {
            add(sample);
        }
        return changed;
    }

    void add(const PathSample& next) {
        while (survey_.complete && differ(last(), next)) {
            survey_.complete = survey_.jumps.size() < maxJumps && ++bisections_ < 4 * maxJumps;
            if (survey_.complete) {
                addJump(bisect({last(), next}));
            }
        }
        survey_.samples.push_back(next);
    }

    [[nodiscard]] PathJump bisect(PathJump span) const {
        while (span.after.fraction - span.before.fraction > bisectionWidth) {
            const PathSample middle = sampleAt((span.before.fraction + span.after.fraction) / 2);
            (differ(span.before, middle) ? span.after : span.before) = middle;
        }
        return span;
    }

    void addJump(const PathJump& jump) {
        std::vector<PathJump>& jumps = survey_.jumps;
        survey_.samples.insert(survey_.samples.end(), {jump.before, jump.after});
        // However brief a crossing is, going in and coming out stay two events.
        if (!jumps.empty() && jump.after.fraction - jumps.back().after.fraction < sameEventWidth &&
            (jumps.back().before.hit || jump.after.hit) && (jumps.back().after.hit || jump.before.hit)) {
            jumps.back().after = jump.after;
        } else {
            jumps.push_back(jump);
        }
        if (!differ(jumps.back().before, jumps.back().after)) {
            jumps.pop_back();
        }
    }

    const BoxPath& path_;
    const PathProbe& probe_;
    PathSurvey survey_;
    std::size_t bisections_ = 0;
    std::set<TriangleId> uneventful_; // Those whose touch has changed nothing since the last even sample.
};

} // namespace

PathSurvey surveyPath(const BoxPath& path, const PathProbe& probe) {
    return PathSurveyor(path, probe).run();
}

} // namespace hitscope
