#include "core/spatial/quadtree.h"

#include <deque>
#include <numeric>

namespace hitscope {
namespace {

// Where many elements meet in a point, no split ever parts them. This bounds the copies that trying would make.
constexpr std::size_t copiesPerElement = 32;
constexpr double smallestCell = 8;
// 256 by 256 entries, which stay in the processor's cache.
constexpr int deepestTable = 8;

// A square with a power-of-two side on the grid, so that cell borders are exact and read well.
Rect rootAround(const std::vector<Quadtree::Entry>& entries, double margin) {
    constexpr double grid = 64;
    Rect all;
    for (const Quadtree::Entry& entry : entries) {
        all.extend(entry.bounds.min).extend(entry.bounds.max);
    }
    if (all.empty()) {
        return Rect::around({}, grid);
    }
    all = all.grown(margin);
    const Point2 corner{std::floor(all.min.x / grid) * grid, std::floor(all.min.y / grid) * grid};
    const double side = std::exp2(std::ceil(std::log2(std::max({all.max.x - corner.x, all.max.y - corner.y, grid}))));
    return {corner, corner + Point2{side, side}};
}

} // namespace

Quadtree::Quadtree(const std::vector<Entry>& entries, QuadtreeSettings settings, const Needs& needs,
                   const Tagger& tagOf)
    : nodes_(1), root_(rootAround(entries, settings.margin)),
      finestPerUnit_((1U << QuadtreeSettings::deepest) / root_.size().x), margin_(settings.margin) {
    struct Pending {
        std::uint32_t node;
        QuadtreeCell cell;
        std::vector<std::uint32_t> members;
    };
    std::deque<Pending> pending;
    pending.push_back({0, {root_}, std::vector<std::uint32_t>(entries.size())});
    std::iota(pending[0].members.begin(), pending[0].members.end(), 0U);
    std::size_t copies = entries.size();
    const int maxDepth = std::min(settings.maxDepth, QuadtreeSettings::deepest);
    int depthReached = 0;

    // Breadth first, so that running out of copies leaves the tree evenly deep.
    for (; !pending.empty(); pending.pop_front()) {
        const auto& [node, cell, members] = pending.front();
        depthReached = cell.depth;
        if (std::ssize(members) <= settings.leafSize || cell.depth >= maxDepth ||
            cell.bounds.size().x <= std::max(smallestCell, 2 * margin_) || copies > copiesPerElement * entries.size()) {
            nodes_[node] = makeLeaf(entries, members, cell.bounds, tagOf);
            continue;
        }
        const auto firstChild = static_cast<std::uint32_t>(nodes_.size());
        nodes_[node] = {firstChild, 0, Node::branch};
        nodes_.resize(nodes_.size() + 4);
        for (unsigned quadrant = 0; quadrant < 4; ++quadrant) {
            Pending next{firstChild + quadrant, child(cell, quadrant), {}};
            const Rect reach = next.cell.bounds.grown(margin_);
            next.members.reserve(members.size() / 2);
            for (const std::uint32_t member : members) {
                if (entries[member].bounds.touches(reach) && needs(entries[member].element, next.cell.bounds)) {
                    next.members.push_back(member);
                }
            }
            copies += next.members.size();
            pending.push_back(std::move(next));
        }
        copies -= members.size();
    }
    fillTable(std::min(depthReached, deepestTable));
}

Quadtree::Node Quadtree::makeLeaf(const std::vector<Entry>& entries, std::span<const std::uint32_t> members,
                                  const Rect& cell, const Tagger& tagOf) {
    const Rect reach = cell.grown(margin_);
    const auto scaleOver = [](double low, double high) {
        return ByteScale::over(static_cast<float>(low), static_cast<float>(high));
    };
    Node leaf{.first = static_cast<std::uint32_t>(packs_.size()),
              .x = scaleOver(reach.min.x, reach.max.x),
              .y = scaleOver(reach.min.y, reach.max.y)};
    thread_local std::vector<Element> elements;
    elements.clear();
    for (const std::uint32_t member : members) {
        const auto& [bounds, element] = entries[member];
        const std::size_t lane =
            (element.type() == ElementType::Triangle ? leaf.triangleCount : leaf.otherCount)++ % Pack::size;
        if (lane == 0) {
            packs_.emplace_back();
        }
        Pack& pack = packs_.back();
        pack.x.low[lane] = leaf.x(static_cast<float>(bounds.min.x));
        pack.x.high[lane] = leaf.x(static_cast<float>(bounds.max.x));
        pack.y.low[lane] = leaf.y(static_cast<float>(bounds.min.y));
        pack.y.high[lane] = leaf.y(static_cast<float>(bounds.max.y));
        pack.elements[lane] = elements.emplace_back(element);
    }
    if (tagOf) {
        leaf.tag = tagOf(cell, elements);
    }
    return leaf;
}

void Quadtree::fillTable(int depth) {
    table_ = {0};
    for (tableDepth_ = 0; tableDepth_ < depth; ++tableDepth_) {
        const std::size_t side = std::size_t{2} << tableDepth_;
        std::vector<std::uint32_t> finer(side * side);
        for (std::size_t y = 0; y < side; ++y) {
            for (std::size_t x = 0; x < side; ++x) {
                const std::uint32_t above = table_[y / 2 * (side / 2) + x / 2];
                finer[y * side + x] = nodes_[above].isBranch() ? nodes_[above].first + x % 2 + 2 * (y % 2) : above;
            }
        }
        table_ = std::move(finer);
    }
}

std::vector<QuadtreeCell> Quadtree::leaves() const {
    std::vector<QuadtreeCell> cells;
    const auto note = [&](const QuadtreeCell& cell, bool) {
        if (cell.leaf) {
            cells.push_back(cell);
        }
    };
    visit(0, {root_}, root_, note, [](const Leaf&) {});
    return cells;
}

} // namespace hitscope
