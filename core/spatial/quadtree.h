#pragma once

#include "core/geometry/planar.h"
#include "core/spatial/byte_intervals.h"

#include <array>
#include <bit>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace hitscope {

enum class ElementType : std::uint8_t { Triangle, Linedef, Thing };

// What the tree stores. It knows nothing of what the id indexes.
class Element {
public:
    Element() = default;
    Element(ElementType type, std::uint32_t id) : bits_(static_cast<std::uint32_t>(type) << idBits | id) {}
    [[nodiscard]] ElementType type() const { return static_cast<ElementType>(bits_ >> idBits); }
    [[nodiscard]] std::uint32_t id() const { return bits_ & ((1U << idBits) - 1); }
    auto operator<=>(const Element&) const = default;

private:
    static constexpr unsigned idBits = 30;
    std::uint32_t bits_ = 0;
};

struct QuadtreeSettings {
    static constexpr int deepest = 13;

    int leafSize = 40; // A cell with more elements splits...
    int maxDepth = 12; // ...unless it is this deep.
    // Elements are grown and queries shrunk by this, so a box of this radius or less needs only its center's leaf.
    double margin = 16;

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
    // Whether a query whose center is in `cell` can need the element. It keeps long diagonals out of most cells.
    using Needs = std::function<bool(Element, const Rect& cell)>;
    // A number of the owner's for each leaf.
    using Tagger = std::function<std::uint32_t(const Rect& cell, std::span<const Element>)>;

    static constexpr std::uint32_t noTag = ~0U;

    // Sixteen elements and their bounds, to be tested together. Bytes keep a whole map's worth in the processor's
    // cache.
    struct alignas(64) Pack {
        static constexpr std::size_t size = ByteIntervals::size;
        ByteIntervals x, y;
        std::array<Element, size> elements;
    };

    // The triangles of one leaf, or its other elements.
    struct Members {
        const Pack* packs = nullptr;
        std::uint32_t count = 0;
        ByteScale x{}, y{};

        // Calls visit(element), in order, for each whose bounds touch `area` or nearly do, until one call returns
        // false.
        template <class Visit>
        void forEach(const Rect& area, const Visit& visit) const {
            const std::array ends{static_cast<float>(area.min.x), static_cast<float>(area.max.x),
                                  static_cast<float>(area.min.y), static_cast<float>(area.max.y)};
            const Pack* pack = packs;
            for (std::int64_t left = count; left > 0; left -= Pack::size, ++pack) {
                __builtin_prefetch(&pack->elements);
                const unsigned used = (1U << std::min<std::int64_t>(left, Pack::size)) - 1;
                for (unsigned lanes =
                         pack->x.touching(x, ends[0], ends[1]) & pack->y.touching(y, ends[2], ends[3]) & used;
                     lanes != 0; lanes &= lanes - 1) {
                    if (!visit(pack->elements[std::countr_zero(lanes)])) {
                        return;
                    }
                }
            }
        }
    };

    struct Leaf {
        Members triangles;
        Members others;
        std::uint32_t tag = noTag;
    };

    // `entries` must be sorted by element.
    Quadtree(const std::vector<Entry>& entries, QuadtreeSettings settings, const Needs& needs,
             const Tagger& tagOf = {});

    [[nodiscard]] double margin() const { return margin_; }
    [[nodiscard]] std::vector<QuadtreeCell> leaves() const;
    [[nodiscard]] std::size_t cellCount() const { return nodes_.size(); }

