#include "core/map/line_problems.h"

#include <fmt/format.h>

#include <set>
#include <tuple>

namespace hitscope {
namespace {

void findZeroLengths(const Map& map, std::vector<MapProblem>& problems) {
    for (LinedefId id = 0; id < map.linedefs.size(); ++id) {
        const Linedef& line = map.linedefs[id];
        if (line.usable && map.start(line) == map.end(line)) {
            problems.push_back(
                {ProblemKind::ZeroLength, fmt::format("Linedef {} has no length", id), map.start(line), id});
        }
    }
}

// A closed sector has as many sides arriving at each point as leaving it.
void findUnclosedSectors(const Map& map, std::vector<MapProblem>& problems) {
    std::vector<std::tuple<SectorId, Point2, int>> ends;
    for (const Linedef& line : map.linedefs) {
        for (const auto& [sector, sign] : {std::pair(line.front, 1), {line.back, -1}}) {
            if (line.usable && sector != noSector && line.front != line.back) {
                ends.emplace_back(sector, map.start(line), sign);
                ends.emplace_back(sector, map.end(line), -sign);
            }
        }
    }
    std::ranges::sort(ends);
    SectorId reported = noSector;
    for (std::size_t i = 0; i < ends.size();) {
        const SectorId sector = std::get<0>(ends[i]);
        const Point2 point = std::get<1>(ends[i]);
        int balance = 0;
        for (; i < ends.size() && std::get<0>(ends[i]) == sector && std::get<1>(ends[i]) == point; ++i) {
            balance += std::get<2>(ends[i]);
        }
        if (balance != 0 && sector != reported) {
            reported = sector;
            problems.push_back({ProblemKind::UnclosedSector,
                                fmt::format("Sector {} is not closed at ({:g}, {:g})", sector, point.x, point.y),
                                point,
                                {},
                                sector});
        }
    }
}

// Two linedefs overlap when they share a piece, and otherwise cross when both run on through one point.
void findMeetings(const Map& map, const Triangulation& triangulation, std::vector<MapProblem>& problems) {
    using Span = std::tuple<Point2, Point2, LinedefId>;
    std::vector<Span> pieces;
    std::vector<Span> throughPoints;
    for (const Triangulation::Piece& piece : triangulation.pieces) {
        pieces.emplace_back(std::min(piece.from, piece.to), std::max(piece.from, piece.to), piece.linedef);
        if (piece.to != map.end(map.linedefs[piece.linedef])) {
            throughPoints.emplace_back(piece.to, piece.to, piece.linedef);
        }
    }
    std::set<std::pair<LinedefId, LinedefId>> reported;
    const auto reportRepeats = [&](std::vector<Span>& spans, ProblemKind kind, std::string_view verb) {
        std::ranges::sort(spans);
        for (std::size_t i = 1; i < spans.size(); ++i) {
            const auto& [from, to, first] = spans[i - 1];
            const auto& [nextFrom, nextTo, second] = spans[i];
            if (from == nextFrom && to == nextTo && reported.emplace(first, second).second) {
                problems.push_back({kind, fmt::format("Linedefs {} and {} {}", first, second, verb), (from + to) * 0.5,
                                    first, map.linedefs[first].front});
            }
        }
    };
    reportRepeats(pieces, ProblemKind::OverlappingLinedefs, "overlap");
    reportRepeats(throughPoints, ProblemKind::CrossingLinedefs, "cross");
}

} // namespace

std::vector<MapProblem> findLineProblems(const Map& map, const Triangulation& triangulation) {
    std::vector<MapProblem> problems;
    findZeroLengths(map, problems);
    findUnclosedSectors(map, problems);
    findMeetings(map, triangulation, problems);
    return problems;
}

} // namespace hitscope
