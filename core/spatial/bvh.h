#pragma once

#include "core/geometry/ray.h"
#include "core/spatial/four_intervals.h"

#include <bit>
#include <cstdint>
#include <functional>
#include <vector>

namespace hitscope {

// A bounding volume hierarchy with four children a node, so that one vector comparison tests them all.
class Bvh {
public:
    Bvh(std::uint32_t count, const std::function<Bounds3(std::uint32_t)>& boundsOf);

    [[nodiscard]] const Bounds3& bounds() const { return bounds_; }

    // Calls found(item) for each item whose bounds, rounded outward to floats, touch `area`. Returns the nodes opened.
    template <class Found>
    std::size_t query(const Bounds3& area, const Found& found) const {
        const Eigen::AlignedBox3f box = roundedOutward(area);
        return walk(found, [&](const Node& node) {
            return node.spans[0].touching(box.min().x(), box.max().x()) &
                   node.spans[1].touching(box.min().y(), box.max().y()) &
                   node.spans[2].touching(box.min().z(), box.max().z());
        });
    }

    // Calls found(item) for each item whose bounds the ray enters.
    void query(const Ray& ray, const std::function<void(std::uint32_t)>& found) const;

private:
    static constexpr unsigned width = 4;
    static constexpr std::uint32_t itemBit = 1U << 31U;
    static constexpr int maxDepth = 64; // Each level uses up a bit of the sort key, or halves a run of equal keys.

    struct Node {
        std::array<FourIntervals, 3> spans; // Relative to origin_. An unused lane is inside out.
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
        std::array<std::uint32_t, std::size_t{width} * maxDepth> stack;
        std::size_t size = 0;
        std::size_t opened = 0;
        if (!nodes_.empty()) {
            stack[size++] = 0;
        }
        for (; size > 0; ++opened) {
            const Node& node = nodes_[stack[--size]];
            for (unsigned mask = lanesHit(node); mask != 0; mask &= mask - 1) {
                const std::uint32_t child = node.children[std::countr_zero(mask)];
                if ((child & itemBit) != 0) {
                    found(child & ~itemBit);
                } else {
                    stack[size++] = child;
                    __builtin_prefetch(&nodes_[child]);
                    __builtin_prefetch(&nodes_[child].children);
                }
            }
        }
        return opened;
    }

    std::vector<Node> nodes_;
    Bounds3 bounds_;
    Vec3 origin_ = Vec3::Zero();
};

} // namespace hitscope
