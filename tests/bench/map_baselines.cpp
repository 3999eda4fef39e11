#include "tests/bench/map_baselines.h"

#include "core/io/maps/binary_map.h"

#define BOOST_ALLOW_DEPRECATED_HEADERS
#include <boost/geometry.hpp>
#include <boost/geometry/index/detail/rtree/utilities/view.hpp>
#include <boost/geometry/index/rtree.hpp>

namespace hitscope::test {
namespace {

using Fixed = std::int32_t; // 16.16
constexpr Fixed playerRadius = 16 << 16;

Fixed toFixed(double value) {
    return static_cast<Fixed>(value * 65536);
}

// All that a line's test needs is in one place, its opening included.
struct PackedLine {
    Fixed left, right, bottom, top;
    Fixed x, y;
    std::int16_t dx, dy;
    std::int16_t floor, ceiling;
    bool solid;
};

std::vector<PackedLine> packLines(const Map& map) {
    std::vector<PackedLine> lines;
    const auto whole = [](double value) { return static_cast<std::int16_t>(value); };
    for (const Linedef& line : map.linedefs) {
        const Rect bounds = map.bounds(line);
        const Point2 along = map.end(line) - map.start(line);
        const Sector& front = map.sectors[line.front];
        const Sector& back = line.twoSided() ? map.sectors[line.back] : front;
        lines.push_back({toFixed(bounds.min.x), toFixed(bounds.max.x), toFixed(bounds.min.y), toFixed(bounds.max.y),
                         toFixed(map.start(line).x), toFixed(map.start(line).y), whole(along.x), whole(along.y),
                         whole(std::max(front.floor, back.floor)), whole(std::min(front.ceiling, back.ceiling)),
                         !line.twoSided() || line.blocks.everyone});
    }
    return lines;
}

bool onBack(std::int64_t x, std::int64_t y, std::int64_t dx, std::int64_t dy) {
    return (y * dx >> 16) >= (x * dy >> 16);
}

class Move {
public:
    Move(Fixed x, Fixed y, const Sector& sector)
        : left(x - playerRadius), right(x + playerRadius), bottom(y - playerRadius), top(y + playerRadius),
          z_(static_cast<int>(sector.floor)), floor_(z_), ceiling_(static_cast<int>(sector.ceiling)) {}

    // False if the line blocks.
    bool cross(const PackedLine& line) {
        if (right <= line.left || left >= line.right || top <= line.bottom || bottom >= line.top) {
            return true;
        }
        if (line.dx != 0 && line.dy != 0) {
            const bool rising = (line.dx > 0) == (line.dy > 0);
            if (onBack((rising ? left : right) - line.x, top - line.y, line.dx, line.dy) ==
                onBack((rising ? right : left) - line.x, bottom - line.y, line.dx, line.dy)) {
                return true;
            }
        }
        floor_ = std::max<int>(floor_, line.floor);
        ceiling_ = std::min<int>(ceiling_, line.ceiling);
        return !line.solid;
    }
    [[nodiscard]] bool fits() const { return ceiling_ - floor_ >= 56 && floor_ - z_ <= 24; }

    Fixed left, right, bottom, top;

private:
    int z_, floor_, ceiling_;
};

std::string_view lumpAfter(std::string_view wad, std::string_view marker, std::string_view wanted) {
    const auto nameAt = [&](std::size_t entry) {
        return wad.substr(entry + 8, std::min<std::size_t>(8, wad.substr(entry + 8, 8).find('\0')));
    };
    std::size_t entry = littleEndian<std::uint32_t>(wad, 8);
    for (const std::string_view name : {marker, wanted}) {
        while (nameAt(entry) != name) {
            entry += 16;
        }
    }
    return wad.substr(littleEndian<std::uint32_t>(wad, entry), littleEndian<std::uint32_t>(wad, entry + 4));
}

class Blockmap {
public:
    Blockmap(const Map& map, std::string_view wad) : lines_(packLines(map)) {
        readTree(map, wad);
        Rect bounds;
        for (const Point2 vertex : map.vertices) {
            bounds.extend(vertex);
        }
        bounds = bounds.grown(32);
        originX_ = toFixed(bounds.min.x);
        originY_ = toFixed(bounds.min.y);
        columns_ = static_cast<int>(bounds.size().x / 128) + 1;
        for (int block = 0; block < columns_ * (static_cast<int>(bounds.size().y / 128) + 1); ++block) {
            const int row = block / columns_;
            const Rect area = Rect::around(bounds.min + Point2{128.0 * (block % columns_) + 64, 128.0 * row + 64}, 64);
            starts_.push_back(static_cast<std::uint32_t>(members_.size()));
            for (std::size_t id = 0; id < lines_.size(); ++id) {
                const Linedef& line = map.linedefs[id];
                const Point2 along = map.end(line) - map.start(line);
                const auto reach = [&](Point2 way) {
                    return hitscope::cross(way, area.leftmostCorner(way) - map.start(line));
                };
                if (area.touches(map.bounds(line)) && reach(along) >= 0 && reach(along * -1) >= 0) {
                    members_.push_back(static_cast<std::uint16_t>(id));
                }
            }
        }
        starts_.push_back(static_cast<std::uint32_t>(members_.size()));
    }

