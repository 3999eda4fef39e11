#pragma once

#include "core/collision/detail/local_pair.h"
#include "core/collision/pair_trace.h"

#include <utility>

namespace hitscope::detail {

// One axis in box space, facing the way it would push the box.
struct Projection {
    Axis axis = Axis::None;
    bool zeroLength = false;
    Vec3 direction = Vec3::Zero();
    double radius = 0; // The box's shadow is [-radius, radius].
    double low = 0;    // The triangle's shadow.
    double high = 0;

    [[nodiscard]] double overlap() const { return high + radius; }
    // Whichever way the push goes, this is the overlap that decides whether the shapes meet.
    [[nodiscard]] double leastOverlap() const { return std::min(high, -low) + radius; }

    void reverse() {
        direction = -direction;
        low = -std::exchange(high, -low);
    }
};

template <Axis A>
Projection projectUnsigned(const LocalPair& pair) {
    if constexpr (familyOf(A) == AxisFamily::Triangle) {
        const Vec3& n = pair.front;
        const auto [low, high] =
            std::minmax({n.dot(pair.vertices[0]), n.dot(pair.vertices[1]), n.dot(pair.vertices[2])});
        return {A, pair.collapsed, n, n.cwiseAbs().dot(pair.half), low, high};
    } else if constexpr (familyOf(A) == AxisFamily::Box) {
        constexpr int j = boxAxisOf(A);
        return {A, false, Vec3::Unit(j), pair.half[j], pair.low[j], pair.high[j]};
    } else {
        constexpr int i = triangleEdgeOf(A);
        constexpr int u = (boxAxisOf(A) + 1) % 3;
        constexpr int v = (boxAxisOf(A) + 2) % 3;
        const Vec3& edge = pair.edges[i];
        const double length = std::sqrt(edge[u] * edge[u] + edge[v] * edge[v]);
        if (length <= pair.noise) {
            return {.axis = A, .zeroLength = true};
        }
        Vec3 n = Vec3::Zero();
        n[u] = edge[v] / length;
        n[v] = -edge[u] / length;
        // Both ends of the edge cast the same shadow.
        const double ofEdge = n[u] * pair.vertices[i][u] + n[v] * pair.vertices[i][v];
        const double ofApex = n[u] * pair.vertices[(i + 2) % 3][u] + n[v] * pair.vertices[(i + 2) % 3][v];
        const double radius = std::abs(n[u]) * pair.half[u] + std::abs(n[v]) * pair.half[v];
        return {A, false, n, radius, std::min(ofEdge, ofApex), std::max(ofEdge, ofApex)};
    }
}

template <Axis A>
Projection project(const LocalPair& pair, bool oneSided) {
    Projection projection = projectUnsigned<A>(pair);
    const double frontward = oneSided ? projection.direction.dot(pair.front) : 0;
    const bool backIsShorter = -projection.low < projection.high - pair.noise;
    if (std::abs(frontward) > noiseRatio ? frontward < 0 : backIsShorter) {
        projection.reverse();
    }
    return projection;
}

// Calls visit.operator()<A>() for each axis in order, until one call returns false.
template <class Visit>
bool forEachAxis(const Visit& visit) {
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
        return (visit.template operator()<allAxes[I]>() && ...);
    }(std::make_index_sequence<axisCount>());
}

struct AxisSearch {
    Projection winner; // Or the axis that separates.
    WinReason reason = WinReason::LeastOverlap;
    double leastOverlap = std::numeric_limits<double>::infinity();
    bool separated = false;
};

inline AxisOutcome judge(const Projection& challenger, const Projection& leader, const LocalPair& pair, EdgeBias bias) {
    if (challenger.leastOverlap() < -pair.touch) {
        return AxisOutcome::Separates;
    }
    if (leader.axis == Axis::None) {
        return AxisOutcome::TakesLead;
    }
    if (challenger.overlap() > leader.overlap() + pair.noise) {
        return AxisOutcome::Loses;
    }
    if (challenger.overlap() >= leader.overlap() - pair.noise) {
        return AxisOutcome::Ties;
    }
    const bool biased = familyOf(challenger.axis) == AxisFamily::Edge && familyOf(leader.axis) != AxisFamily::Edge;
    const bool heldBack = biased && challenger.overlap() * bias.factor + bias.slack >= leader.overlap();
    return heldBack ? AxisOutcome::HeldBackByBias : AxisOutcome::TakesLead;
}

template <class Observer>
AxisSearch searchAxes(const LocalPair& pair, const PairOptions& options, Observer& observer) {
    const bool fixedMethod = options.policy != ContactPolicy::Automatic;
    const Axis preferred = fixedMethod ? Axis::TriangleNormal : options.forced;
    AxisSearch search;
    Projection preferredProjection;
    search.separated = !forEachAxis([&]<Axis A>() {
        const Projection projection = project<A>(pair, options.oneSided);
        if (A == preferred && !projection.zeroLength) {
            preferredProjection = projection;
        }
        if (!options.tests(A) || projection.zeroLength) {
            observer.axis(projection, options.tests(A) ? AxisOutcome::ZeroLength : AxisOutcome::Disabled,
                          search.winner);
            return true;
        }
        const AxisOutcome outcome = judge(projection, search.winner, pair, options.edgeBias);
        search.leastOverlap = std::min(search.leastOverlap, projection.leastOverlap());
        if (outcome == AxisOutcome::Separates) {
            const Projection shortWay = project<A>(pair, false);
            observer.axis(shortWay, outcome, search.winner);
            search.winner = shortWay;
            return false;
        }
        observer.axis(projection, outcome, search.winner);
        if (outcome == AxisOutcome::TakesLead) {
            search.winner = projection;
        }
        return true;
    });
    if (!search.separated && preferredProjection.axis != Axis::None) {
        search.winner = preferredProjection;
        search.reason = fixedMethod ? WinReason::Policy : WinReason::Forced;
    }
    return search;
}

} // namespace hitscope::detail
