#pragma once

#include "core/geometry/planar.h"

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace hitscope {

enum class ElementType : std::uint8_t { Triangle, Linedef, Thing };

// What the tree stores. It knows nothing of what the id indexes.
class Element {
public:
    Element(ElementType type, std::uint32_t id) : bits_(static_cast<std::uint32_t>(type) << idBits | id) {}
    [[nodiscard]] ElementType type() const { return static_cast<ElementType>(bits_ >> idBits); }
    [[nodiscard]] std::uint32_t id() const { return bits_ & ((1U << idBits) - 1); }
    auto operator<=>(const Element&) const = default;

private:
    static constexpr unsigned idBits = 30;
    std::uint32_t bits_;
};

struct QuadtreeSettings {
    static constexpr int deepest = 13;

    int leafSize = 16; // A cell with more elements splits...
    int maxDepth = 12; // ...unless it is this deep.

    bool operator==(const QuadtreeSettings&) const = default;
};

struct QuadtreeCell {
    Rect bounds;
    int depth = 0;
    std::uint32_t order = 0; // Rises in the order of a depth-first walk, and stays the same from query to query.
    bool leaf = true;
    std::uint32_t elementCount = 0; // Of a leaf.
};

class Quadtree {
public:
    struct Entry {
        Rect bounds;
        Element element;
    };
    // Whether an element really enters a cell that its bounds touch. It keeps long diagonals out of most cells.
    using Enters = std::function<bool(Element, const Rect&)>;

    Quadtree(std::vector<Entry> entries, QuadtreeSettings settings, const Enters& enters);

    // Appends, sorted and once each, the elements whose bounds touch `area` in the cells that it touches.
    // onCell(cell, entered) hears of every cell that is looked at.
    template <class OnCell>
    void query(const Rect& area, std::vector<Element>& found, const OnCell& onCell) const {
        const auto first = static_cast<std::ptrdiff_t>(found.size());
        visit(0, {root_}, area, found, onCell);
        std::sort(found.begin() + first, found.end());
        found.erase(std::unique(found.begin() + first, found.end()), found.end());
    }

    [[nodiscard]] std::vector<QuadtreeCell> leaves() const;
    [[nodiscard]] std::size_t cellCount() const { return nodes_.size(); }

private:
    struct Node {
        static constexpr std::uint32_t branch = ~0U;
        std::uint32_t first = 0; // Of a leaf, in members_; of a branch, the first of four children in nodes_.
        std::uint32_t count = 0;
    };

    static QuadtreeCell child(const QuadtreeCell& parent, unsigned quadrant) {
        const Point2 middle = parent.bounds.center();
        Rect bounds = parent.bounds;
        ((quadrant & 1U) != 0 ? bounds.min.x : bounds.max.x) = middle.x;
        ((quadrant & 2U) != 0 ? bounds.min.y : bounds.max.y) = middle.y;
        constexpr int depthBits = 4;
        const int shift = depthBits + 2 * (QuadtreeSettings::deepest - 1 - parent.depth);
        return {bounds, parent.depth + 1, parent.order + (quadrant << shift) + 1};
    }

    template <class OnCell>
    void visit(std::uint32_t index, QuadtreeCell cell, const Rect& area, std::vector<Element>& found,
               const OnCell& onCell) const {
        const Node& node = nodes_[index];
        cell.leaf = node.count != Node::branch;
        cell.elementCount = cell.leaf ? node.count : 0;
        const bool entered = cell.bounds.touches(area);
        onCell(cell, entered);
        if (!entered) {
            return;
        }
        if (!cell.leaf) {
            for (unsigned quadrant = 0; quadrant < 4; ++quadrant) {
                visit(node.first + quadrant, child(cell, quadrant), area, found, onCell);
            }
            return;
        }
        for (const std::uint32_t member : std::span(members_).subspan(node.first, node.count)) {
            if (entries_[member].bounds.touches(area)) {
                found.push_back(entries_[member].element);
            }
        }
    }

    std::vector<Entry> entries_;
    std::vector<Node> nodes_;
    std::vector<std::uint32_t> members_; // Indexes into entries_.
    Rect root_;
};

} // namespace hitscope
