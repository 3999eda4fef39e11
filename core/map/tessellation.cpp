#include "core/map/tessellation.h"

#include "core/map/line_problems.h"

#include <fmt/format.h>

#include <map>
#include <queue>
#include <set>

namespace hitscope {
namespace {

constexpr std::uint32_t outsideFace = Triangulation::outside;

// The sides of one sector that face a region.
struct Vote {
    double length = 0;
    int sides = 0;
    const Triangulation::Piece* example = nullptr;
};

// Faces that are joined without crossing a linedef. The void votes as noSector.
struct Region {
    std::map<SectorId, Vote> votes;
    std::map<SectorId, Vote> selfReferences; // From linedefs with one sector on both sides.
    bool open = false;                       // It reaches the hull, or wraps around the end of a dividing line.
    bool leaks = false;
    SectorId sector = noSector;
};

class Labeler {
public:
    Labeler(const Map& map, const Triangulation& triangulation)
        : map_(map), faces_(triangulation.faces), pieces_(triangulation.pieces), regionOf_(faces_.size(), outsideFace) {
    }

    [[nodiscard]] bool foundLeaks() const { return std::ranges::any_of(regions_, &Region::leaks); }

    std::vector<SectorId> label(std::vector<MapProblem>& problems) {
        floodRegions();
        collectVotes();
        for (Region& region : regions_) {
            elect(region, problems);
        }
        reportSelfReferences(problems);
        std::vector<SectorId> labels;
        labels.reserve(faces_.size());
        for (const std::uint32_t region : regionOf_) {
            labels.push_back(regions_[region].sector);
        }
        labelLeaksByNearestLine(labels);
        return labels;
    }

private:
    void floodRegions() {
        std::vector<std::uint32_t> stack;
        for (std::uint32_t seed = 0; seed < faces_.size(); ++seed) {
            if (regionOf_[seed] != outsideFace) {
                continue;
            }
            regionOf_[seed] = static_cast<std::uint32_t>(regions_.size());
            Region& region = regions_.emplace_back();
            for (stack.push_back(seed); !stack.empty();) {
                const Triangulation::Face& face = faces_[stack.back()];
                stack.pop_back();
                for (std::size_t i = 0; i < 3; ++i) {
                    const std::uint32_t next = face.neighbors[i];
                    if (face.walled[i]) {
                        continue;
                    }
                    if (next == outsideFace) {
                        region.open = true;
                    } else if (regionOf_[next] == outsideFace) {
                        regionOf_[next] = regionOf_[seed];
                        stack.push_back(next);
                    }
                }
            }
        }
    }

    void collectVotes() {
        for (const Triangulation::Piece& piece : pieces_) {
            const Linedef& line = map_.linedefs[piece.linedef];
            for (const auto& [face, sector] : {std::pair(piece.frontFace, line.front), {piece.backFace, line.back}}) {
                if (face == outsideFace) {
                    continue;
                }
                Region& region = regions_[regionOf_[face]];
                Vote& vote = (line.front == line.back ? region.selfReferences : region.votes)[sector];
                vote = {vote.length + length(piece.to - piece.from), vote.sides + 1, &piece};
            }
            if (line.front != line.back && piece.frontFace != outsideFace && piece.backFace != outsideFace &&
                regionOf_[piece.frontFace] == regionOf_[piece.backFace]) {
                regions_[regionOf_[piece.frontFace]].open = true;
            }
        }
    }

