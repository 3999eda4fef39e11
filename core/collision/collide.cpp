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
    SilentObserver observer;
    return PairTest::run(query, observer);
}

PairResult collideRecording(const PairQuery& query, PairTrace& trace) {
    RecordingObserver observer(query, trace);
    return PairTest::run(query, observer);
}

HITSCOPE_FLATTEN ContactList findContactsAlong(const Box& box, const Triangle& triangle, const Vec3& normal) {
    LocalPair pair;
    pair.place(box, triangle);
    const Local direction = IntoBox(box, {Quad::zero()})(normal);
    ContactList contacts;
    ContactWriter writer(box, pair, direction, contacts);
    forEachSharedPoint(pair, Local::zero(), pair.touch, [&](const Local& point, Features features) {
        const ContactInside inside = contactInside(pair, point, features, direction);
        writer.add(inside.onBox, inside.depth, inside.features);
    });
    return contacts;
}

HITSCOPE_FLATTEN std::array<AxisShadows, axisCount> findShadows(const PairQuery& query) {
    LocalPair pair;
    pair.place(query.box, query.triangle);
    AxisTable table;
    const Slots gaps = table.measureAll(pair);
    std::array<AxisShadows, axisCount> shadows;
    std::ranges::transform(allAxes, shadows.begin(),
                           [&](Axis axis) { return shadowsOf(query, pair, table, gaps, axis); });
    return shadows;
}

} // namespace hitscope::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hitscope {
namespace detail {

HWY_EXPORT(collideSilently);
HWY_EXPORT(collideRecording);
HWY_EXPORT(findContactsAlong);
HWY_EXPORT(findShadows);

} // namespace detail

PairResult collide(const PairQuery& query) {
    using namespace detail;
    return HWY_DYNAMIC_DISPATCH(collideSilently)(query);
}

PairResult collide(const PairQuery& query, PairTrace& trace) {
    using namespace detail;
    trace.steps.clear();
    PairResult result = HWY_DYNAMIC_DISPATCH(collideRecording)(query, trace);
    trace.steps.emplace_back(PairVerdictStep{});
    return result;
}

ContactList contactsAlong(const Box& box, const Triangle& triangle, const Vec3& normal) {
    using namespace detail;
    return HWY_DYNAMIC_DISPATCH(findContactsAlong)(box, triangle, normal);
}

std::array<AxisShadows, axisCount> measureAxes(const PairQuery& query) {
    using namespace detail;
    return HWY_DYNAMIC_DISPATCH(findShadows)(query);
}

} // namespace hitscope
#endif