    // Empty outside the tree. A table skips the upper levels.
    [[nodiscard]] Leaf leafAt(Point2 point) const {
        if (!root_.contains(point)) {
            return {};
        }
        constexpr std::uint32_t last = (1U << QuadtreeSettings::deepest) - 1;
        const std::uint32_t x = std::min(static_cast<std::uint32_t>((point.x - root_.min.x) * finestPerUnit_), last);
        const std::uint32_t y = std::min(static_cast<std::uint32_t>((point.y - root_.min.y) * finestPerUnit_), last);
        int shift = QuadtreeSettings::deepest - tableDepth_;
        const Node* node = &nodes_[table_[(y >> shift << tableDepth_) + (x >> shift)]];
        while (node->isBranch()) {
            --shift;
            node = &nodes_[node->first + (x >> shift & 1U) + 2 * (y >> shift & 1U)];
        }
        return leafOf(*node);
    }

    // Appends, sorted and once each, the elements that the box around `center` can need, and some that are close.
    // onCell(cell, entered) hears of every cell that is looked at.
    template <class OnCell>
    void query(Point2 center, double radius, std::vector<Element>& found, const OnCell& onCell) const {
        const auto first = static_cast<std::ptrdiff_t>(found.size());
        const Rect area = Rect::around(center, radius);
        visit(0, {root_}, Rect::around(center, std::max(0.0, radius - margin_)), onCell, [&](const Leaf& leaf) {
            for (const Members& members : {leaf.triangles, leaf.others}) {
                members.forEach(area, [&](Element element) {
                    found.push_back(element);
                    return true;
                });
            }
        });
        std::sort(found.begin() + first, found.end());
        found.erase(std::unique(found.begin() + first, found.end()), found.end());
    }

private:
    struct Node {
        static constexpr std::uint32_t branch = ~0U;
        std::uint32_t first = 0; // Of a leaf, in packs_; of a branch, the first of four children in nodes_.
        std::uint32_t triangleCount = 0;
        std::uint32_t otherCount = 0;
        std::uint32_t tag = noTag;
        ByteScale x{}, y{};

        [[nodiscard]] bool isBranch() const { return otherCount == branch; }
    };

    [[nodiscard]] Leaf leafOf(const Node& node) const {
        const Pack* first = packs_.data() + node.first;
        return {{first, node.triangleCount, node.x, node.y},
                {first + (node.triangleCount + Pack::size - 1) / Pack::size, node.otherCount, node.x, node.y},
                node.tag};
    }

    static QuadtreeCell child(const QuadtreeCell& parent, unsigned quadrant) {
        const Point2 middle = parent.bounds.center();
        Rect bounds = parent.bounds;
        ((quadrant & 1U) != 0 ? bounds.min.x : bounds.max.x) = middle.x;
        ((quadrant & 2U) != 0 ? bounds.min.y : bounds.max.y) = middle.y;
        constexpr int depthBits = 4;
        const int shift = depthBits + 2 * (QuadtreeSettings::deepest - 1 - parent.depth);
        return {bounds, parent.depth + 1, parent.order + (quadrant << shift) + 1};
    }

    template <class OnCell, class OnLeaf>
    void visit(std::uint32_t index, QuadtreeCell cell, const Rect& area, const OnCell& onCell,
               const OnLeaf& onLeaf) const {
        const Node& node = nodes_[index];
        cell.leaf = !node.isBranch();
        cell.elementCount = cell.leaf ? node.triangleCount + node.otherCount : 0;
        const bool entered = cell.bounds.touches(area);
        onCell(cell, entered);
        if (entered && cell.leaf) {
            onLeaf(leafOf(node));
        }
        for (unsigned quadrant = 0; entered && !cell.leaf && quadrant < 4; ++quadrant) {
            visit(node.first + quadrant, child(cell, quadrant), area, onCell, onLeaf);
        }
    }

    Node makeLeaf(const std::vector<Entry>& entries, std::span<const std::uint32_t> members, const Rect& cell,
                  const Tagger& tagOf);
    void fillTable(int depth);

    std::vector<Node> nodes_;
    std::vector<Pack> packs_;
    std::vector<std::uint32_t> table_; // The node over each cell of one depth.
    int tableDepth_ = 0;
    Rect root_;
    double finestPerUnit_;
    double margin_;
};

} // namespace hitscope
