#include "core/mesh/merging.h"

#include "core/collision/contact_reduction.h"
#include "core/mesh/neighborhood.h"

namespace hitscope {
namespace {

// Normals within 2° push the same way.
constexpr double sameWayCosine = 0.9994;
// A contact reaches further by four times its depth, so that of two that are close together, the deeper is kept.
constexpr double depthWeight = 4;

// Eight directions across a face of the box. None is square to a side, so each finds a corner and not a whole side.
constexpr std::size_t directionCount = 8;
constexpr float cosine = 0.92388F, sine = 0.38268F; // Of 22.5°.
constexpr std::array<float, directionCount> alongU{cosine, sine, -sine, -cosine, -cosine, -sine, sine, cosine};
constexpr std::array<float, directionCount> alongV{sine, cosine, cosine, sine, -sine, -cosine, -cosine, -sine};

// Of the contacts that push one way: the one that reaches furthest in each direction, and the deepest.
class Outline {
public:
    Outline(const Vec3& normal, bool isSupport, const Box& box) : normal_(normal), isSupport_(isSupport) {
        const Vec3 lean = (box.axes.transpose() * normal).cwiseAbs();
        const int face = static_cast<int>(lean.x() < lean.maxCoeff()) * (1 + static_cast<int>(lean.y() < lean.z()));
        u_ = box.axes.col(nextOfThree(face));
        v_ = box.axes.col(nextOfThree(face, 2));
        toBeat_.fill(-std::numeric_limits<float>::infinity());
    }

    [[nodiscard]] bool takes(const Vec3& normal) const {
        return isSupport_ ? isSameNormal(normal, normal_) : normal.dot(normal_) > sameWayCosine;
    }

    void offer(std::uint32_t index, const Contact& contact, const Box& box) {
        const Vec3 place = contact.onBox - box.center;
        const auto u = static_cast<float>(place.dot(u_));
        const auto v = static_cast<float>(place.dot(v_));
        const auto bonus = static_cast<float>(depthWeight * contact.depth);
#pragma GCC unroll 1 // Left whole, the loop is vectorized.
        for (std::size_t i = 0; i < directionCount; ++i) {
            const float reach = u * alongU[i] + v * alongV[i] + bonus;
            const auto further = static_cast<std::uint32_t>(reach > toBeat_[i]);
            furthest_[i] += further * (index - furthest_[i]);
            toBeat_[i] = std::max(toBeat_[i], reach);
        }
        deepest_ = contact.depth > greatestDepth_ ? index : deepest_;
        greatestDepth_ = std::max(greatestDepth_, contact.depth);
    }

    void keep(std::span<const MeshContact> contacts, double weld, int cap, std::span<ContactFate> fates,
              std::vector<std::size_t>& kept) const {
        if (greatestDepth_ < 0) {
            return;
        }
        std::array<std::size_t, directionCount + 1> chosen;
        std::size_t count = 0;
        const auto choose = [&](std::size_t index, bool wanted) {
            chosen[count] = index;
            count += static_cast<std::size_t>(wanted && fates[index] != ContactFate::Kept);
            fates[index] = wanted ? ContactFate::Kept : fates[index];
        };
        double outlineDepth = 0;
        for (const std::uint32_t index : furthest_) {
            // Two triangles that share a point each give a copy of it.
            const auto isBeside = [&](std::size_t other) {
                return (contacts[other].onBox - contacts[index].onBox).squaredNorm() <= weld * weld;
            };
            choose(index, count == 0 || !(isBeside(chosen[count - 1]) || isBeside(chosen[0])));
            outlineDepth = std::max(outlineDepth, contacts[chosen[count - 1]].depth);
        }
        choose(deepest_, greatestDepth_ > outlineDepth + 1e-8 * weld);
        markOverCap(contacts, std::span(chosen).first(count), fates, cap);
        kept.insert(kept.end(), chosen.begin(), chosen.begin() + count);
    }

private:
    Vec3 normal_;
    bool isSupport_;
    Vec3 u_, v_; // The two box axes that lie most nearly across the normal.
    std::array<float, directionCount> toBeat_;
    std::array<std::uint32_t, directionCount> furthest_{};
    std::uint32_t deepest_ = 0;
    double greatestDepth_ = -1;
};

} // namespace

std::vector<MeshContact> mergeContacts(std::span<const MeshContact> contacts, std::span<const Vec3> supports,
                                       const MeshQuery& query, std::vector<ContactFate>& fates) {
    thread_local std::vector<Outline> reusedOutlines;
    thread_local std::vector<std::size_t> reusedKept;
    std::vector<Outline>& outlines = reusedOutlines;
    std::vector<std::size_t>& kept = reusedKept;
    outlines.clear();
    kept.clear();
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
        outline->offer(i, contacts[i], query.box);
    }
    fates.assign(contacts.size(), ContactFate::Merged);
    for (const Outline& each : outlines) {
        each.keep(contacts, weld, query.options.maxContacts, fates, kept);
    }
    std::vector<MeshContact> merged;
    merged.reserve(kept.size());
    for (const std::size_t index : kept) {
        if (fates[index] == ContactFate::Kept) {
            merged.push_back(contacts[index]);
        }
    }
    return merged;
}

} // namespace hitscope
