#include "core/geometry/hull.h"

#include <algorithm>
#include <numeric>

namespace hitscope {

std::span<const std::size_t> HullFinder::cornersOf(std::span<const Vec2> points, double tolerance) {
    order_.resize(points.size());
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::sort(order_, {}, [&](std::size_t i) { return std::pair(points[i].x(), points[i].y()); });
    if (order_.size() < 2) {
        return order_;
    }
    const auto turnsLeft = [&](std::size_t a, std::size_t b, std::size_t c) {
        const Vec2 first = points[b] - points[a];
        const Vec2 second = points[c] - points[a];
        return first.x() * second.y() > first.y() * second.x();
    };
    hull_.clear();
    for (int half = 0; half < 2; ++half) {
        const std::size_t base = hull_.size();
        for (const std::size_t next : order_) {
            while (hull_.size() >= base + 2 && !turnsLeft(hull_[hull_.size() - 2], hull_.back(), next)) {
                hull_.pop_back();
            }
            hull_.push_back(next);
        }
        hull_.pop_back();
        std::ranges::reverse(order_);
    }
    // The tolerance comes second: on a side along the sort's own axis, rounding decides the order.
    for (std::size_t i = 0; i < hull_.size() && hull_.size() > 1;) {
        const Vec2& before = points[hull_[(i + hull_.size() - 1) % hull_.size()]];
        const Vec2 side = points[hull_[(i + 1) % hull_.size()]] - before;
        const Vec2 offset = points[hull_[i]] - before;
        const double fraction =
            side.squaredNorm() > 0 ? std::clamp(offset.dot(side) / side.squaredNorm(), 0.0, 1.0) : 0;
        if ((offset - fraction * side).squaredNorm() <= tolerance * tolerance) {
            hull_.erase(hull_.begin() + static_cast<std::ptrdiff_t>(i));
        } else {
            ++i;
        }
    }
    return hull_;
}

} // namespace hitscope