    static void elect(Region& region, std::vector<MapProblem>& problems) {
        const auto& votes = region.votes.empty() && !region.open ? region.selfReferences : region.votes;
        if (votes.empty()) {
            return;
        }
        region.sector = std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second.length; })->first;
        region.leaks = region.open && (votes.size() > 1 || region.sector != noSector);
        for (const auto& [sector, vote] : region.votes) {
            if (sector == region.sector) {
                continue;
            }
            // One or two stray sides are wrong numbers. More are a room that has lost its dividing line.
            region.leaks = region.leaks || (sector != noSector && vote.sides >= 3);
            if (region.open) {
                continue;
            }
            const auto name = [](SectorId id) {
                return id == noSector ? std::string("the void") : fmt::format("sector {}", id);
            };
            problems.push_back({ProblemKind::OverlappingSectors,
                                fmt::format("Linedef {} puts {} where its neighbors put {}", vote.example->linedef,
                                            name(sector), name(region.sector)),
                                (vote.example->from + vote.example->to) * 0.5, vote.example->linedef,
                                sector == noSector ? region.sector : sector});
        }
    }

    // A line with its own sector on both sides is ordinary inside that sector. Elsewhere it is the old trick.
    void reportSelfReferences(std::vector<MapProblem>& problems) const {
        std::map<SectorId, const Triangulation::Piece*> found;
        for (const Region& region : regions_) {
            for (const auto& [sector, vote] : region.selfReferences) {
                if (sector != region.sector && !region.votes.contains(sector)) {
                    found.emplace(sector, vote.example);
                }
            }
        }
        for (const auto& [sector, piece] : found) {
            problems.push_back(
                {ProblemKind::SelfReferencingSector,
                 fmt::format("Sector {} is self-referencing: linedef {} has it on both sides", sector, piece->linedef),
                 (piece->from + piece->to) * 0.5, piece->linedef, sector});
        }
    }

    // Each line spreads from face to face, nearest first, so that none is seen through a wall.
    void labelLeaksByNearestLine(std::vector<SectorId>& labels) const {
        using Claim = std::tuple<double, std::uint32_t, const Triangulation::Piece*>;
        std::priority_queue<Claim, std::vector<Claim>, std::greater<>> claims;
        std::vector<bool> settled(faces_.size());
        const auto centerOf = [&](std::uint32_t face) { return SectorTriangle{faces_[face].corners}.center(); };
        const auto claim = [&](std::uint32_t face, const Triangulation::Piece* piece) {
            if (face != outsideFace && !settled[face] && regions_[regionOf_[face]].leaks) {
                claims.emplace(length(closestOnSegment(centerOf(face), piece->from, piece->to) - centerOf(face)), face,
                               piece);
            }
        };
        for (const Triangulation::Piece& piece : pieces_) {
            if (const Linedef& line = map_.linedefs[piece.linedef]; line.front != line.back) {
                claim(piece.frontFace, &piece);
                claim(piece.backFace, &piece);
            }
        }
        while (!claims.empty()) {
            const auto [distance, face, piece] = claims.top();
            claims.pop();
            if (settled[face]) {
                continue;
            }
            settled[face] = true;
            const Linedef& line = map_.linedefs[piece->linedef];
            labels[face] = cross(piece->to - piece->from, centerOf(face) - piece->from) < 0 ? line.front : line.back;
            for (std::size_t i = 0; i < 3; ++i) {
                if (!faces_[face].walled[i]) {
                    claim(faces_[face].neighbors[i], piece);
                }
            }
        }
    }

    const Map& map_;
    const std::vector<Triangulation::Face>& faces_;
    const std::vector<Triangulation::Piece>& pieces_;
    std::vector<std::uint32_t> regionOf_;
    std::vector<Region> regions_;
};

} // namespace

Tessellation tessellate(const Map& map, const std::stop_token& stop) {
    const Triangulation triangulation = triangulate(map, stop);
    Tessellation result{{}, findLineProblems(map, triangulation)};
    Labeler labeler(map, triangulation);
    const std::vector<SectorId> labels = labeler.label(result.problems);
    result.leaks = labeler.foundLeaks();
    for (std::size_t face = 0; face < labels.size(); ++face) {
        if (labels[face] != noSector) {
            result.triangles.push_back({triangulation.faces[face].corners, labels[face]});
        }
    }
    std::ranges::stable_sort(result.triangles, {}, &SectorTriangle::sector);
    return result;
}

} // namespace hitscope
