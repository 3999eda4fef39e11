#pragma once

#include "core/mesh/mesh_query.h"

#include <span>

namespace hitscope {

// What the contacts from one triangle have in common. The fields are those of MeshContact.
struct ContactOrigin {
    Vec3 normal;
    TriangleId triangle;
    Axis axis;
    bool ghost = false;
};

MeshContact inWorld(const Box& box, const BoxContact& contact, const ContactOrigin& origin);

// Among contacts that push the same way, keeps the outline and the deepest, so that a floor of many triangles answers
// as one would. Most are merged away, so they stay in box space until then. Its lists are reused from box to box.
class ContactMerger {
public:
    ContactMerger();
    ~ContactMerger();

    void start(const Box& box);
    void add(const ContactOrigin& origin, std::span<const BoxContact> contacts);
    // For one that is kept whatever else is.
    void addApart(const ContactOrigin& origin, const BoxContact& contact);

    [[nodiscard]] bool empty() const { return made_.empty(); }
    // Whether a contact along this normal, and at least this deep, is sure to be kept.
    [[nodiscard]] bool keeps(const Vec3& normal, double depth) const;

    // Those that are kept, at most `cap` for each direction unless that is 0. `step` gets all, if there is one.
    std::vector<MeshContact> finish(int cap, MergeStep* step);

private:
    class Outline;
    struct Made : BoxContact {
        std::uint32_t origin;
    };

    void addTo(Outline& outline, const ContactOrigin& origin, std::span<const BoxContact> contacts);

    Box box_;
    std::vector<ContactOrigin> origins_;
    std::vector<Made> made_;
    std::vector<Outline> outlines_;
    std::vector<ContactFate> fates_;
};

// Whether two unit normals are one, rounded differently by each triangle's floats.
inline bool isSameNormal(const Vec3& a, const Vec3& b) {
    constexpr double distance = 1e-5;
    return (a - b).squaredNorm() <= distance * distance;
}

} // namespace hitscope
