#include "core/collision/detail/clip_planes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hitscope::detail::HWY_NAMESPACE {

struct ClipCorner {
    Local position;
    Features features;
};

struct ClipPoint {
    Local position;
    Excesses excesses;
    Features features;
    unsigned outside; // A bit for each plane that would cut it away.
};

// Every point that a polygon has had: four corners, and two crossings for each of six planes.
using ClipPoints = std::array<ClipPoint, 16>;

// A convex polygon of up to ten corners. It keeps six bits for each in a register, so a cut copies no point and has no
// loop whose length the processor would have to guess.
template <class Planes>
class ClipPolygon {
public:
    ClipPolygon(const Planes& planes, ClipPoints& points) : planes_(planes), points_(points) {}

    void add(const Local& position, Features features) {
        addMeasured(position, features, planes_.measure(position, points_[made_].excesses));
    }

    template <class Visit>
    void forEach(const Visit& visit) const {
        for (unsigned bit = 0; bit < bits_; bit += stride) {
            visit(points_[at(corners_, bit)]);
        }
    }

    // A bit for each.
    [[nodiscard]] unsigned planesThatCut() const { return cutting_; }

    // For a plane that cuts. What stays is one run of corners, with a crossing at each end.
    template <class Observer>
    void cut(unsigned plane, Observer& observer) {
        const unsigned size = bits_;
        const auto startingAt = [size](std::uint64_t ring, unsigned bit) {
            return (ring >> bit | ring << (size - bit)) & below(size);
        };
        const std::uint64_t lost = outside_ >> plane & lowestBitOfEach;
        const std::uint64_t starts = startingAt(lost, size - stride) & ~lost;
        if (starts == 0) {
            corners_ = outside_ = bits_ = cutting_ = 0;
            return;
        }
        const unsigned first = std::countr_zero(starts);
        const unsigned run = std::countr_zero(startingAt(lost, first));
        const std::uint64_t corners = startingAt(corners_, first);
        const std::uint64_t outside = startingAt(outside_, first);
        corners_ = outside_ = bits_ = 0;
        cutting_ = inAny(outside & below(run));
        const auto addCrossing = [&](const ClipPoint& kept, const ClipPoint& gone) {
            // A corner that stays only by the slack is its own crossing.
            if (const double excess = Planes::excess(kept.excesses, plane); excess < 0) [[likely]] {
                const Quad fraction = Quad::all(excess) / (excess - Planes::excess(gone.excesses, plane));
                const Local crossing = planes_.exactlyOn(plane, between(kept.position, gone.position, fraction));
                addMeasured(
                    crossing, (kept.features & gone.features) | planes_.feature(plane),
                    planes_.measureCrossing(crossing, kept.excesses, gone.excesses, fraction, points_[made_].excesses));
                observer.clipMakes(crossing);
            }
        };
        addCrossing(points_[at(corners, 0)], points_[at(corners, size - stride)]);
        append(corners & below(run), outside & below(run), run);
        addCrossing(points_[at(corners, run - stride)], points_[at(corners, run)]);
    }

private:
    static constexpr unsigned stride = 6;
    static constexpr std::uint64_t lowestBitOfEach = 0x041'041'041'041'041;

    static constexpr std::uint64_t below(unsigned bit) { return (std::uint64_t{1} << bit) - 1; }
    static constexpr unsigned at(std::uint64_t ring, unsigned bit) { return ring >> bit & below(stride); }

    static constexpr unsigned inAny(std::uint64_t ring) {
        ring |= ring >> 5 * stride;
        ring |= ring >> 3 * stride;
        return at(ring | ring >> stride | ring >> 2 * stride, 0);
    }

    void addMeasured(const Local& position, Features features, unsigned outside) {
        cutting_ |= outside;
        ClipPoint& point = points_[made_];
        point.position = position;
        point.features = features;
        point.outside = outside;
        append(made_++, outside, stride);
    }

    void append(std::uint64_t corners, std::uint64_t outside, unsigned bits) {
        corners_ |= corners << bits_;
        outside_ |= outside << bits_;
        bits_ += bits;
    }

    const Planes& planes_;
    ClipPoints& points_;
    std::uint64_t made_ = 0;
    std::uint64_t corners_ = 0; // Each corner's index in points_...
    std::uint64_t outside_ = 0; // ...and its bits for the planes.
    unsigned bits_ = 0;
    unsigned cutting_ = 0;
};

// Sutherland-Hodgman, one plane at a time, then visit(point) for each corner that is left. A point is held against all
// planes when it is made, so a plane that cuts nothing costs nothing.
template <class Planes, std::size_t Count, class Observer, class Visit>
void clip(const std::array<ClipCorner, Count>& corners, const Planes& planes, Observer& observer, const Visit& visit) {
    ClipPoints points;
    ClipPolygon polygon(planes, points);
#pragma GCC unroll 4
    for (const ClipCorner& corner : corners) {
        polygon.add(corner.position, corner.features);
    }
    observer.clipStartsFrom(polygon);
#pragma GCC unroll 2
    for (unsigned waiting : planes.stages()) {
        while (const unsigned cutting = polygon.planesThatCut() & waiting) {
            const unsigned plane = std::countr_zero(cutting);
            observer.clipPasses(polygon, planes, waiting & ((1U << plane) - 1));
            observer.clipBegins(polygon, planes, plane);
            polygon.cut(plane, observer);
            observer.clipEnds(polygon);
            waiting &= ~1U << plane;
        }
        observer.clipPasses(polygon, planes, waiting);
    }
    polygon.forEach(visit);
}

inline std::array<ClipCorner, 3> cornersOf(const LocalTriangle& triangle) {
    return {{{triangle[0], Features::triangleVertex(0)},
             {triangle[1], Features::triangleVertex(1)},
             {triangle[2], Features::triangleVertex(2)}}};
}

} // namespace hitscope::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
