#pragma once

#include "core/geometry/ray.h"
#include "core/spatial/byte_intervals.h"

#include <bit>
#include <cstdint>
#include <functional>
#include <vector>

namespace hitscope {

// A bounding volume hierarchy with sixteen children a node. Their bounds are bytes, since most of a query's time would
// otherwise go to waiting for memory.
class Bvh {
public:
    Bvh(std::uint32_t count, const std::function<Bounds3(std::uint32_t)>& boundsOf);

    [[nodiscard]] const Bounds3& bounds() const { return bounds_; }

    // Calls found(item) for each item whose bounds touch `area`, and for some that come close. Returns the nodes
    // opened.
    template <class Found>
    std::size_t query(const Bounds3& area, const Found& found) const {
        const Eigen::AlignedBox3f box = roundedOutward(area);
        return walk(found, [&](const Node& node) {
            const auto along = [&](int k) {
                return node.spans[k].touching(node.scales[k], box.min()[k], box.max()[k]);
            };
            return along(0) & along(1) & along(2);
        });
    }

    // Calls found(item) for each item whose bounds the ray enters within `length`, or nearly, once they are grown by
    // `reach`.
    void query(const Ray& ray, double length, const Vec3& reach, const std::function<void(std::uint32_t)>& found) const;

private:
    static constexpr unsigned width = ByteIntervals::size;
    static constexpr std::size_t cacheLine = 64;
    static constexpr int maxDepth = 64; // Each level uses up a bit of the sort key, or halves a run of equal keys.

    struct alignas(cacheLine) Node {
        std::array<ByteIntervals, 3> spans;
        std::array<ByteScale, 3> scales; // Relative to origin_.
        std::uint32_t itemLanes;         // A bit for each child that is an item...
        std::uint32_t nodeLanes;         // ...and for each that is a node.
        std::array<std::uint32_t, width> children;
    };
    class Builder;

    [[nodiscard]] Eigen::AlignedBox3f roundedOutward(const Bounds3& area) const {
        constexpr double floatError = 2 * std::numeric_limits<float>::epsilon();
        const Vec3 low = area.min() - origin_;
        const Vec3 high = area.max() - origin_;
        return {(low - floatError * low.cwiseAbs()).cast<float>(), (high + floatError * high.cwiseAbs()).cast<float>()};
    }

    template <class Found, class LanesHit>
    std::size_t walk(const Found& found, const LanesHit& lanesHit) const {
        // Breadth first, so that the nodes of one level are fetched together; depth first once they are many.
        constexpr std::size_t many = 64;
        std::array<std::uint32_t, many + std::size_t{width} * maxDepth> waiting;
        std::size_t first = 0;
        std::size_t end = 0;
        std::size_t opened = 0;
        if (!nodes_.empty()) {
            waiting[end++] = 0;
        }
        for (; first < end; ++opened) {
            const Node& node = nodes_[waiting[end < many ? first++ : --end]];
            const unsigned hit = lanesHit(node);
            for (unsigned lanes = hit & node.nodeLanes; lanes != 0; lanes &= lanes - 1) {
                const std::uint32_t child = waiting[end++] = node.children[std::countr_zero(lanes)];
                for (std::size_t offset = 0; offset < sizeof(Node); offset += cacheLine) {
                    __builtin_prefetch(reinterpret_cast<const char*>(&nodes_[child]) + offset);
                }
            }
            for (unsigned lanes = hit & node.itemLanes; lanes != 0; lanes &= lanes - 1) {
                found(node.children[std::countr_zero(lanes)]);
            }
        }
        return opened;
    }

    std::vector<Node> nodes_;
    Bounds3 bounds_;
    Vec3 origin_ = Vec3::Zero(); // Among the items, so that floats serve far from the world's own.
};

} // namespace hitscope
