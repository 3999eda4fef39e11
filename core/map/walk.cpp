#include "core/map/walk.h"

#include "core/base/input_error.h"
#include "core/map/probe.h"

#include <deque>

namespace hitscope {
namespace {

// Bounds the work of one mouse move. A walk that runs out of strides stops short.
constexpr int maxStrides = 20'000;
// A large box may be stopped by any number of lines, and trying to slide along each is a query over them all.
constexpr std::size_t mostSlideDirections = 8;
constexpr double shortestMove = 1.0 / 64;

double strideOf(const MoverBody& body) {
    return std::min(body.radius / 2, 4.0);
}

// Blockers with the same key are one obstacle: a height rule's is its sector, through whichever linedef it is met.
auto keyOf(const Blocker& blocker) {
    constexpr std::uint32_t none = ~0U;
    return std::array{static_cast<std::uint32_t>(blocker.reason), blocker.thing.value_or(none),
                      blocker.sector.value_or(none), blocker.sector ? none : blocker.linedef.value_or(none)};
}

class Walker {
public:
    Walker(const Level& level, const PositionQuery& start, const std::stop_token& stop)
        : level_(level), query_(start), stop_(stop) {
        const PositionResult result = probe(level, start);
        walk_ = {start.position, result.z, {}};
        noteStuckIn(result.blockers);
    }

    Walk toward(Point2 target) {
        for (int stride = 0; stride < maxStrides && walk_.position != target; ++stride) {
            const Point2 from = walk_.position;
            const double z = walk_.z;
            const double distance = length(target - from);
            const double reach = strideOf(query_.body);
            const Point2 next = distance <= reach ? target : from + (target - from) * (reach / distance);
            const bool moved = tryMove(next);
            if (!moved) {
                const std::vector<Blocker> blockers = refusedBy_;
                closeIn(next - from);
                slide(target, reach, blockers);
            }
            walk_.trail.push_back({walk_.position, next, z});
            if (!moved && length(target - walk_.position) > distance - shortestMove) {
                break;
            }
        }
        return std::move(walk_);
    }

private:
    [[nodiscard]] double clearance(const Blocker& blocker, Point2 position) const {
        const Map& map = level_.map;
        if (blocker.thing) {
            return blocker.reason == BlockReason::Thing ? length(map.things[*blocker.thing].position - position) : 0;
        }
        return blocker.linedef ? length(closestOnSegment(position, map.start(map.linedefs[*blocker.linedef]),
                                                         map.end(map.linedefs[*blocker.linedef])) -
                                        position)
                               : 0;
    }

    [[nodiscard]] bool backsOutOf(const Blocker& blocker, Point2 position) const {
        return std::ranges::any_of(std::ranges::equal_range(stuckIn_, keyOf(blocker), {}, keyOf),
                                   [&](const Blocker& known) {
                                       return (!known.linedef || blocker.linedef) &&
                                              clearance(known, position) >= clearance(known, walk_.position);
                                   });
    }

    void noteStuckIn(const std::vector<Blocker>& blockers) {
        stuckIn_ = blockers;
        std::ranges::sort(stuckIn_, {}, keyOf);
    }

    // Whether a line or a thing that has refused a move of this walk refuses this one too.
    [[nodiscard]] bool stillRefuses(const Blocker& blocker) const {
        const MapObstacle obstacle = blocker.thing ? MapObstacle{MapObstacle::Kind::Thing, *blocker.thing}
                                                   : MapObstacle{MapObstacle::Kind::Linedef, blocker.linedef.value()};
        const auto influence = influenceOf(level_, query_, obstacle);
        return influence && influence->reason == blocker.reason && !backsOutOf(blocker, query_.position);
    }

    // For the many small moves around a refusal, most of which fail for the same reason and need no whole query.
    bool surelyRefused(Point2 position) {
        query_.position = position;
        return std::ranges::any_of(refusers_, [&](const Blocker& blocker) { return stillRefuses(blocker); });
    }

    bool tryNearby(Point2 position) { return !surelyRefused(position) && tryMove(position); }

