#include "core/map/walk.h"

#include "core/map/probe.h"

namespace hitscope {
namespace {

// Bounds the work of one mouse move. A walk that runs out of strides stops short.
constexpr int maxStrides = 20'000;
constexpr double shortestMove = 1.0 / 64;

double strideOf(const MoverBody& body) {
    return std::min(body.radius / 2, 4.0);
}

class Walker {
public:
    Walker(const Level& level, const PositionQuery& start) : level_(level), query_(start) {
        walk_ = {start.position, probe(level, start).z, {}};
    }

    Walk toward(Point2 target) {
        for (int stride = 0; stride < maxStrides && walk_.position != target; ++stride) {
            const Point2 from = walk_.position;
            const double z = walk_.z;
            const double distance = length(target - from);
            const double reach = strideOf(query_.body);
            const Point2 next = distance <= reach ? target : from + (target - from) * (reach / distance);
            const PositionResult result = tryMove(next);
            if (!result.allowed()) {
                closeIn(next - from);
                slide(target, reach, result);
            }
            walk_.trail.push_back({walk_.position, next, z});
            if (!result.allowed() && length(target - walk_.position) > distance - shortestMove) {
                break;
            }
        }
        return std::move(walk_);
    }

private:
    PositionResult tryMove(Point2 position) {
        query_.position = position;
        query_.z = walk_.z;
        PositionResult result = probe(level_, query_);
        if (result.allowed()) {
            walk_.position = position;
            walk_.z = result.floor.height;
        }
        return result;
    }

    // Takes as much of a blocked move as fits. Walls mostly lie on whole numbers, so it tries to end on one.
    void closeIn(Point2 move) {
        while (length(move) > shortestMove) {
            move = move * 0.5;
            tryMove(walk_.position + move);
        }
        const auto snapped = [](double value) {
            return std::abs(std::round(value) - value) <= shortestMove ? std::round(value) : value;
        };
        tryMove({snapped(walk_.position.x), snapped(walk_.position.y)});
    }

    // Along the blocking lines first; the box's own sides slide past corners and things.
    void slide(Point2 target, double reach, const PositionResult& blocked) {
        std::vector<Point2> directions;
        for (const Blocker& blocker : blocked.blockers) {
            if (!blocker.linedef) {
                continue;
            }
            const Linedef& line = level_.map.linedefs[*blocker.linedef];
            if (const Point2 along = level_.map.end(line) - level_.map.start(line); length(along) > 0) {
                directions.push_back(along * (1 / length(along)));
            }
        }
        directions.insert(directions.end(), {{1, 0}, {0, 1}});
        for (const Point2 direction : directions) {
            const double distance = std::clamp(dot(target - walk_.position, direction), -reach, reach);
            const Point2 from = walk_.position;
            if (std::abs(distance) < shortestMove) {
                continue;
            }
            if (!tryMove(from + direction * distance).allowed()) {
                closeIn(direction * distance);
            }
            if (length(walk_.position - from) >= shortestMove) {
                return;
            }
        }
    }

    const Level& level_;
    PositionQuery query_;
    Walk walk_;
};

} // namespace

Walk walk(const Level& level, const PositionQuery& start, Point2 target) {
    return Walker(level, start).toward(target);
}

double carriedHeight(const Level& level, const PositionQuery& start, Point2 target) {
    const Point2 way = target - start.position;
    const int strides =
        static_cast<int>(std::clamp(std::ceil(length(way) / strideOf(start.body)), 1.0, double{maxStrides}));
    PositionQuery query = start;
    double z = probe(level, start).z;
    // The target itself is left out: it is judged from the height at which the mover arrives.
    for (int stride = 0; stride < strides; ++stride) {
        query.position = start.position + way * (static_cast<double>(stride) / strides);
        query.z = z;
        if (const PositionResult result = probe(level, query); result.allowed()) {
            z = result.floor.height;
        }
    }
    return z;
}

} // namespace hitscope
