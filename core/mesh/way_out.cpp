#include "core/mesh/way_out.h"

#include "core/collision/tolerances.h"
#include "core/mesh/least_move.h"

#include <queue>

// A box is free of a triangle once it has taken any one of that triangle's exits. So the way out is a choice of exits:
//
//  1. Try the shortest move that is still open.
//  2. If the moved box overlaps nothing, that is the way out.
//  3. Otherwise take the triangle that it overlaps most, and open a branch for each of that triangle's exits. A
//     branch's move is the shortest that takes its exit and those of its parents.
//
// A branch's move is never shorter than its parent's, so the first that frees the box is the shortest of all.
namespace hitscope {
namespace {

// However many triangles the box meets, the search may look at each this often.
constexpr std::size_t leastTries = 20;

class WayOutSearch {
public:
    WayOutSearch(Neighborhood& around, double reach, std::size_t workLimit, MeshTrace* trace)
        : around_(around), reach_(reach), workLimit_(workLimit), trace_(trace) {}

    WayOut runWithFacesOnly(const Obstruction& deepest) {
        facesOnly_ = true;
        branchOn(deepest, noParent, Vec3::Zero(), 0);
        return search();
    }

    WayOut run(const Obstruction& deepest) {
        // No way out is shorter than the deepest triangle's own. Nine times in ten that frees the box.
        const TriangleExit& own = deepest.nearestExit;
        const Vec3 move = own.distance * own.normal;
        if (own.distance > reach_) {
            return {WayOut::Outcome::NoneInReach};
        }
        const std::optional<Obstruction> blocker = tryMove(move, std::span(&own, 1));
        if (!blocker) {
            WayOut way{WayOut::Outcome::Found, move};
            way.supports.add(own);
            return way;
        }
        branchOn(deepest, noParent, Vec3::Zero(), 1);
        branchOn(*blocker, 0, move, 0);
        return search();
    }

private:
    static constexpr std::size_t noParent = SIZE_MAX;

    struct Branch {
        TriangleExit exit;
        double slack;
        std::size_t parent;
        std::size_t firstSibling;
    };

    struct OpenBranch {
        double length; // Of its move. Until that is solved for, a length that it cannot beat.
        std::size_t branch;
        std::optional<Vec3> move;

        bool operator<(const OpenBranch& other) const {
            return std::pair(length, branch) > std::pair(other.length, other.branch);
        }
    };

    WayOut search() {
        while (!open_.empty()) {
            if (around_.work() + limitsSolved_ > workLimit_ + leastTries * around_.neighbors().size()) {
                return {WayOut::Outcome::TooMuchWork};
            }
            const OpenBranch next = open_.top();
            open_.pop();
            if (!next.move) {
                if (const auto move = solve(next.branch); move && move->norm() <= reach_) {
                    open_.push({move->norm(), next.branch, move});
                }
            } else if (const auto blocker = tryMove(*next.move, exitsOf(next.branch))) {
                branchOn(*blocker, next.branch, *next.move, 0);
            } else {
                return freedBy(*next.move, next.branch);
            }
        }
        return {WayOut::Outcome::NoneInReach};
    }

    std::optional<Obstruction> tryMove(const Vec3& move, std::span<const TriangleExit> exits) {
        std::optional<Obstruction> blocker = around_.worstObstruction(move, exits);
        if (trace_ != nullptr) {
            trace_->emplace_back(MoveStep{move,
                                          {exits.begin(), exits.end()},
                                          blocker ? std::optional(blocker->nearestExit.triangle) : std::nullopt,
                                          blocker ? blocker->overlap : 0,
                                          facesOnly_});
        }
        return blocker;
    }

