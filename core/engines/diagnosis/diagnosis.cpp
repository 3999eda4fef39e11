#include "core/engines/diagnosis/diagnosis.h"

#include "core/engines/diagnosis/agreement.h"

#include <map>

namespace hitscope {
namespace {

// Of the box's size: anything thicker is no skin but another box.
constexpr double thickestMarginRatio = 0.5;
// ODE holds each edge axis to this against any earlier axis, edge axes included.
constexpr double odeEdgeBias = 1.5;
// The sine under which single precision, or a typical epsilon, takes a cross product for zero.
constexpr double zeroAxisSine = 1e-5;

// Each method asks whether one mistake reproduces the answer.
class Suspects {
public:
    Suspects(const PosedBox& box, const Triangle& triangle, const Answer& answer)
        : posed_(box), query_{box.box(), triangle, {}}, answer_(answer), ours_(collide(query_)),
          axes_(measureAxes(query_)), tolerance_(floatTolerance(query_.box, triangle)) {}

    [[nodiscard]] std::vector<Finding> findings() const {

        std::vector<Finding> found;
        const auto exact = [&](Cause cause, bool fits) {
            if (fits) {
                found.push_back({cause});
            }
        };
        const double length = answer_.normal.value_or(Vec3::Zero()).norm();
        const bool bothNegated = fitsWithNormal(-Mat3::Identity(), -1);
        exact(Cause::DepthNegated,
              answer_.depth.value_or(0) < 0 &&
                  (bothNegated || agrees(query_, ours_, {answer_.hit, answer_.normal, -answer_.depth.value_or(0)})));
        exact(Cause::NormalReversed, bothNegated || fitsWithNormal(-Mat3::Identity()));
        exact(Cause::NormalInBoxFrame, fitsWithNormal(query_.box.axes));
        exact(Cause::NormalNotUnit, length > 0 && fitsWithNormal(Mat3::Identity() / length));
        exact(Cause::FaceAxesOnly, fitsWithOptions({.axes = AxisChoice::FourFaces}));
        exact(Cause::ZeroAxisSeparates,
              !answer_.hit && std::ranges::any_of(allAxes, [&](Axis axis) { return isNearlyZero(axis); }));
        std::ranges::copy(wrongBoxes(), std::back_inserter(found));
        // A bias that ODE's own 1.5 covers needs no fitting.
        const std::optional<double> bias = fitEdgeBias();
        exact(Cause::EdgeBias, bias && *bias <= odeEdgeBias);
        exact(Cause::AxesNotNormalized, fitsUnnormalized());
        exact(Cause::OneSided, fitsOneSided());
        if (bias > odeEdgeBias) {
            found.push_back({Cause::EdgeBias, bias});
        }
        if (const auto margin = fitMargin()) {
            found.push_back({Cause::Margin, margin});
        }
        return found;
    }

private:
    // Along an axis that is not the shortest way out, an engine may report its deepest contact and not the overlap.
    [[nodiscard]] bool fitsWithOptions(const PairOptions& options) const {
        const PairQuery query{query_.box, query_.triangle, options};
        const PairResult result = collide(query);
        const auto isDeepest = [&](double depth) {
            return !result.contacts.empty() &&
                   std::abs(std::ranges::max(result.contacts, {}, &Contact::depth).depth - depth) <= 2 * tolerance_;
        };
        return answer_.hit &&
               agrees(query, result,
                      answer_.depth && isDeepest(*answer_.depth) ? Answer{true, answer_.normal, result.depth}
                                                                 : answer_);
    }
    [[nodiscard]] bool fitsWithBox(const Vec3& half, const Quat& rotation) const {
        const PairQuery query{PosedBox{posed_.center, half, rotation}.box(), query_.triangle, {}};
        return agrees(query, collide(query), answer_);
    }

