#pragma once

#include "core/geometry/vector.h"

#include <array>

namespace hitscope {

struct Box {
    Vec3 center = Vec3::Zero();
    Vec3 halfExtents = Vec3::Constant(0.5); // Not negative; zero makes a flat box.
    Mat3 axes = Mat3::Identity();           // Orthonormal columns: the box's X, Y and Z in world space.

    [[nodiscard]] Vec3 toWorld(const Vec3& local) const { return center + axes * local; }
    [[nodiscard]] Vec3 toLocal(const Vec3& world) const { return axes.transpose() * (world - center); }

    // Half the length of its shadow on a unit `direction`.
    [[nodiscard]] double reachAlong(const Vec3& direction) const {
        return (axes.transpose() * direction).cwiseAbs().dot(halfExtents);
    }
    [[nodiscard]] Box movedBy(const Vec3& move) const { return {center + move, halfExtents, axes}; }

    // Bit k of `index` chooses the positive side of axis k.
    [[nodiscard]] Vec3 corner(int index) const;
    // In order around the face, counterclockwise from outside.
    [[nodiscard]] std::array<Vec3, 4> face(int axis, bool positive) const;
    [[nodiscard]] Bounds3 bounds() const;
};

// A box as files and editors hold it. The quaternion keeps the length it was given, so saving changes no bit.
struct PosedBox {
    Vec3 center = Vec3::Zero();
    Vec3 halfExtents = Vec3::Constant(0.5);
    Quat rotation = Quat::Identity(); // Not zero.

    [[nodiscard]] Box box() const;
    bool operator==(const PosedBox&) const = default;
};

// The rotation of any nonzero quaternion. Quarter turns come out exact.
Mat3 rotationOf(const Quat& quaternion);

} // namespace hitscope
