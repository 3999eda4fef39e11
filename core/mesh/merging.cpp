#include "core/mesh/merging.h"

#include "core/collision/contact_reduction.h"
#include "core/geometry/hull.h"
#include "core/mesh/triangle_hit.h"

namespace hitscope {
namespace {

// Normals that differ by less than this are one normal, rounded differently by each triangle's floats.
constexpr double sameNormalDistance = 1e-5;

// One triangle's contacts.
struct ContactRun {
    std::size_t first;
    std::size_t count;
    double key; // Close for close normals, so that sorting brings them together.
    bool grouped = false;
};

void mergeGroup(std::span<const MeshContact> all, std::span<ContactFate> allFates,
                const std::vector<std::size_t>& members, const MeshQuery& query) {
    const Vec3 u = all[members[0]].normal.unitOrthogonal();
    const Vec3 v = all[members[0]].normal.cross(u);
    std::vector<MeshContact> contacts;
    std::vector<Vec2> flat;
    contacts.reserve(members.size());
    flat.reserve(members.size());
    for (const std::size_t member : members) {
        contacts.push_back(all[member]);
        const Vec3 offset = all[member].onBox - query.box.center;
        flat.emplace_back(offset.dot(u), offset.dot(v));
    }
    const double weld = weldDistance(query.box);
    std::vector<ContactFate> fates(members.size(), ContactFate::Merged);
    const std::vector<std::size_t> outline = convexHull(flat, weld);
    double outlineDepth = 0;
    for (const std::size_t corner : outline) {
        fates[corner] = ContactFate::Kept;
        outlineDepth = std::max(outlineDepth, contacts[corner].depth);
    }
    const auto deepest =
        static_cast<std::size_t>(std::ranges::max_element(contacts, {}, &Contact::depth) - contacts.begin());
    if (contacts[deepest].depth > outlineDepth + 1e-6 * weld) {
        for (const std::size_t corner : outline) {
            if ((flat[corner] - flat[deepest]).norm() <= weld) {
                fates[corner] = ContactFate::Merged;
            }
        }
        fates[deepest] = ContactFate::Kept;
    }
    markOverCap<MeshContact>(contacts, fates, query.options.maxContacts);
    for (std::size_t i = 0; i < members.size(); ++i) {
        allFates[members[i]] = fates[i];
    }
}

} // namespace

void mergeContacts(std::span<const MeshContact> contacts, std::span<ContactFate> fates, const MeshQuery& query) {
    thread_local std::vector<ContactRun> runs;
    runs.clear();
    const Vec3 oblique(0.36, 0.48, 0.8);
    for (std::size_t i = 0; i < contacts.size(); ++i) {
        if (i == 0 || contacts[i].triangle != contacts[i - 1].triangle) {
            runs.push_back({i, 0, contacts[i].normal.dot(oblique)});
        }
        ++runs.back().count;
    }
    std::ranges::sort(runs, {}, [](const ContactRun& run) { return std::pair(run.key, run.first); });
    std::vector<std::size_t> members;
    const auto join = [&](ContactRun& run) {
        for (std::size_t i = 0; i < run.count; ++i) {
            members.push_back(run.first + i);
        }
        run.grouped = true;
    };
    for (auto run = runs.begin(); run != runs.end(); ++run) {
        if (run->grouped) {
            continue;
        }
        members.clear();
        for (auto other = run + 1; other != runs.end() && other->key - run->key <= sameNormalDistance; ++other) {
            if (!other->grouped &&
                (contacts[other->first].normal - contacts[run->first].normal).norm() <= sameNormalDistance) {
                join(*other);
            }
        }
        if (!members.empty()) {
            join(*run);
            mergeGroup(contacts, fates, members, query);
        }
    }
}

} // namespace hitscope