    // Mistakes in the box's size or rotation. A bare miss can fit several, and the one that misses by most comes first.
    [[nodiscard]] std::vector<Finding> wrongBoxes() const {
        const Quat& q = posed_.rotation;
        const Vec3& half = posed_.halfExtents;
        std::multimap<double, Cause> fitting;
        const auto attempt = [&](Cause cause, const Vec3& wrongHalf, const Quat& wrongRotation, bool usual = true) {
            const PairQuery wrong{PosedBox{posed_.center, wrongHalf, wrongRotation}.box(), query_.triangle, {}};
            const PairResult result = collide(wrong);
            const bool fits = agrees(wrong, result, answer_);
            if (fits) {
                fitting.emplace(usual ? std::min(result.depth, 0.0) : 0, cause);
            }
            return fits;
        };
        attempt(Cause::ExtentsDoubled, half * 2, q);
        attempt(Cause::ExtentsHalved, half / 2, q);
        attempt(Cause::RotationInverted, half, q.conjugate());
        if (!attempt(Cause::QuaternionOrder, half, Quat(q.z(), q.w(), q.x(), q.y()))) {
            attempt(Cause::QuaternionOrder, half, Quat(q.x(), q.y(), q.z(), q.w()), false);
        }
        std::vector<Finding> found;
        for (const auto& [depth, cause] : fitting) {
            found.push_back({cause});
        }
        return found;
    }

    [[nodiscard]] bool fitsWithNormal(const Mat3& correction, double depthSign = 1) const {
        const auto depth = answer_.depth ? std::optional(depthSign * *answer_.depth) : std::nullopt;
        return answer_.hit && answer_.normal && agrees(query_, ours_, {true, correction * *answer_.normal, depth});
    }

    // The length that the axis has before it is normalized.
    [[nodiscard]] double rawLength(Axis axis) const {
        const Triangle& triangle = query_.triangle;
        switch (familyOf(axis)) {
        case AxisFamily::Triangle: return triangle.edge(0).cross(triangle.edge(1)).norm();
        case AxisFamily::Edge:
            return triangle.edge(triangleEdgeOf(axis)).cross(query_.box.axes.col(boxAxisOf(axis))).norm();
        default: return 1;
        }
    }

    [[nodiscard]] bool isNearlyZero(Axis axis) const {
        const bool edge = familyOf(axis) == AxisFamily::Edge;
        return axes_[numberOf(axis) - 1].zeroLength ||
               (edge && rawLength(axis) <= zeroAxisSine * query_.triangle.edge(triangleEdgeOf(axis)).norm());
    }

    // The wrong axis may win, and its depth and its normal may each be left scaled or not.
    [[nodiscard]] bool fitsUnnormalized() const {
        if (!answer_.hit || !ours_.hit()) {
            return false;
        }
        double least = std::numeric_limits<double>::infinity();
        for (const AxisShadows& axis : axes_) {
            if (!isNearlyZero(axis.axis)) {
                least = std::min(least, axis.overlap * rawLength(axis.axis));
            }
        }
        return std::ranges::any_of(axes_, [&](const AxisShadows& axis) {
            const double length = rawLength(axis.axis);
            const double slack = 2 * tolerance_ * std::max(1.0, length);
            const auto depthIs = [&](double depth) {
                return !answer_.depth || std::abs(*answer_.depth - depth) <= slack;
            };
            const bool wins = axis.overlap * length <= least + slack || axis.axis == ours_.axis;
            const bool sameWay = !answer_.normal || (answer_.normal->normalized() - axis.direction).norm() <= 1e-3;
            return !axis.zeroLength && wins && sameWay && (depthIs(axis.overlap * length) || depthIs(axis.overlap));
        });
    }

    // Engines are one-sided in three ways: they cull from behind, or they push frontward on axis 1 only, or on all.
    [[nodiscard]] bool fitsOneSided() const {
        const Vec3 front = query_.triangle.normal();
        if (!answer_.hit) {
            return front.dot(query_.box.center - query_.triangle[0]) < 0;
        }
        PairOptions withoutNormal;
        withoutNormal.disabled.set(Axis::TriangleNormal, true);
        const bool behind = ours_.axis == Axis::TriangleNormal && ours_.normal.dot(front) < 0;
        return fitsWithOptions({.oneSided = true}) ||
               (behind && (fitsWithOptions(withoutNormal) ||
                           fitsWithOptions({.forced = Axis::TriangleNormal, .oneSided = true})));
    }