    // The nearest exit comes first. The first `alreadyTried` branches are not opened.
    void branchOn(const Obstruction& blocker, std::size_t parent, const Vec3& parentMove, std::size_t alreadyTried) {
        const TriangleExit& nearest = blocker.nearestExit;
        const auto exits = around_.exitsFrom(nearest.triangle, blocker.triangle, blocker.metAtStart);
        const auto shortfall = [&](const TriangleExit& exit) {
            const bool isNearest = exit.axis == nearest.axis && exit.normal.dot(nearest.normal) > 0;
            return isNearest ? -std::numeric_limits<double>::infinity() : exit.distance - exit.normal.dot(parentMove);
        };
        FixedList<std::pair<double, const TriangleExit*>, exitCount> order;
        for (const TriangleExit& exit : exits) {
            if (exit.distance <= reach_ && (!facesOnly_ || familyOf(exit.axis) != AxisFamily::Edge)) {
                order.add({shortfall(exit), &exit});
            }
        }
        std::ranges::sort(order);
        const double slack = roundingOf(around_.box(), blocker.triangle);
        const std::size_t first = branches_.size();
        for (const auto& [key, exit] : order) {
            branches_.push_back({*exit, slack, parent, first});
        }
        for (std::size_t branch = first + alreadyTried; branch < branches_.size(); ++branch) {
            open_.push({std::max(parentMove.norm(), branches_[branch].exit.distance), branch, {}});
        }
    }

    // A branch leaves out the moves that take an earlier sibling's exit, since that sibling has them. Without this, the
    // same moves would be reached by ever more routes.
    std::optional<Vec3> solve(std::size_t branch) {
        limits_.clear();
        for (std::size_t at = branch; at != noParent; at = branches_[at].parent) {
            const Branch& own = branches_[at];
            limits_.push_back({own.exit.normal, own.exit.distance, own.slack});
            for (std::size_t sibling = own.firstSibling; sibling < at; ++sibling) {
                const TriangleExit& passed = branches_[sibling].exit;
                limits_.push_back({-passed.normal, 2 * own.slack - passed.distance, own.slack});
            }
        }
        limitsSolved_ += limits_.size();
        return leastMove(limits_);
    }

    std::span<const TriangleExit> exitsOf(std::size_t branch) {
        exits_.clear();
        for (std::size_t at = branch; at != noParent; at = branches_[at].parent) {
            exits_.push_back(branches_[at].exit);
        }
        std::ranges::reverse(exits_);
        return exits_;
    }

    [[nodiscard]] WayOut freedBy(const Vec3& move, std::size_t branch) const {
        WayOut way{WayOut::Outcome::Found, move};
        for (std::size_t at = branch; at != noParent && !way.supports.full(); at = branches_[at].parent) {
            if (const Branch& own = branches_[at]; own.exit.normal.dot(move) <= own.exit.distance + 2 * own.slack) {
                way.supports.add(own.exit);
            }
        }
        return way;
    }

    Neighborhood& around_;
    double reach_;
    std::size_t workLimit_;
    MeshTrace* trace_;
    std::vector<Branch> branches_;
    std::priority_queue<OpenBranch> open_;
    std::vector<MoveLimit> limits_;
    std::vector<TriangleExit> exits_;
    std::size_t limitsSolved_ = 0;
    bool facesOnly_ = false;
};

} // namespace

WayOut findWayOut(Neighborhood& around, double reach, std::size_t workLimit, MeshTrace* trace) {
    const std::optional<Obstruction> deepest = around.deepest();
    if (!deepest) {
        return {WayOut::Outcome::Found};
    }
    WayOut way = WayOutSearch(around, reach, workLimit, trace).run(*deepest);
    // As for a pair, a way out by an edge axis must beat those by face axes even with the edge bias added.
    const auto isByEdge = [](const TriangleExit& exit) { return familyOf(exit.axis) == AxisFamily::Edge; };
    if (const EdgeBias bias = around.options().edgeBias;
        bias != EdgeBias{} && std::ranges::any_of(way.supports, isByEdge)) {
        const double biased = std::min(reach, bias.scoreOf(Axis::Edge0X, way.move.norm()));
        if (WayOut byFaces = WayOutSearch(around, biased, workLimit, trace).runWithFacesOnly(*deepest);
            byFaces.found()) {
            return byFaces;
        }
    }
    return way;
}

} // namespace hitscope
