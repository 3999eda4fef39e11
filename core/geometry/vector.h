#pragma once

#include <Eigen/Core>
#include <Eigen/Geometry>

#include <numbers>

namespace hitscope {

using Vec2 = Eigen::Vector2d;
using Vec3 = Eigen::Vector3d;
using Mat3 = Eigen::Matrix3d;
using Quat = Eigen::Quaterniond;
using Bounds3 = Eigen::AlignedBox3d;

inline constexpr double degree = std::numbers::pi / 180;

// The widest along X, Y or Z; not positive if they touch. Unlike Eigen's `intersects`, it has no branch.
inline double gapBetween(const Bounds3& a, const Bounds3& b) {
    return (a.min() - b.max()).cwiseMax(b.min() - a.max()).maxCoeff();
}

inline Bounds3 grown(const Bounds3& bounds, double margin) {
    return {bounds.min().array() - margin, bounds.max().array() + margin};
}

inline double degreesBetween(const Vec3& a, const Vec3& b) {
    return std::atan2(a.cross(b).norm(), a.dot(b)) / degree;
}

} // namespace hitscope
