#include "core/engines/diagnosis/agreement.h"

namespace hitscope {
namespace {

constexpr double floatEpsilon = std::numeric_limits<float>::epsilon();
constexpr double unitLengthTolerance = 1e-4;
// Axes closer than this push the same way, so passing from one to the other changes nothing.
constexpr double parallelCosine = 1 - 1e-9;

template <class Matrix>
Matrix throughFloat(const Matrix& values) {
    // Through a volatile, since GCC 12 folds a vectorized double-float-double round trip away.
    return values.unaryExpr([](double value) {
        const volatile auto rounded = static_cast<float>(value);
        return double{rounded};
    });
}

} // namespace

double floatTolerance(const Box& box, const Triangle& triangle) {
    double furthest = box.center.cwiseAbs().maxCoeff();
    for (const Vec3& vertex : triangle.vertices) {
        furthest = std::max(furthest, vertex.cwiseAbs().maxCoeff());
    }
    // Storing the coordinates, then some dozens of operations on numbers of the box's size.
    return floatEpsilon * (2 * furthest + 64 * box.halfExtents.maxCoeff());
}

bool agrees(const PairQuery& query, const PairResult& result, const Answer& answer) {
    const double tolerance = floatTolerance(query.box, query.triangle);
    if (!answer.hit) {
        return result.verdict != Verdict::Overlapping || result.depth <= tolerance;
    }
    if (!answer.finite()) {
        return false;
    }
    if (!result.hit()) {
        // The first axis that separates need not show the widest gap.
        const auto table = measureAxes(query);
        const auto wide = [&](const AxisShadows& axis) {
            return query.options.tests(axis.axis) && !axis.zeroLength && axis.overlap < -tolerance;
        };
        if (std::ranges::any_of(table, wide)) {
            return false;
        }
    }
    if (answer.depth && std::abs(*answer.depth - result.depth) > 2 * tolerance) {
        return false;
    }
    if (!answer.normal) {
        return true;
    }
    // Any direction that frees the box as soon as ours does is a tie.
    return std::abs(answer.normal->norm() - 1) <= unitLengthTolerance &&
           std::abs(overlapAlong(query.box, query.triangle, answer.normal->normalized()) - result.depth) <=
               3 * tolerance;
}

Closeness measureCloseness(const PairQuery& query, const PairResult& result) {
    Closeness closeness;
    for (const AxisShadows& axis : measureAxes(query)) {
        const bool rival = result.hit() && query.options.tests(axis.axis) && !axis.zeroLength &&
                           axis.direction.dot(result.normal) < parallelCosine;
        if (rival && (closeness.runnerUp == Axis::None || axis.overlap - result.depth < closeness.lead)) {
            closeness.runnerUp = axis.axis;
            closeness.lead = axis.overlap - result.depth;
        }
    }
    PairQuery rounded = query;
    rounded.box.center = throughFloat(query.box.center);
    rounded.box.halfExtents = throughFloat(query.box.halfExtents);
    rounded.box.axes = rotationOf(Quat(throughFloat(Quat(query.box.axes).coeffs())));
    for (Vec3& vertex : rounded.triangle.vertices) {
        vertex = throughFloat(vertex);
    }
    closeness.inFloat = collide(rounded);
    closeness.floatChangesVerdict = closeness.inFloat.verdict != result.verdict;
    closeness.floatChangesAxis = result.hit() && closeness.inFloat.hit() && closeness.inFloat.axis != result.axis;
    return closeness;
}

} // namespace hitscope
