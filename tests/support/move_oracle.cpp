#include "tests/support/move_oracle.h"

#include <Eigen/LU>

#include <algorithm>

namespace hitscope::test {
namespace {

constexpr double flush = 1e-11;

void addIfNew(std::vector<HalfSpace>& spaces, const HalfSpace& space) {
    const auto isSame = [&](const HalfSpace& known) {
        return (known.normal - space.normal).norm() < flush && std::abs(known.distance - space.distance) < flush;
    };
    if (std::ranges::none_of(spaces, isSame)) {
        spaces.push_back(space);
    }
}

std::vector<HalfSpace> hullOf(const Box& box, const Triangle& triangle) {
    const Box centered{Vec3::Zero(), box.halfExtents, box.axes};
    Eigen::Matrix<double, 3, 24> points;
    for (int i = 0; i < 24; ++i) {
        points.col(i) = triangle[i / 8] - box.center - centered.corner(i % 8);
    }
    std::vector<HalfSpace> faces;
    for (int a = 0; a < 24; ++a) {
        for (int b = 0; b < a; ++b) {
            for (int c = 0; c < b; ++c) {
                const Vec3 normal = (points.col(b) - points.col(a)).cross(points.col(c) - points.col(a)).normalized();
                const double level = normal.dot(points.col(a));
                double low = level, high = level;
                for (int i = 0; i < 24 && (high < level + flush || low > level - flush); ++i) {
                    low = std::min(low, normal.dot(points.col(i)));
                    high = std::max(high, normal.dot(points.col(i)));
                }
                if (!normal.isZero(0) && high < level + flush) {
                    addIfNew(faces, {normal, high});
                } else if (!normal.isZero(0) && low > level - flush) {
                    addIfNew(faces, {-normal, -low});
                }
            }
        }
    }
    return faces;
}

template <class Accepts>
std::optional<Vec3> shortestOnPlanes(std::span<const HalfSpace> planes, double reach, const Accepts& accepts) {
    std::optional<Vec3> best;
    const auto offer = [&](const Vec3& move) {
        const bool shorter = move.norm() <= (best ? best->norm() : reach);
        best = shorter && accepts(move) ? move : best;
        return shorter;
    };
    const auto meet = [](const HalfSpace& a, const HalfSpace& b, const HalfSpace& c) {
        Mat3 normals;
        normals << a.normal, b.normal, c.normal;
        return Vec3(normals.transpose().partialPivLu().solve(Vec3(a.distance, b.distance, c.distance)));
    };
    offer(Vec3::Zero());
    for (const HalfSpace& plane : planes) {
        offer(plane.distance * plane.normal);
    }
    for (std::size_t a = 0; a < planes.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            const HalfSpace across{planes[a].normal.cross(planes[b].normal).normalized(), 0};
            const bool lineIsNear = offer(meet(planes[a], planes[b], across));
            for (std::size_t c = 0; lineIsNear && c < b; ++c) {
                offer(meet(planes[a], planes[b], planes[c]));
            }
        }
    }
    return best;
}

} // namespace

MoveOracle::MoveOracle(const Box& box, std::span<const Triangle> triangles, double reach) : reach_(reach) {
    const Box reached{box.center, box.halfExtents.array() + reach + 1e-6, box.axes};
    for (const Triangle& triangle : triangles) {
        if (reachesInto(reached, triangle, 0)) {
            hulls_.push_back(hullOf(box, triangle));
        }
    }
}

double MoveOracle::overlapAfter(const Vec3& move) const {
    double deepest = -1e300;
    for (const auto& hull : hulls_) {
        double depth = 1e300;
        for (const HalfSpace& face : hull) {
            depth = std::min(depth, face.distance - face.normal.dot(move));
        }
        deepest = std::max(deepest, depth);
    }
    return deepest;
}

std::optional<Vec3> MoveOracle::shortestFreeMove() const {
    std::vector<HalfSpace> planes;
    for (const auto& hull : hulls_) {
        for (const HalfSpace& face : hull) {
            if (std::abs(face.distance) <= reach_) {
                addIfNew(planes, face);
            }
        }
    }
    return shortestOnPlanes(planes, reach_, [&](const Vec3& move) { return overlapAfter(move) <= 10 * flush; });
}

std::optional<double> MoveOracle::firstTouch(const Vec3& move) const {
    std::optional<double> first;
    for (const auto& hull : hulls_) {
        double in = 0, out = 1;
        for (const HalfSpace& face : hull) {
            const double rate = face.normal.dot(move);
            if (std::abs(rate) > flush) {
                (rate < 0 ? in : out) =
                    rate < 0 ? std::max(in, face.distance / rate) : std::min(out, face.distance / rate);
            } else if (face.distance < -flush) {
                out = -1;
            }
        }
        first = in <= out + flush ? std::min(in, first.value_or(in)) : first;
    }
    return first;
}

std::optional<Vec3> shortestMoveInAll(std::span<const HalfSpace> spaces, double reach) {
    return shortestOnPlanes(spaces, reach, [&](const Vec3& move) {
        return std::ranges::all_of(
            spaces, [&](const HalfSpace& space) { return space.normal.dot(move) >= space.distance - 10 * flush; });
    });
}

bool reachesInto(const Box& box, const Triangle& triangle, double depth) {
    std::vector<Vec3> polygon{box.toLocal(triangle[0]), box.toLocal(triangle[1]), box.toLocal(triangle[2])};
    for (int side = 0; side < 6 && !polygon.empty(); ++side) {
        const auto beyond = [&](const Vec3& point) {
            return (side % 2 == 0 ? 1 : -1) * point[side / 2] - (box.halfExtents[side / 2] - depth);
        };
        std::vector<Vec3> inside;
        for (std::size_t i = 0; i < polygon.size(); ++i) {
            const Vec3 &from = polygon[i], &to = polygon[(i + 1) % polygon.size()];
            if (beyond(from) <= 0) {
                inside.push_back(from);
            }
            if ((beyond(from) <= 0) != (beyond(to) <= 0)) {
                inside.emplace_back(from + (to - from) * beyond(from) / (beyond(from) - beyond(to)));
            }
        }
        polygon = std::move(inside);
    }
    return !polygon.empty();
}

} // namespace hitscope::test
