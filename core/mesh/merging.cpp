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

} // namespace

// Of the contacts that push one way: the one that reaches furthest in each direction, and the deepest.
class ContactMerger::Outline {
public:
    Outline(const Vec3& normal, const Box& box) : normal_(normal) {
        const Vec3 lean = (box.axes.transpose() * normal).cwiseAbs();
        const auto face = static_cast<int>(pick(lean.x() == lean.maxCoeff(), 0, pick(lean.y() >= lean.z(), 1, 2)));
        u_ = nextOfThree(face);
        v_ = nextOfThree(u_);
        reaches_.fill(-std::numeric_limits<float>::infinity());
    }

    [[nodiscard]] bool takes(const Vec3& normal) const { return normal.dot(normal_) > sameWayCosine; }
    [[nodiscard]] std::uint32_t deepest() const { return deepest_; }

    void offer(std::uint32_t index, const BoxContact& contact) {
        const auto u = static_cast<float>(contact.onBox[u_]);
        const auto v = static_cast<float>(contact.onBox[v_]);
        const auto bonus = static_cast<float>(depthWeight * contact.depth);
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
    [[nodiscard]] Chosen keep(std::span<const Made> made, double weld, std::span<ContactFate> fates) const {
        // A corner comes up in several directions in a row, and two triangles that share it each give a copy.
        Chosen corners;
        std::uint32_t before = furthest_.back();
        for (const std::uint32_t index : furthest_) {
            corners.addIf((made[index].onBox - made[before].onBox).lpNorm<1>() > weld, index);
            before = index;
        }
        Chosen kept;
        double deepestKept = -1;
        for (const std::size_t index : corners) {
            kept.addIf(std::exchange(fates[index], ContactFate::Kept) != ContactFate::Kept, index);
            deepestKept = std::max(deepestKept, made[index].depth);
        }
        if (greatestDepth_ > deepestKept + 1e-8 * weld) {
            kept.add(deepest_);
            fates[deepest_] = ContactFate::Kept;
        }
        return kept;
    }

private:
    Vec3 normal_;
    int u_, v_; // The two box axes that lie most nearly across the normal.
    std::array<float, directionCount> reaches_;
    std::array<std::uint32_t, directionCount> furthest_{};
    std::uint32_t deepest_ = 0;
    double greatestDepth_ = -1;
};

MeshContact inWorld(const Box& box, const BoxContact& contact, const ContactOrigin& origin) {
    const Vec3 offset = box.axes * contact.onBox;
    return {
        {box.center + offset, box.center + (offset + contact.depth * origin.normal), contact.depth, contact.features},
        origin.normal,
        origin.triangle,
        origin.axis,
        origin.ghost};
}

ContactMerger::ContactMerger() = default;
ContactMerger::~ContactMerger() = default;

void ContactMerger::start(const Box& box) {
    box_ = box;
    origins_.clear();
    made_.clear();
    outlines_.clear();
}

void ContactMerger::add(const ContactOrigin& origin, std::span<const BoxContact> contacts) {
    if (!contacts.empty()) {
        const auto known =
            std::ranges::find_if(outlines_, [&](const Outline& any) { return any.takes(origin.normal); });
        addTo(known != outlines_.end() ? *known : outlines_.emplace_back(origin.normal, box_), origin, contacts);
    }
}

void ContactMerger::addApart(const ContactOrigin& origin, const BoxContact& contact) {
    addTo(outlines_.emplace_back(origin.normal, box_), origin, std::span(&contact, 1));
}

void ContactMerger::addTo(Outline& outline, const ContactOrigin& origin, std::span<const BoxContact> contacts) {
    for (const BoxContact& contact : contacts) {
        outline.offer(static_cast<std::uint32_t>(made_.size()), contact);
        made_.push_back({contact, static_cast<std::uint32_t>(origins_.size())});
    }
    origins_.push_back(origin);
}

bool ContactMerger::keeps(const Vec3& normal, double depth) const {
    return std::ranges::any_of(outlines_, [&](const Outline& outline) {
        const Made& deepest = made_[outline.deepest()];
        return deepest.depth >= depth && isSameNormal(origins_[deepest.origin].normal, normal);
    });
}

std::vector<MeshContact> ContactMerger::finish(int cap, MergeStep* step) {
    const double weld = weldDistance(box_);
    const auto worldOf = [&](const Made& made) { return inWorld(box_, made, origins_[made.origin]); };
    fates_.assign(made_.size(), ContactFate::Merged);
    std::vector<MeshContact> merged;
    merged.reserve(std::min(made_.size(), outlines_.size() * Chosen::capacity));
    for (const Outline& outline : outlines_) {
        const Chosen kept = outline.keep(made_, weld, fates_);
        markOverCap(made_, kept, fates_, cap);
        for (const std::size_t index : kept) {
            if (fates_[index] == ContactFate::Kept) {
                merged.push_back(worldOf(made_[index]));
            }
        }
    }
    if (step != nullptr) {
        std::ranges::transform(made_, std::back_inserter(step->contacts), worldOf);
        step->fates = fates_;
    }
    return merged;
}

} // namespace hitscope
