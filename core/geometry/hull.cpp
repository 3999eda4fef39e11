#include "core/geometry/hull.h"

#include <algorithm>
#include <numeric>

namespace hitscope {

std::span<const std::size_t> HullFinder::cornersOf(std::span<const Vec2> points, double tolerance) {
    auto& order = order_;
    order.resize(points.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t i) { return std::pair(points[i].x(), points[i].y()); });
    if (order.size() < 2) {
        return order;
    }
    const auto turnsLeft = [&](std::size_t a, std::size_t b, std::size_t c) {
        const Vec2 first = points[b] - points[a];
        const Vec2 second = points[c] - points[a];
        return first.x() * second.y() > first.y() * second.x();
    };
    auto& hull = hull_;
    hull.clear();
    for (int half = 0; half < 2; ++half) {
        const std::size_t base = hull.size();
        for (const std::size_t next : order) {
            while (hull.size() >= base + 2 && !turnsLeft(hull[hull.size() - 2], hull.back(), next)) {
                hull.pop_back();
            }
            hull.push_back(next);
        }
        hull.pop_back();
        std::ranges::reverse(order);
    }
    // The tolerance comes second: on a side along the sort's own axis, rounding decides the order.
    for (std::size_t i = 0; i < hull.size() && hull.size() > 1;) {
        const Vec2& before = points[hull[(i + hull.size() - 1) % hull.size()]];
        const Vec2 side = points[hull[(i + 1) % hull.size()]] - before;
        const Vec2 offset = points[hull[i]] - before;
        const double fraction =
            side.squaredNorm() > 0 ? std::clamp(offset.dot(side) / side.squaredNorm(), 0.0, 1.0) : 0;
        if ((offset - fraction * side).squaredNorm() <= tolerance * tolerance) {
            hull.erase(hull.begin() + static_cast<std::ptrdiff_t>(i));
        } else {
            ++i;
        }
    }
    return hull;
}

} // namespace hitscope
