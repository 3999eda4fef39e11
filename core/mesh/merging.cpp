#include "core/mesh/merging.h"

#include "core/base/sort_few.h"
#include "core/collision/contact_reduction.h"
#include "core/geometry/hull.h"

namespace hitscope {
namespace {

// Normals that differ by less than this are one normal, rounded differently by each triangle's floats.
constexpr double sameNormalDistance = 1e-5;

class Merger {
public:
    void merge(const Hits& hits, std::span<ContactFate> fates, const MeshQuery& query) {
        const Vec3 oblique(0.36, 0.48, 0.8);
        pushes_.clear();
        for (const TriangleHit& hit : hits.triangles) {
            if (hit.contactCount > 0) {
                pushes_.push_back({hit.seam.normal.dot(oblique), &hit});
            }
        }
        // By key, then by hit, with no branch.
        sortFew(std::span(pushes_), [](const Push& a, const Push& b) {
            return static_cast<int>(a.key < b.key) + static_cast<int>(a.key <= b.key) +
                       static_cast<int>(a.hit < b.hit) >
                   1;
        });
        for (auto push = pushes_.begin(); push != pushes_.end(); ++push) {
            members_.clear();
            for (auto other = push + 1;
                 push->hit != nullptr && other != pushes_.end() && other->key - push->key <= sameNormalDistance;
                 ++other) {
                if (other->hit != nullptr &&
                    (other->hit->seam.normal - push->hit->seam.normal).norm() <= sameNormalDistance) {
                    join(*other);
                }
            }
            if (!members_.empty()) {
                const Vec3 normal = push->hit->seam.normal;
                join(*push);
                mergeGroup(hits.contacts, fates, normal, query);
            }
        }
    }

private:
    struct Push {
        double key;             // Close for close normals, so that sorting brings them together.
        const TriangleHit* hit; // Null once it is in a group.
    };

    void join(Push& push) {
        for (std::size_t i = 0; i < push.hit->contactCount; ++i) {
            members_.push_back(push.hit->firstContact + i);
        }
        push.hit = nullptr;
    }

    void mergeGroup(std::span<const Contact> contacts, std::span<ContactFate> fates, const Vec3& normal,
                    const MeshQuery& query) {
        const Vec3 u = normal.unitOrthogonal();
        const Vec3 v = normal.cross(u);
        const auto depthOf = [&](std::size_t i) { return contacts[members_[i]].depth; };
        std::size_t deepest = 0;
        flat_.clear();
        for (std::size_t i = 0; i < members_.size(); ++i) {
            const Vec3 offset = contacts[members_[i]].onBox - query.box.center;
            flat_.emplace_back(offset.dot(u), offset.dot(v));
            fates[members_[i]] = ContactFate::Merged;
            deepest = depthOf(i) > depthOf(deepest) ? i : deepest;
        }
        const double weld = weldDistance(query.box);
        const double clearlyDeeper = 1e-6 * weld;
        double outlineDepth = 0;
        for (const std::size_t corner : hull_.cornersOf(flat_, weld)) {
            // Several contacts can lie behind one another at a corner.
            std::size_t kept = corner;
            for (std::size_t i = 0; i < flat_.size(); ++i) {
                if ((flat_[i] - flat_[corner]).squaredNorm() <= weld * weld &&
                    depthOf(i) > depthOf(kept) + clearlyDeeper) {
                    kept = i;
                }
            }
            fates[members_[kept]] = ContactFate::Kept;
            outlineDepth = std::max(outlineDepth, depthOf(kept));
        }
        if (depthOf(deepest) > outlineDepth + clearlyDeeper) {
            fates[members_[deepest]] = ContactFate::Kept;
        }
        markOverCap(contacts, members_, fates, query.options.maxContacts);
    }

    std::vector<Push> pushes_;
    std::vector<std::size_t> members_; // Of one group, as indexes of contacts.
    std::vector<Vec2> flat_;
    HullFinder hull_;
};

} // namespace

void mergeContacts(const Hits& hits, std::span<ContactFate> fates, const MeshQuery& query) {
    thread_local Merger merger; // Its lists are reused.
    merger.merge(hits, fates, query);
}

} // namespace hitscope
