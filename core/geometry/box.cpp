#include "core/geometry/box.h"

namespace hitscope {

Vec3 Box::corner(int index) const {
    const auto side = [index](int axis) { return (index >> axis & 1) != 0 ? 1.0 : -1.0; };
    return toWorld(halfExtents.cwiseProduct(Vec3(side(0), side(1), side(2))));
}

std::array<Vec3, 4> Box::face(int axis, bool positive) const {
    const int base = positive ? 1 << axis : 0;
    const int u = 1 << (axis + (positive ? 1 : 2)) % 3;
    const int v = 1 << (axis + (positive ? 2 : 1)) % 3;
    return {corner(base), corner(base | u), corner(base | u | v), corner(base | v)};
}

Bounds3 Box::bounds() const {
    const Vec3 reach = axes.cwiseAbs() * halfExtents;
    return {center - reach, center + reach};
}

Box PosedBox::box() const {
    return {center, halfExtents, rotationOf(rotation)};
}

Mat3 rotationOf(const Quat& quaternion) {
    // Normalizing first, as Eigen asks, would leave 2e-16 where a quarter turn has a zero.
    const Eigen::Vector4d scaled = quaternion.coeffs() / quaternion.coeffs().cwiseAbs().maxCoeff();
    const double x = scaled.x(), y = scaled.y(), z = scaled.z(), w = scaled.w();
    Mat3 rotation;
    rotation.row(0) << (w * w + x * x) - (y * y + z * z), 2 * (x * y - w * z), 2 * (x * z + w * y);
    rotation.row(1) << 2 * (x * y + w * z), (w * w + y * y) - (x * x + z * z), 2 * (y * z - w * x);
    rotation.row(2) << 2 * (x * z - w * y), 2 * (y * z + w * x), (w * w + z * z) - (x * x + y * y);
    return rotation / scaled.squaredNorm();
}

} // namespace hitscope
