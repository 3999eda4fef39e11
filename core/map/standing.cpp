#include "core/map/standing.h"

#include "core/base/input_error.h"
#include "core/map/probe.h"

// A large box covers many linedefs and things, and the box one cell further on covers nearly the same. So the grid is
// halved again and again, and each block passes on only what can still decide a verdict in it: all that some of its
// boxes touch and others do not, and the few most telling of those that they all touch.
namespace hitscope {
namespace {

struct CellBlock {
    int column, row, columns, rows;
};

class StandSurveyor {
public:
    StandSurveyor(const Level& level, const PositionQuery& query, const SampleGrid& grid, const std::stop_token& stop)
        : level_(level), query_(query), radius_(query.body.radius), grid_(grid), stop_(stop),
          reasons_(static_cast<std::size_t>(grid.columns) * grid.rows) {}

    std::vector<std::optional<BlockReason>> run() {
        const CellBlock all{0, 0, grid_.columns, grid_.rows};
        placeBoxOver(all, 1);
        survey(all, obstaclesNear(level_, query_));
        return std::move(reasons_);
    }

private:
    // With `side` 1, the box holds those of all the block's cells. With -1 they all hold it, if its radius is positive.
    void placeBoxOver(const CellBlock& block, double side) {
        const Point2 first = grid_.centerOf(block.column, block.row);
        const Point2 last = grid_.centerOf(block.column + block.columns - 1, block.row + block.rows - 1);
        constexpr double rounding = 1e-6;
        query_.position = (first + last) * 0.5;
        query_.body.radius = radius_ + side * (std::max(last.x - first.x, last.y - first.y) / 2 + rounding);
    }

    std::vector<MapObstacle> narrowed(const CellBlock& block, std::span<const MapObstacle> obstacles) {
        std::vector<MapObstacle> kept;
        std::vector<std::pair<MapObstacle, Influence>> touchedByAll;
        for (const MapObstacle obstacle : obstacles) {
            placeBoxOver(block, 1);
            if (!influenceOf(level_, query_, obstacle)) {
                continue;
            }
            placeBoxOver(block, -1);
            const auto sure = query_.body.radius > 0 ? influenceOf(level_, query_, obstacle) : std::nullopt;
            if (sure && sure->reason == BlockReason::OneSided) {
                return {obstacle}; // No reason that an obstacle gives comes before a wall.
            }
            if (sure) {
                touchedByAll.emplace_back(obstacle, *sure);
            } else {
                kept.push_back(obstacle);
            }
        }
        const auto keepLeast = [&](const auto& measure) {
            const auto least =
                std::ranges::min_element(touchedByAll, {}, [&](const auto& one) { return measure(one.second); });
            if (least != touchedByAll.end() && std::ranges::count(kept, least->first) == 0) {
                kept.push_back(least->first);
            }
        };
        keepLeast([](const Influence& one) { return std::pair(!one.reason, one.reason); });
        keepLeast([](const Influence& one) { return -one.highestFloor; });
        keepLeast([](const Influence& one) { return one.lowestFloor; });
        keepLeast([](const Influence& one) { return one.lowestCeiling; });
        return kept;
    }

    void survey(const CellBlock& block, std::span<const MapObstacle> obstacles) {
        constexpr int fewCells = 8;
        if (block.columns * block.rows <= fewCells) {
            judgeCells(block, obstacles);
            return;
        }
        throwIfCanceled(stop_);
        const std::vector<MapObstacle> kept = narrowed(block, obstacles);
        CellBlock first = block;
        CellBlock second = block;
        if (block.columns > block.rows) {
            second.column += first.columns = block.columns / 2;
            second.columns -= first.columns;
        } else {
            second.row += first.rows = block.rows / 2;
            second.rows -= first.rows;
        }
        survey(first, kept);
        survey(second, kept);
    }

    void judgeCells(const CellBlock& block, std::span<const MapObstacle> obstacles) {
        query_.body.radius = radius_;
        for (int row = block.row; row < block.row + block.rows; ++row) {
            for (int column = block.column; column < block.column + block.columns; ++column) {
                query_.position = grid_.centerOf(column, row);
                reasons_[static_cast<std::size_t>(row) * grid_.columns + column] =
                    firstBlockReasonAmong(level_, query_, obstacles);
            }
        }
    }

    const Level& level_;
    PositionQuery query_;
    double radius_;
    const SampleGrid& grid_;
    const std::stop_token& stop_;
    std::vector<std::optional<BlockReason>> reasons_;
};

} // namespace

std::vector<std::optional<BlockReason>> blockReasonsOver(const Level& level, const PositionQuery& query,
                                                         const SampleGrid& grid, const std::stop_token& stop) {
    return StandSurveyor(level, query, grid, stop).run();
}

} // namespace hitscope
