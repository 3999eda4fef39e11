#include "core/mesh/merging.h"

#include "core/collision/contact_reduction.h"
#include "core/mesh/neighborhood.h"

#include <utility>

namespace hitscope {
namespace {

// Normals within 2° push the same way.
constexpr double sameWayCosine = 0.9994;
// To find the outermost contact in a direction, each is scored by how far that way it lies, plus its depth times this.
// So a ridge is kept, and not the shallow fringe beside it.
constexpr double depthWeight = 4;

// Eight directions across a face of the box. None is square to a side, so each finds a corner and not a whole side.
constexpr std::size_t directionCount = 8;
constexpr float cosine = 0.92388F, sine = 0.38268F; // Of 22.5°.
constexpr std::array<float, directionCount> alongU{cosine, sine, -sine, -cosine, -cosine, -sine, sine, cosine};
constexpr std::array<float, directionCount> alongV{sine, cosine, cosine, sine, -sine, -cosine, -cosine, -sine};

// `wanted ? then : otherwise`, for a choice that the processor could not foresee. It never branches.
constexpr std::uint32_t pick(bool wanted, std::uint32_t then, std::uint32_t otherwise) {
    return otherwise + static_cast<std::uint32_t>(wanted) * (then - otherwise);
}

using Chosen = FixedList<std::size_t, directionCount + 1>;
using Place = Eigen::Vector2f; // On the face of the box.

// Of the contacts that push one way: the one that reaches furthest in each direction, and the deepest.
class Outline {
public:
    Outline(const Vec3& normal, bool isSupport, const Box& box) : normal_(normal), isSupport_(isSupport) {
        const Vec3 lean = (box.axes.transpose() * normal).cwiseAbs();
        const int face = static_cast<int>(pick(lean.x() == lean.maxCoeff(), 0, pick(lean.y() >= lean.z(), 1, 2)));
        u_ = box.axes.col(nextOfThree(face));
        v_ = box.axes.col(nextOfThree(face, 2));
        reaches_.fill(-std::numeric_limits<float>::infinity());
    }

    [[nodiscard]] bool takes(const Vec3& normal) const {
        return isSupport_ ? isSameNormal(normal, normal_) : normal.dot(normal_) > sameWayCosine;
    }

    void offer(std::uint32_t index, const Contact& contact, const Vec3& center, Place& place) {
        const Vec3 offset = contact.onBox - center;
        const auto u = static_cast<float>(offset.dot(u_));
        const auto v = static_cast<float>(offset.dot(v_));
        const auto bonus = static_cast<float>(depthWeight * contact.depth);
        place = {u, v};
#pragma GCC unroll 1 // Left whole, and with no branch, the loop is vectorized.
        for (std::size_t i = 0; i < directionCount; ++i) {
            const float reach = u * alongU[i] + v * alongV[i] + bonus;
            furthest_[i] = pick(reach > reaches_[i], index, furthest_[i]);
            reaches_[i] = std::max(reaches_[i], reach);
        }
        deepest_ = pick(contact.depth > greatestDepth_, index, deepest_);
        greatestDepth_ = std::max(greatestDepth_, contact.depth);
    }

    // Marks its contacts as kept, and lists them in order around the outline.
    Chosen keep(std::span<const MeshContact> contacts, std::span<const Place> places, double weld,
                std::span<ContactFate> fates) const {
        Chosen kept;
        if (greatestDepth_ < 0) {
            return kept;
        }
        // Corners come up in several directions in a row, and two triangles that share one each give a copy of it.
        Chosen corners;
        std::uint32_t before = furthest_.back();
        for (const std::uint32_t index : furthest_) {
            corners.addIf((places[index] - places[before]).lpNorm<1>() > weld, index);
            before = index;
        }
        double deepestKept = -1;
        for (const std::size_t index : corners) {
            kept.addIf(std::exchange(fates[index], ContactFate::Kept) != ContactFate::Kept, index);
            deepestKept = std::max(deepestKept, contacts[index].depth);
        }
        if (greatestDepth_ > deepestKept + 1e-8 * weld) {
            kept.add(deepest_);
            fates[deepest_] = ContactFate::Kept;
        }
        return kept;
    }

private:
    Vec3 normal_;
    bool isSupport_;
    Vec3 u_, v_; // The two box axes that lie most nearly across the normal.
    std::array<float, directionCount> reaches_;
    std::array<std::uint32_t, directionCount> furthest_{};
    std::uint32_t deepest_ = 0;
    double greatestDepth_ = -1;
};

} // namespace

std::vector<MeshContact> mergeContacts(std::span<const MeshContact> contacts, std::span<const Vec3> supports,
                                       const MeshQuery& query, std::vector<ContactFate>& fates) {
    thread_local std::vector<Outline> reusedOutlines;
    thread_local std::vector<Place> reusedPlaces;
    std::vector<Outline>& outlines = reusedOutlines;
    std::vector<Place>& places = reusedPlaces;
    outlines.clear();
    places.resize(std::max(places.size(), contacts.size()));
    for (const Vec3& support : supports) {
        outlines.emplace_back(support, true, query.box);
    }
    const double weld = weldDistance(query.box);
    Outline* outline = nullptr;
    for (std::uint32_t i = 0; i < contacts.size(); ++i) {
        const Vec3& normal = contacts[i].normal;
        if (i == 0 || normal != contacts[i - 1].normal) {
            const auto found = std::ranges::find_if(outlines, [&](const Outline& any) { return any.takes(normal); });
            outline = found != outlines.end() ? &*found : &outlines.emplace_back(normal, false, query.box);
        }
        outline->offer(i, contacts[i], query.box.center, places[i]);
    }
    fates.assign(contacts.size(), ContactFate::Merged);
    std::vector<MeshContact> merged;
    merged.reserve(std::min(contacts.size(), outlines.size() * Chosen::capacity));
    for (const Outline& each : outlines) {
        const auto kept = each.keep(contacts, places, weld, fates);
        markOverCap(contacts, kept, fates, query.options.maxContacts);
        for (const std::size_t index : kept) {
            if (fates[index] == ContactFate::Kept) {
                merged.push_back(contacts[index]);
            }
        }
    }
    return merged;
}

} // namespace hitscope
