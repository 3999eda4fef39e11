#pragma once

#include "core/mesh/mesh_query.h"

#include <span>

namespace hitscope {

// Within about a degree, a triangle's own normal is as good as any, and needs no search for neighbors.
inline constexpr double nearlyOwnCosine = 0.9998;

// A triangle that the box meets. Its contacts are a run in the query's one list.
struct TriangleHit {
    Triangle triangle;
    SeamStep seam;
    double depthBefore;
    std::size_t firstContact;
    std::size_t contactCount;

    [[nodiscard]] std::span<const Contact> contactsIn(const std::vector<Contact>& all) const {
        return std::span(all).subspan(firstContact, contactCount);
    }

    // The new contacts are added to `all`, and the run moves to them.
    void correct(SeamOutcome outcome, const Vec3& normal, std::span<const Contact> made, std::vector<Contact>& all) {
        firstContact = all.size();
        contactCount = made.size();
        seam.outcome = outcome;
        seam.axis = Axis::TriangleNormal;
        seam.normal = normal;
        seam.depth = 0;
        for (const Contact& contact : made) {
            seam.depth = std::max(seam.depth, all.emplace_back(contact).depth);
        }
    }
};

struct Hits {
    std::vector<TriangleHit> triangles;
    std::vector<Contact> contacts;
};

// Of a coordinate: most mesh files hold floats, so a T-junction misses its edge by this much.
inline constexpr double floatRatio = 2 * std::numeric_limits<float>::epsilon();

// How far apart two triangles may be and still count as joined under this box.
inline double weldDistance(const Box& box) {
    // Of the box's size: a crack narrower than this is a flaw in the mesh and not a gap in the floor.
    constexpr double crackRatio = 1e-4;
    // Far from the origin, float error must not weld what the box could fall between.
    constexpr double widestWeldRatio = 1e-2;
    const double size = box.halfExtents.maxCoeff();
    return std::min(crackRatio * size + floatRatio * box.center.cwiseAbs().maxCoeff(), widestWeldRatio * size);
}

inline Bounds3 boundsAround(const Vec3& point, double reach) {
    return {point.array() - reach, point.array() + reach};
}

} // namespace hitscope
