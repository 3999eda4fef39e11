#include "core/spatial/quadtree.h"

#include <deque>
#include <numeric>

namespace hitscope {
namespace {

// Where many elements meet in a point, no split ever parts them. This bounds the copies that trying would make.
constexpr std::size_t copiesPerElement = 64;
constexpr double smallestCell = 8;

// A square with a power-of-two side on the grid, so that cell borders are exact and read well.
Rect rootAround(const std::vector<Quadtree::Entry>& entries) {
    constexpr double grid = 64;
    Rect all;
    for (const Quadtree::Entry& entry : entries) {
        all.extend(entry.bounds.min).extend(entry.bounds.max);
    }
    if (all.empty()) {
        return Rect::around({}, grid);
    }
    const Point2 corner{std::floor(all.min.x / grid) * grid, std::floor(all.min.y / grid) * grid};
    const double side = std::exp2(std::ceil(std::log2(std::max({all.max.x - corner.x, all.max.y - corner.y, grid}))));
    return {corner, corner + Point2{side, side}};
}

} // namespace

Quadtree::Quadtree(std::vector<Entry> entries, QuadtreeSettings settings, const Enters& enters)
    : entries_(std::move(entries)), nodes_(1), root_(rootAround(entries_)) {
    struct Pending {
        std::uint32_t node;
        QuadtreeCell cell;
        std::vector<std::uint32_t> members;
    };
    std::deque<Pending> pending;
    pending.push_back({0, {root_}, std::vector<std::uint32_t>(entries_.size())});
    std::iota(pending[0].members.begin(), pending[0].members.end(), 0U);
    std::size_t copies = entries_.size();
    const int maxDepth = std::min(settings.maxDepth, QuadtreeSettings::deepest);

    // Breadth first, so that running out of copies leaves the tree evenly deep.
    for (; !pending.empty(); pending.pop_front()) {
        const auto& [node, cell, members] = pending.front();
        if (std::ssize(members) <= settings.leafSize || cell.depth >= maxDepth ||
            cell.bounds.size().x <= smallestCell || copies > copiesPerElement * entries_.size()) {
            nodes_[node] = {static_cast<std::uint32_t>(members_.size()), static_cast<std::uint32_t>(members.size())};
            members_.insert(members_.end(), members.begin(), members.end());
            continue;
        }
        const auto firstChild = static_cast<std::uint32_t>(nodes_.size());
        nodes_[node] = {firstChild, Node::branch};
        nodes_.resize(nodes_.size() + 4);
        for (unsigned quadrant = 0; quadrant < 4; ++quadrant) {
            Pending next{firstChild + quadrant, child(cell, quadrant), {}};
            next.members.reserve(members.size() / 2);
            for (const std::uint32_t member : members) {
                const Entry& entry = entries_[member];
                if (entry.bounds.touches(next.cell.bounds) && enters(entry.element, next.cell.bounds)) {
                    next.members.push_back(member);
                }
            }
            copies += next.members.size();
            pending.push_back(std::move(next));
        }
        copies -= members.size();
    }
}

std::vector<QuadtreeCell> Quadtree::leaves() const {
    std::vector<QuadtreeCell> cells;
    std::vector<Element> unused;
    visit(0, {root_}, root_, unused, [&](const QuadtreeCell& cell, bool) {
        if (cell.leaf) {
            cells.push_back(cell);
        }
    });
    return cells;
}

} // namespace hitscope
