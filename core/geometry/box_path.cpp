#include "core/geometry/box_path.h"

namespace hitscope {
namespace {

// Two spellings of one rotation differ by less than this.
constexpr double sameRotationRadians = 8 * std::numeric_limits<double>::epsilon();

Quat unitOf(const Quat& rotation) {
    return Quat(rotation.coeffs().stableNormalized());
}

} // namespace

Vec3 BoxPath::turn() const {
    if (start.rotation == end.rotation) {
        return Vec3::Zero();
    }
    const Eigen::AngleAxisd arc(unitOf(end.rotation) * unitOf(start.rotation).conjugate());
    return arc.angle() > sameRotationRadians ? Vec3(arc.angle() * arc.axis()) : Vec3::Zero();
}

double BoxPath::turningArm() const {
    const Vec3 axis = turn().normalized();
    const Box box = PosedBox{Vec3::Zero(), start.halfExtents, start.rotation}.box();
    double arm = 0;
    // The other four corners are opposite these.
    for (int corner = 0; corner < 4; ++corner) {
        arm = std::max(arm, box.corner(corner).cross(axis).norm());
    }
    return arm;
}

PosedBox BoxPath::at(double time) const {
    if (time <= 0) {
        return start;
    }
    if (time >= 1) {
        return {end.center, start.halfExtents, end.rotation};
    }
    const Vec3 arc = turn();
    const Quat rotation = arc.isZero(0)
                              ? start.rotation
                              : Eigen::AngleAxisd(time * arc.norm(), arc.normalized()) * unitOf(start.rotation);
    return {start.center + time * (end.center - start.center), start.halfExtents, rotation};
}

BoxPath BoxPath::part(double from, double to) const {
    const PosedBox last = at(to);
    return {at(from), {last.center, last.rotation}};
}

} // namespace hitscope
