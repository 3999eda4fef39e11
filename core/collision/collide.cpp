// Highway compiles this file once for each instruction set, and picks one when the program runs. Every one gives the
// same bits: there is no fused multiply-add, and sums across lanes keep one order.
#include "core/collision/collide.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/collision/collide.cpp"
#include <hwy/foreach_target.h>
// After foreach_target.h, which includes this file again.
#include "core/collision/detail/pair_test-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hitscope::detail::HWY_NAMESPACE {

HITSCOPE_FLATTEN PairResult collideSilently(const PairQuery& query) {
    const BoxSpace space(query.box);
    SilentObserver observer;
    return testPair(space, {space, query.triangle}, query.options, observer);
}

PairResult collideRecording(const PairQuery& query, PairTrace& trace) {
    const BoxSpace space(query.box);
    const LocalPair pair(space, query.triangle);
    trace = {.tieTolerance = pair.noise, .touchTolerance = pair.touch};
    RecordingObserver observer(query, pair, trace.steps);
    PairResult result = testPair(space, pair, query.options, observer);
    trace.steps.emplace_back(PairVerdictStep{});
    return result;
}

HITSCOPE_FLATTEN Overlap findOverlap(const Box& box, const Triangle& triangle, const PairOptions& options) {
    const BoxSpace space(box);
    const LocalPair pair(space, triangle);
    SilentObserver observer;
    Overlap overlap;
    report(space, pair, AxisSearch(pair, options, observer).run(), overlap);
    return overlap;
}

HITSCOPE_FLATTEN BoxContacts findContactsAlong(const Box& box, const Triangle& triangle, const Vec3& normal) {
    const BoxSpace space(box);
    const LocalPair pair(space, triangle);
    BoxContacts contacts;
    BoxContactWriter writer{pair, contacts};
    clipAlongNormal(pair, space.localDirection(normal), writer);
    return contacts;
}

ContactList findSharedPoints(const Box& box, const Triangle& triangle, double margin) {
    const BoxSpace space(box);
    const LocalPair pair(space, triangle);
    ContactList points;
    for (const Corner& corner : sharedPolygon(pair, 0, margin + 4 * pair.touch)) {
        const Vec3 point = space.worldPoint(corner.position);
        points.add({point, point, 0, corner.features});
    }
    return points;
}

HITSCOPE_FLATTEN std::array<AxisShadows, axisCount> findShadows(const PairQuery& query) {
    const BoxSpace space(query.box);
    const LocalPair pair(space, query.triangle);
    AxisTable table;
    table.measureFaceAxes(pair);
    table.measureEdgeAxes(pair);
    std::array<AxisShadows, axisCount> all;
    std::ranges::transform(allAxes, all.begin(), [&](Axis axis) {
        return describeShadows(axis, space, pair, table, query.options.oneSided);
    });
    return all;
}

} // namespace hitscope::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hitscope {

using namespace detail;

namespace detail {

HWY_EXPORT(collideSilently);
HWY_EXPORT(collideRecording);
HWY_EXPORT(findOverlap);
HWY_EXPORT(findContactsAlong);
HWY_EXPORT(findSharedPoints);
HWY_EXPORT(findShadows);

} // namespace detail

PairResult collide(const PairQuery& query) {
    return HWY_DYNAMIC_DISPATCH(collideSilently)(query);
}

PairResult collide(const PairQuery& query, PairTrace& trace) {
    return HWY_DYNAMIC_DISPATCH(collideRecording)(query, trace);
}

Overlap overlapOf(const Box& box, const Triangle& triangle, const PairOptions& options) {
    return HWY_DYNAMIC_DISPATCH(findOverlap)(box, triangle, options);
}

BoxContacts contactsAlong(const Box& box, const Triangle& triangle, const Vec3& normal) {
    return HWY_DYNAMIC_DISPATCH(findContactsAlong)(box, triangle, normal);
}

ContactList sharedPoints(const Box& box, const Triangle& triangle, double margin) {
    return HWY_DYNAMIC_DISPATCH(findSharedPoints)(box, triangle, margin);
}

std::array<AxisShadows, axisCount> measureAxes(const PairQuery& query) {
    return HWY_DYNAMIC_DISPATCH(findShadows)(query);
}

} // namespace hitscope
#endif