    void noteRefusers(const std::vector<Blocker>& blockers) {
        constexpr std::size_t mostKept = 256;
        refusedBy_ = blockers;
        std::size_t noted = 0;
        for (const Blocker& blocker : blockers) {
            const bool byItself = blocker.reason > BlockReason::OutsideMap && blocker.reason <= BlockReason::Thing;
            if (noted < mostKept / 16 && byItself && !backsOutOf(blocker, query_.position)) {
                refusers_.push_front(blocker);
                ++noted;
            }
        }
        refusers_.resize(std::min(refusers_.size(), mostKept));
    }

    bool tryMove(Point2 position) {
        throwIfCanceled(stop_);
        query_.position = position;
        query_.z = walk_.z;
        const PositionResult result = probe(level_, query_);
        if (!std::ranges::all_of(result.blockers,
                                 [&](const Blocker& blocker) { return backsOutOf(blocker, position); })) {
            noteRefusers(result.blockers);
            return false;
        }
        noteStuckIn(result.blockers);
        walk_.position = position;
        walk_.z = result.allowed() ? result.floor.height : walk_.z;
        return true;
    }

    // Takes as much of a blocked move as fits. Walls mostly lie on whole numbers, so it tries to end on one.
    void closeIn(Point2 move) {
        // Mostly it is what has refused the whole move that decides how much fits, and one query confirms that.
        Point2 furthest = walk_.position;
        for (Point2 part = move; length(part) > shortestMove;) {
            part = part * 0.5;
            furthest = surelyRefused(furthest + part) ? furthest : furthest + part;
        }
        const bool confirmed = furthest == walk_.position || tryMove(furthest);
        while (!confirmed && length(move) > shortestMove) {
            move = move * 0.5;
            tryNearby(walk_.position + move);
        }
        const auto snapped = [](double value) {
            return std::abs(std::round(value) - value) <= shortestMove ? std::round(value) : value;
        };
        if (const Point2 whole{snapped(walk_.position.x), snapped(walk_.position.y)}; whole != walk_.position) {
            tryNearby(whole);
        }
    }

    // Along the blocking lines first; the box's own sides slide past corners and things.
    void slide(Point2 target, double reach, const std::vector<Blocker>& blockers) {
        std::vector<Point2> directions;
        for (const Blocker& blocker : blockers) {
            if (!blocker.linedef) {
                continue;
            }
            const Linedef& line = level_.map.linedefs[*blocker.linedef];
            const Point2 along = level_.map.end(line) - level_.map.start(line);
            const auto parallel = [&](Point2 known) { return std::abs(cross(known, along)) < 1e-9 * length(along); };
            if (length(along) > 0 && directions.size() < mostSlideDirections &&
                std::ranges::none_of(directions, parallel)) {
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
            if (!tryNearby(from + direction * distance)) {
                closeIn(direction * distance);
            }
            if (length(walk_.position - from) >= shortestMove) {
                return;
            }
        }
    }

    const Level& level_;
    PositionQuery query_;
    const std::stop_token& stop_;
    Walk walk_;
    std::vector<Blocker> stuckIn_; // Sorted by key.
    std::vector<Blocker> refusedBy_;
    std::deque<Blocker> refusers_; // The latest first.
};

} // namespace

Walk walk(const Level& level, const PositionQuery& start, Point2 target, const std::stop_token& stop) {
    return Walker(level, start, stop).toward(target);
}

double carriedHeight(const Level& level, const PositionQuery& start, Point2 target, const std::stop_token& stop) {
    const Point2 way = target - start.position;
    const int strides =
        static_cast<int>(std::clamp(std::ceil(length(way) / strideOf(start.body)), 1.0, double{maxStrides}));
    PositionQuery query = start;
    double z = probe(level, start).z;
    // The target itself is left out: it is judged from the height at which the mover arrives.
    for (int stride = 0; stride < strides; ++stride) {
        throwIfCanceled(stop);
        query.position = start.position + way * (static_cast<double>(stride) / strides);
        query.z = z;
        if (const PositionResult result = probe(level, query); result.allowed()) {
            z = result.floor.height;
        }
    }
    return z;
}

} // namespace hitscope
