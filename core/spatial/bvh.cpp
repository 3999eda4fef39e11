#include "core/spatial/bvh.h"

#include "core/base/fixed_list.h"

#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>
#include <span>

namespace hitscope {
namespace {

constexpr unsigned bitsPerAxis = 10;

std::uint64_t spreadBits(std::uint64_t value) {
    value = (value | value << 16U) & 0x030000FFU;
    value = (value | value << 8U) & 0x0300F00FU;
    value = (value | value << 4U) & 0x030C30C3U;
    return (value | value << 2U) & 0x09249249U;
}

} // namespace

// Sorts the items along a Morton curve, then splits runs where their codes first differ.
class Bvh::Builder {
public:
    using Run = std::span<std::uint64_t>; // Each entry is a Morton code over an item's index.
    using Parts = FixedList<Run, width>;

    Builder(Bvh& tree, std::uint32_t count, const std::function<Bounds3(std::uint32_t)>& boundsOf) : tree_(tree) {
        std::vector<std::uint64_t> keys(count);
        boxes_.reserve(count);
        for (std::uint32_t item = 0; item < count; ++item) {
            const Bounds3 bounds = boundsOf(item);
            tree.bounds_.extend(bounds);
            boxes_.push_back(tree.roundedOutward(bounds));
            keys[item] = item;
        }
        tree.nodes_.reserve(count / 8);
        keysEnd_ = keys.data() + keys.size();
        build(keys, 0);
    }

private:
    void sortAlongCurve(Run run) const {
        Eigen::AlignedBox3f centers;
        for (const std::uint64_t key : run) {
            centers.extend(boxes_[static_cast<std::uint32_t>(key)].center());
        }
        const double scale = ((1U << bitsPerAxis) - 1) / std::max(double{centers.sizes().maxCoeff()}, 1e-300);
        for (std::uint64_t& key : run) {
            const auto item = static_cast<std::uint32_t>(key);
            const auto cell =
                ((boxes_[item].center() - centers.min()).cast<double>() * scale).cast<std::uint64_t>().eval();
            key = (spreadBits(cell.x()) | spreadBits(cell.y()) << 1U | spreadBits(cell.z()) << 2U) << 32U | item;
        }
        sort_(run.data(), run.size(), hwy::SortAscending());
    }

    static std::size_t splitPoint(Run run, int depth) {
        const std::uint64_t differing = (run.front() ^ run.back()) >> 32U << 32U;
        if (differing == 0 || depth > maxDepth / 2) {
            return run.size() / 2;
        }
        const std::uint64_t bit = std::bit_floor(differing);
        return std::ranges::partition_point(run, [bit](std::uint64_t key) { return (key & bit) == 0; }) - run.begin();
    }

    // A part that fits in one node is left whole, which keeps the nodes full.
    static Parts split(Run run, int depth) {
        Parts parts;
        if (run.size() <= width) {
            for (std::uint64_t& key : run) {
                parts.add({&key, 1});
            }
            return parts;
        }
        parts.add(run);
        for (Run* largest = parts.begin(); !parts.full() && largest->size() > width;
             largest = std::ranges::max_element(parts, {}, &Run::size)) {
            const std::size_t point = splitPoint(*largest, depth);
            parts.add(largest->subspan(point));
            *largest = largest->first(point);
        }
        return parts;
    }

    Eigen::AlignedBox3f build(Run run, int depth) {
        // A run with one code is sorted afresh at its own scale, so a dense part of a wide mesh gets a good tree too.
        if (run.size() > width && (run.front() ^ run.back()) >> 32U == 0) {
            sortAlongCurve(run);
        }
        const std::size_t index = tree_.nodes_.size();
        tree_.nodes_.emplace_back();
        std::array<Eigen::AlignedBox3f, width> boxes;
        Eigen::AlignedBox3f all;
        const Parts parts = split(run, depth);
        for (unsigned lane = 0; lane < parts.size(); ++lane) {
            const bool item = parts[lane].size() == 1;
            const auto child = static_cast<std::uint32_t>(item ? parts[lane][0] : tree_.nodes_.size());
            if (constexpr std::ptrdiff_t ahead = 32; item && keysEnd_ - parts[lane].data() > ahead) {
                __builtin_prefetch(&boxes_[static_cast<std::uint32_t>(parts[lane].data()[ahead])]);
            }
            boxes[lane] = item ? boxes_[child] : build(parts[lane], depth + 1);
            all.extend(boxes[lane]);
            Node& node = tree_.nodes_[index]; // Only now, since building a child may move the nodes.
            node.children[lane] = child;
            (item ? node.itemLanes : node.nodeLanes) |= 1U << lane;
        }
        Node& node = tree_.nodes_[index];
        for (int k = 0; k < 3; ++k) {
            const ByteScale scale = node.scales[k] = ByteScale::over(all.min()[k], all.max()[k]);
            for (unsigned lane = 0; lane < parts.size(); ++lane) {
                node.spans[k].low[lane] = scale(boxes[lane].min()[k]);
                node.spans[k].high[lane] = scale(boxes[lane].max()[k]);
            }
        }

        return all;
    }

    Bvh& tree_;
    const std::uint64_t* keysEnd_ = nullptr;
    hwy::Sorter sort_;
    std::vector<Eigen::AlignedBox3f> boxes_;
};

Bvh::Bvh(std::uint32_t count, const std::function<Bounds3(std::uint32_t)>& boundsOf) {
    if (count > 0) {
        origin_ = boundsOf(count / 2).center();
        const Builder builder(*this, count, boundsOf);
    }
}

void Bvh::query(const Ray& ray, double length, const Vec3& reach,
                const std::function<void(std::uint32_t)>& found) const {
    const Ray local{ray.origin - origin_, ray.direction};
    walk(found, [&](const Node& node) {
        constexpr double rounding = 0.01;
        unsigned hit = 0;
        for (unsigned lanes = node.itemLanes | node.nodeLanes; lanes != 0; lanes &= lanes - 1) {
            const int lane = std::countr_zero(lanes);
            Bounds3 box;
            for (int k = 0; k < 3; ++k) {
                box.min()[k] = node.scales[k].valueAt(node.spans[k].low[lane] - rounding) - reach[k];
                box.max()[k] = node.scales[k].valueAt(node.spans[k].high[lane] + 1 + rounding) + reach[k];
            }
            const std::optional<double> distance = hitBounds(local, box);
            hit |= static_cast<unsigned>(distance && *distance <= length) << lane;
        }
        return hit;
    });
}

} // namespace hitscope
