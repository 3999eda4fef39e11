#include "core/collision/collide.h"

#include "core/collision/contact_reduction.h"
#include "core/collision/detail/contact_methods.h"

namespace hitscope {
namespace {

template <class Observer>
void keepContacts(const PairQuery& query, const detail::LocalPair& pair, const ContactList& made, PairResult& result,
                  Observer& observer) {
    std::array<ContactFate, maxPolygonSize + 1> fateStorage{};
    const std::span<const Contact> contacts(made.begin(), made.size());
    const std::span<ContactFate> fates(fateStorage.data(), made.size());
    const double mergeSquared = pair.mergeDistance() * pair.mergeDistance();
    markMerged(contacts, fates, [&](const Contact& a, const Contact& b) {
        // An upright triangle puts several of its points over one point of the box.
        return std::min((a.onBox - b.onBox).squaredNorm(), (a.onTriangle - b.onTriangle).squaredNorm()) <= mergeSquared;
    });
    markOverCap(contacts, fates, query.options.maxContacts);
    for (std::size_t i = 0; i < made.size(); ++i) {
        Contact contact = made[i];
        if (result.depth == 0) {
            contact = {contact.onBox, contact.onBox, 0, contact.features};
        }
        observer.contact(contact, fates[i]);
        if (fates[i] == ContactFate::Kept) {
            result.contacts.add(detail::toWorld(query.box, contact));
        }
    }
}

template <class Observer>
PairResult runPair(const PairQuery& query, const detail::LocalPair& pair, Observer& observer) {
    const detail::AxisSearch search = detail::searchAxes(pair, query.options, observer);
    PairResult result;
    result.axis = search.winner.axis;
    result.normal = query.box.axes * search.winner.direction;
    result.depth = std::abs(search.winner.overlap()) <= pair.touch ? 0 : search.winner.overlap();
    if (search.separated) {
        return result;
    }
    result.verdict = search.leastOverlap <= pair.touch ? Verdict::Touching : Verdict::Overlapping;
    if (result.axis != Axis::None) {
        ContactList made;
        detail::makeContacts(pair, search, query.options.policy, made, observer);
        keepContacts(query, pair, made, result, observer);
    }
    return result;
}

} // namespace

PairResult collide(const PairQuery& query) {
    detail::SilentObserver observer;
    return runPair(query, {query.box, query.triangle}, observer);
}

PairResult collide(const PairQuery& query, PairTrace& trace) {
    const detail::LocalPair pair(query.box, query.triangle);
    trace = {{}, pair.noise, pair.touch};
    detail::RecordingObserver observer(query, trace.steps);
    PairResult result = runPair(query, pair, observer);
    trace.steps.emplace_back(PairVerdictStep{});
    return result;
}

ContactList contactsAlong(const Box& box, const Triangle& triangle, const Vec3& normal) {
    const detail::LocalPair pair(box, triangle);
    ContactList contacts;
    for (const detail::ClipPoint& point : detail::sharedPoints(pair, Vec3::Zero(), pair.touch)) {
        contacts.add(detail::toWorld(box, detail::contactInside(pair, point, box.axes.transpose() * normal)));
    }
    return contacts;
}

std::array<AxisShadows, axisCount> measureAxes(const PairQuery& query) {
    const detail::LocalPair pair(query.box, query.triangle);
    std::array<AxisShadows, axisCount> table;
    detail::forEachAxis([&]<Axis A>() {
        const bool apart = detail::projectUnsigned<A>(pair).leastOverlap() < -pair.touch;
        table[numberOf(A) - 1] = detail::toWorld(query.box, detail::project<A>(pair, query.options.oneSided && !apart));
        return true;
    });
    return table;
}

} // namespace hitscope