    // The least factor that lets the answer's axis beat ours.
    [[nodiscard]] std::optional<double> fitEdgeBias() const {
        if (!answer_.hit || !ours_.hit() || familyOf(ours_.axis) != AxisFamily::Edge) {
            return std::nullopt;
        }
        const auto factorFor = [&](double overlap) { return overlap / std::max(ours_.depth, tolerance_); };
        const PairOptions facesOnly{.axes = AxisChoice::FourFaces};
        if (fitsWithOptions(facesOnly)) {
            return factorFor(collide({query_.box, query_.triangle, facesOnly}).depth);
        }
        for (const AxisShadows& axis : axes_) {
            if (axis.axis < ours_.axis && !axis.zeroLength && factorFor(axis.overlap) <= odeEdgeBias &&
                fitsWithOptions({.forced = axis.axis})) {
                return factorFor(axis.overlap);
            }
        }
        return std::nullopt;
    }

    // A margin is a skin around the shapes, a box grown on every side, or (negative here) a box with rounded edges.
    [[nodiscard]] std::optional<double> fitMargin() const {
        if (!answer_.hit || answer_.depth.value_or(0) < -tolerance_) {
            return std::nullopt;
        }
        const double thickest = thickestMarginRatio * posed_.halfExtents.maxCoeff();
        double least = std::numeric_limits<double>::infinity();
        for (const AxisShadows& axis : axes_) {
            least = axis.zeroLength ? least : std::min(least, axis.overlap);
        }
        const auto plausible = [&](double margin) {
            return std::abs(margin) > tolerance_ && std::abs(margin) <= thickest ? std::optional(margin) : std::nullopt;
        };
        if (!answer_.normal || !answer_.depth) {
            return answer_.depth || least < 0 ? plausible(answer_.depth.value_or(0) - least) : std::nullopt;
        }

        const Vec3 normal = answer_.normal->normalized();
        const double overlap = overlapAlong(query_.box, query_.triangle, normal);
        const double extra = *answer_.depth - overlap;
        const double spread = (query_.box.axes.transpose() * normal).lpNorm<1>();
        // When apart, any axis that separates may be the one that was reported.
        const bool ourWay = overlap <= least + 3 * tolerance_ || (overlap < 0 && !ours_.hit());
        if (ourWay) {
            return plausible(extra);
        }
        if (extra > 0 && fitsWithBox(posed_.halfExtents.array() + extra / spread, posed_.rotation)) {
            return plausible(extra / spread);
        }
        const double rounding = -extra / (spread - 1);
        const bool rounded =
            extra < 0 && rounding <= 0.2 * posed_.halfExtents.minCoeff() && *answer_.depth <= least + tolerance_;
        return rounded ? plausible(-rounding) : std::nullopt;
    }

    const PosedBox& posed_;
    PairQuery query_;
    const Answer& answer_;
    PairResult ours_;
    std::array<AxisShadows, axisCount> axes_;
    double tolerance_;
};

} // namespace

Diagnosis diagnose(const PosedBox& box, const Triangle& triangle, const Answer& answer) {
    if (!ReportedPair{box, triangle}.finite()) {
        return {false, {{Cause::NotFinite}}, {}};
    }
    const PairQuery query{box.box(), triangle, {}};
    Diagnosis diagnosis{false, {}, collide(query)};
    diagnosis.agrees = agrees(query, *diagnosis.reference, answer);
    if (!diagnosis.agrees) {
        diagnosis.causes = answer.hit && !answer.finite() ? std::vector<Finding>{{Cause::NotFinite}}
                                                          : Suspects(box, triangle, answer).findings();
    }
    return diagnosis;
}

void CaseHistory::add(Diagnosis& diagnosis) {
    constexpr int convincingStreak = 3;
    ++cases_;
    if (diagnosis.agrees) {
        return;
    }
    std::vector<Finding>& causes = diagnosis.causes;
    ++disagreements_;
    unexplained_ += causes.empty() ? 1 : 0;
    for (const Finding& finding : causes) {
        ++explained_[static_cast<std::size_t>(finding.cause)];
    }
    const auto exactEnd =
        std::ranges::find_if(causes, [](const Finding& finding) { return finding.fitted.has_value(); });
    if (exactEnd - causes.begin() == 1) {
        streak_ = causes[0].cause == lastProved_ ? std::min(streak_ + 1, convincingStreak) : 1;
        lastProved_ = causes[0].cause;
    } else if (streak_ == convincingStreak) {
        std::stable_partition(causes.begin(), exactEnd,
                              [&](const Finding& finding) { return finding.cause == lastProved_; });
    }
}

} // namespace hitscope
