#include "core/mesh/least_move.h"

// The limits are taken one at a time. If the best move so far breaks the next one, the new best lies on that limit's
// plane. So the same problem is solved again in that plane, and if need be on a line in it.
namespace hitscope {
namespace {

// Planes that meet at a smaller sine than this are parallel.
constexpr double parallelSine = 1e-14;

// `nearest` is the point of the line that is nearest to no move at all.
std::optional<Vec3> leastOnLine(const Vec3& nearest, const Vec3& along, std::span<const MoveLimit> limits) {
    Vec3 move = nearest;
    for (const MoveLimit& limit : limits) {
        if (!limit.allows(move)) {
            const double slope = limit.normal.dot(along);
            if (std::abs(slope) < parallelSine) {
                return std::nullopt;
            }
            move = nearest + along * ((limit.distance - limit.normal.dot(nearest)) / slope);
        }
    }
    // Limits that pull opposite ways have undone each other.
    const bool obeysAll = std::ranges::all_of(limits, [&](const MoveLimit& limit) { return limit.allows(move); });
    return obeysAll ? std::optional(move) : std::nullopt;
}

std::optional<Vec3> leastInPlane(const MoveLimit& plane, std::span<const MoveLimit> limits) {
    const Vec3 nearest = plane.distance * plane.normal;
    std::optional<Vec3> move = nearest;
    for (std::size_t i = 0; move && i < limits.size(); ++i) {
        if (const MoveLimit& limit = limits[i]; !limit.allows(*move)) {
            const Vec3 crease = plane.normal.cross(limit.normal);
            if (crease.norm() < parallelSine) {
                return std::nullopt;
            }
            const Vec3 toward = crease.cross(plane.normal).normalized();
            const double distance = (limit.distance - limit.normal.dot(nearest)) / limit.normal.dot(toward);
            move = leastOnLine(nearest + distance * toward, plane.normal.cross(toward), limits.first(i));
        }
    }
    return move;
}

} // namespace

std::optional<Vec3> leastMove(std::span<const MoveLimit> limits) {
    std::optional<Vec3> move = Vec3::Zero();
    for (std::size_t i = 0; move && i < limits.size(); ++i) {
        if (!limits[i].allows(*move)) {
            move = leastInPlane(limits[i], limits.first(i));
        }
    }
    return move;
}

} // namespace hitscope
