#include "core/collision/contact_reduction.h"
#include "core/collision/detail/contact_methods-inl.h"

// What is promised of every pair that meets: the deepest contact has the axis's depth, and no two coincide.
HWY_BEFORE_NAMESPACE();
namespace hitscope::detail::HWY_NAMESPACE {

// The corners of the part of the triangle that is inside the box, once that has moved by `shift` and grown by `margin`.
// They are given as the moved box sees them.
inline Polygon sharedPolygon(const LocalPair& pair, const Local& shift, double margin) {
    const auto& [a, b, c] = pair.vertices;
    Clipper clipper;
    clipper.addTriangle({a - shift, b - shift, c - shift});
    SilentObserver unseen;
    clipToWholeBox(clipper, pair.half + margin, 0, unseen);
    return clipper.polygon();
}

inline double deepestOf(const ContactList& contacts) {
    double deepest = -infinity;
    for (const Contact& contact : contacts) {
        deepest = std::max(deepest, contact.depth);
    }
    return deepest;
}

// Ties and collapsed shapes can let an axis win whose own features do not meet. The least translation still leaves
// the shapes touching somewhere, and that point, the "witness", is the deepest. Under options that choose a longer way
// out, any point that the shapes share will do. A false hit has none.
template <class Observer>
[[gnu::noinline]] void addWitness(const BoxSpace& space, const LocalPair& pair, const Decision& decision,
                                  ContactList& contacts, Observer& observer) {
    const Local& normal = decision.push.direction;
    const double depth = std::max(0.0, decision.push.distance);
    const double margin = 4 * pair.noise + 2 * std::max(0.0, -decision.leastOverlap);
    ContactList witnesses;
    ContactWriter writer(space, pair, normal, witnesses);
    if (depth <= decision.leastOverlap + 4 * pair.touch) {
        for (const Corner& corner : sharedPolygon(pair, normal * depth, margin)) {
            writer.add(clamp(corner.position, -pair.half, pair.half), depth, corner.features);
        }
    }
    if (witnesses.empty() && contacts.empty()) {
        for (const Corner& corner : sharedPolygon(pair, 0, margin)) {
            writer.addInside(corner);
        }
    }
    if (!witnesses.empty()) {
        contacts.add(std::ranges::max(witnesses, {}, &Contact::depth));
        observer.witness(contacts[contacts.size() - 1]);
    }
}

// Merges the contacts that coincide into the deeper, and applies the cap.
template <class Observer>
void thinOut(ContactList& contacts, double mergeDistance, int cap, Observer& observer) {
    std::array<ContactFate, ContactList::capacity> fates{};
    const std::size_t count = contacts.size();
    bool allKept = cap == 0;
    for (std::size_t i = 1; i < count; ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            if ((contacts[i].onBox - contacts[j].onBox).squaredNorm() <= mergeDistance * mergeDistance &&
                fates[i] == ContactFate::Kept && fates[j] == ContactFate::Kept) [[unlikely]] {
                fates[contacts[i].depth > contacts[j].depth ? j : i] = ContactFate::Merged;
                allKept = false;
            }
        }
    }
    markOverCap(contacts, fates, cap);
    for (std::size_t i = 0; i < count; ++i) {
        observer.contact(contacts[i], fates[i]);
    }
    if (!allKept) {
        const Contact* made = contacts.begin();
        contacts.clear();
        for (std::size_t i = 0; i < count; ++i) {
            if (fates[i] == ContactFate::Kept) {
                contacts.add(made[i]);
            }
        }
    }
}

} // namespace hitscope::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