    // A line that is in two blocks is tested twice, which is quicker than marking it.
    [[nodiscard]] bool allows(Fixed x, Fixed y) const {
        auto index = static_cast<std::uint16_t>(nodes_.size() - 1);
        while ((index & 0x8000U) == 0) {
            const Node& node = nodes_[index];
            index = node.children[static_cast<std::size_t>(
                onBack(x - (node.x << 16), y - (node.y << 16), node.dx, node.dy))];
        }
        Move move(x, y, subsectors_[index & 0x7FFFU]);
        for (int row = (move.bottom - originY_) >> 23; row <= (move.top - originY_) >> 23; ++row) {
            const std::uint32_t end = starts_[row * columns_ + ((move.right - originX_) >> 23) + 1];
            for (std::uint32_t member = starts_[row * columns_ + ((move.left - originX_) >> 23)]; member < end;
                 ++member) {
                if (!move.cross(lines_[members_[member]])) {
                    return false;
                }
            }
        }
        return move.fits();
    }

private:
    struct Node {
        std::int16_t x, y, dx, dy;
        std::array<std::uint16_t, 2> children;
    };

    void readTree(const Map& map, std::string_view wad) {
        const std::string_view nodes = lumpAfter(wad, map.name, "NODES");
        const std::string_view subsectors = lumpAfter(wad, map.name, "SSECTORS");
        const std::string_view segs = lumpAfter(wad, map.name, "SEGS");
        for (std::size_t at = 0; at < nodes.size(); at += 28) {
            const auto number = [&](std::size_t offset) { return littleEndian<std::int16_t>(nodes, at + offset); };
            nodes_.push_back(
                {number(0),
                 number(2),
                 number(4),
                 number(6),
                 {littleEndian<std::uint16_t>(nodes, at + 24), littleEndian<std::uint16_t>(nodes, at + 26)}});
        }
        for (std::size_t at = 0; at < subsectors.size(); at += 4) {
            const std::size_t seg = std::size_t{12} * littleEndian<std::uint16_t>(subsectors, at + 2);
            const Linedef& line = map.linedefs[littleEndian<std::uint16_t>(segs, seg + 6)];
            subsectors_.push_back(
                map.sectors[littleEndian<std::uint16_t>(segs, seg + 8) == 0 ? line.front : line.back]);
        }
    }

    std::vector<PackedLine> lines_;
    std::vector<Node> nodes_;
    std::vector<Sector> subsectors_;
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint16_t> members_;
    Fixed originX_;
    Fixed originY_;
    int columns_;
};

namespace geometry = boost::geometry;
using TreePoint = geometry::model::point<float, 2, geometry::cs::cartesian>;
using TreeBox = geometry::model::box<TreePoint>;
using TreeEntry = std::pair<TreeBox, std::uint32_t>;
using Rtree = geometry::index::rtree<TreeEntry, geometry::index::rstar<8>>;
namespace nodes = geometry::index::detail::rtree;
using TreeView = nodes::utilities::view<Rtree>;
using Members = TreeView::members_holder;

TreeBox treeBox(const Rect& rect) {
    return {{static_cast<float>(rect.min.x), static_cast<float>(rect.min.y)},
            {static_cast<float>(rect.max.x), static_cast<float>(rect.max.y)}};
}

// Boost's own query cannot stop early, and its iterators allocate, so this walks the nodes.
template <class Found>
struct Search : Members::visitor_const {
    Search(const Rect& area, const Found& found) : box(treeBox(area)), found(found) {}

    void operator()(const Members::internal_node& node) {
        for (const auto& child : nodes::elements(node)) {
            if (!done && geometry::intersects(child.first, box)) {
                nodes::apply_visitor(*this, *child.second);
            }
        }
    }
    void operator()(const Members::leaf& leaf) {
        done = std::ranges::any_of(nodes::elements(leaf), [&](const TreeEntry& entry) {
            return geometry::intersects(entry.first, box) && found(entry.second);
        });
    }

    TreeBox box;
    const Found& found;
    bool done = false;
};

template <class Found>
bool anyIn(const Rtree& tree, const Rect& area, const Found& found) {
    Search<Found> search(area, found);
    TreeView(tree).apply_visitor(search);
    return search.done;
}

} // namespace

AllowedCounter blockmapBaseline(const Map& map, std::string_view wad) {
    return [blockmap = Blockmap(map, wad)](std::span<const Point2> positions) {
        return std::ranges::count_if(
            positions, [&](Point2 position) { return blockmap.allows(toFixed(position.x), toFixed(position.y)); });
    };
}

AllowedCounter rtreeBaseline(const Level& level) {
    std::vector<TreeEntry> lineEntries;
    std::vector<TreeEntry> triangleEntries;
    lineEntries.reserve(level.map.linedefs.size());
    triangleEntries.reserve(level.tessellation.triangles.size());
    for (const Linedef& line : level.map.linedefs) {
        lineEntries.emplace_back(treeBox(level.map.bounds(line)), lineEntries.size());
    }
    for (const SectorTriangle& triangle : level.tessellation.triangles) {
        triangleEntries.emplace_back(treeBox(triangle.bounds()), triangleEntries.size());
    }
    return [lineTree = Rtree(lineEntries), triangleTree = Rtree(triangleEntries), lines = packLines(level.map),
            triangles = level.tessellation.triangles, sectors = level.map.sectors](std::span<const Point2> positions) {
        return std::ranges::count_if(positions, [&](Point2 position) {
            SectorId sector = noSector;
            const auto holdsCenter = [&](std::uint32_t id) {
                sector = triangles[id].sector;
                return triangles[id].reaches({position, position});
            };
            if (!anyIn(triangleTree, {position, position}, holdsCenter)) {
                return false;
            }
            Move move(toFixed(position.x), toFixed(position.y), sectors[sector]);
            return !anyIn(lineTree, Rect::around(position, 16), [&](std::uint32_t id) {
                return !move.cross(lines[id]);
            }) && move.fits();
        });
    };
}

} // namespace hitscope::test
