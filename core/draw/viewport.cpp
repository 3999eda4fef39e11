#include "core/draw/viewport.h"

#include "core/scene/limits.h"

namespace hitscope {
namespace {

constexpr double eyeDistanceInSpans = 2.2;
constexpr double nearestFraction = 0.02; // Of the distance to the target.
constexpr double orthographicDepthInSpans = 200;

// Columns: what points right at yaw 0, what points away, and up.
Mat3 groundFrame(UpAxis up) {
    Mat3 frame;
    frame.col(2) = directionOf(up);
    frame.col(0) = up == UpAxis::X ? Vec3::UnitY() : Vec3::UnitX();
    frame.col(1) = frame.col(2).cross(frame.col(0));
    return frame;
}

// Exact at right angles, so that a map or an axis-aligned view is not skewed by 1e-16.
Vec2 cosineAndSine(double degrees) {
    const Vec2 value(std::cos(degrees * degree), std::sin(degrees * degree));
    return std::fmod(degrees, 90) == 0 ? Vec2(value.array().round()) : value;
}

Camera withinLimits(Camera camera) {
    camera.span = std::clamp(camera.span, std::max(limits::smallestSpan, 1e-12 * camera.target.cwiseAbs().maxCoeff()),
                             limits::coordinate);
    camera.target = camera.target.cwiseMax(-limits::coordinate).cwiseMin(limits::coordinate);
    return camera;
}

} // namespace

Viewport::Viewport(const Camera& camera, UpAxis up, const Vec2& size)
    : camera_(camera), worldUp_(up), size_(size.cwiseMax(1)), pixelsPerUnit_(size_.minCoeff() / camera.span),
      convergence_(camera.orthographic ? 0 : 1 / (eyeDistanceInSpans * camera.span)) {
    const Vec2 yaw = cosineAndSine(camera.yaw);
    const Vec2 pitch = cosineAndSine(camera.pitch);
    basis_.col(0) = groundFrame(up) * Vec3(yaw[0], yaw[1], 0);
    basis_.col(2) = groundFrame(up) * Vec3(-yaw[1] * pitch[0], yaw[0] * pitch[0], -pitch[1]);
    basis_.col(1) = basis_.col(0).cross(basis_.col(2));
}

Vec3 Viewport::homogeneous(const Vec3& point) const {
    const Vec3 local = basis_.transpose() * (point - camera_.target);
    return {local.x() * pixelsPerUnit_, -local.y() * pixelsPerUnit_, 1 + local.z() * convergence_};
}

Vec2 Viewport::toPixel(const Vec3& homogeneous) const {
    return size_ / 2 + homogeneous.head<2>() / homogeneous.z();
}

std::optional<Vec2> Viewport::project(const Vec3& point) const {
    const Vec3 projected = homogeneous(point);
    return projected.z() >= nearestFraction ? std::optional(toPixel(projected)) : std::nullopt;
}

std::optional<std::array<Vec2, 2>> Viewport::project(const Vec3& from, const Vec3& to) const {
    constexpr double padding = 16;
    const Vec3 a = homogeneous(from);
    const Vec3 b = homogeneous(to);
    const Vec2 reach = size_.array() / 2 + padding;
    const auto insideness = [&](const Vec3& p) {
        return std::array{p.z() - nearestFraction, reach.x() * p.z() - p.x(), reach.x() * p.z() + p.x(),
                          reach.y() * p.z() - p.y(), reach.y() * p.z() + p.y()};
    };
    const auto ofA = insideness(a);
    const auto ofB = insideness(b);
    double enter = 0;
    double leave = 1;
    for (std::size_t side = 0; side < ofA.size(); ++side) {
        if (ofA[side] < 0 && ofB[side] < 0) {
            return std::nullopt;
        }
        if (ofA[side] < 0) {
            enter = std::max(enter, ofA[side] / (ofA[side] - ofB[side]));
        }
        if (ofB[side] < 0) {
            leave = std::min(leave, ofA[side] / (ofA[side] - ofB[side]));
        }
    }
    if (enter > leave) {
        return std::nullopt;
    }
    return std::array{toPixel(a + enter * (b - a)), toPixel(a + leave * (b - a))};
}

bool Viewport::shows(const Vec3& point) const {
    const auto pixel = project(point);
    return pixel && Eigen::AlignedBox2d(Vec2::Zero(), size_).contains(*pixel);
}

Ray Viewport::rayThrough(const Vec2& pixel) const {
    const Vec2 offset = (pixel - size_ / 2) / pixelsPerUnit_;
    const Vec3 sideways = offset.x() * right() - offset.y() * up();
    if (camera_.orthographic) {
        return {camera_.target + sideways - orthographicDepthInSpans * camera_.span * forward(), forward()};
    }
    return {camera_.target - forward() / convergence_, (forward() / convergence_ + sideways).normalized()};
}

double Viewport::unitsPerPixelAt(const Vec3& point) const {
    return std::max(homogeneous(point).z(), nearestFraction) / pixelsPerUnit_;
}

Eigen::Matrix4d Viewport::clipMatrix(const Vec3& origin, double unit) const {
    Eigen::Matrix4d toCamera = Eigen::Matrix4d::Identity();
    toCamera.topLeftCorner<3, 3>() = basis_.transpose() * unit;
    toCamera.topRightCorner<3, 1>() = basis_.transpose() * (origin - camera_.target);
    Eigen::Matrix4d projection = Eigen::Matrix4d::Zero();
    projection(0, 0) = 2 * pixelsPerUnit_ / size_.x();
    projection(1, 1) = 2 * pixelsPerUnit_ / size_.y();
    projection.row(3) << 0, 0, convergence_, 1;
    if (camera_.orthographic) {
        projection(2, 2) = 1 / (orthographicDepthInSpans * camera_.span);
    } else {
        // The far plane is all but at infinity.
        projection.row(2) = 0.9999 * projection.row(3);
        projection(2, 3) -= 2 * nearestFraction;
    }
    return projection * toCamera;
}

Camera Viewport::panned(const Vec2& pixels) const {
    Camera camera = camera_;
    camera.target -= (pixels.x() * right() - pixels.y() * up()) / pixelsPerUnit_;
    return withinLimits(camera);
}

Camera Viewport::orbited(const Vec2& pixels) const {
    constexpr double degreesPerPixel = 0.4;
    Camera camera = camera_;
    camera.yaw = std::remainder(camera.yaw - degreesPerPixel * pixels.x(), 360);
    camera.pitch = std::clamp(camera.pitch + degreesPerPixel * pixels.y(), -90.0, 90.0);
    return camera;
}

Camera Viewport::zoomed(double factor, const Vec3& anchor) const {
    Camera camera = camera_;
    camera.span *= factor;
    camera.span = withinLimits(camera).span;
    camera.target = anchor + (camera.target - anchor) * (camera.span / camera_.span);
    return withinLimits(camera);
}

Camera Viewport::framing(const Bounds3& bounds) const {
    std::vector<Vec3> corners;
    for (int corner = 0; corner < 8 && !bounds.isEmpty(); ++corner) {
        corners.push_back(bounds.corner(static_cast<Bounds3::CornerType>(corner)));
    }
    return framing(corners);
}

Camera Viewport::framing(std::span<const Vec3> points) const {
    Camera camera = camera_;
    if (points.empty()) {
        return camera;
    }
    Bounds3 seen;
    for (const Vec3& point : points) {
        seen.extend(Vec3(basis_.transpose() * (point - points[0])));
    }
    const Vec2 room = camera.orthographic
                          ? Vec2(size_ / 1.06)
                          : Vec2((size_ - Vec2(80, 76)).cwiseMax(size_ / 2)); // For labels and the legend.
    const double span = seen.sizes().head<2>().cwiseQuotient(room).maxCoeff() * size_.minCoeff();
    camera.target = points[0] + basis_ * seen.center();
    camera.span = span > 0 ? std::max(span, camera.orthographic ? 0 : seen.sizes().z() / 2) : camera.span;
    // Perspective makes near parts larger, so the fit is corrected by what is really seen.
    for (int pass = 0; pass < 3 && !camera.orthographic && span > 0; ++pass) {
        const Viewport trial(withinLimits(camera), worldUp_, size_);
        Eigen::AlignedBox2d pixels;
        for (const Vec3& point : points) {
            pixels.extend(trial.project(point).value_or(size_ / 2));
        }
        camera = trial.panned(size_ / 2 - Vec2(0, 12) - pixels.center());
        camera.span *= std::max(std::pow(pixels.sizes().cwiseQuotient(room).maxCoeff(), 0.8), 0.8);
    }
    return withinLimits(camera);
}

Camera Viewport::facingAcross(const Vec3& direction) const {
    const Vec3 across = forward() - forward().dot(direction) * direction;
    const Vec3 ahead = groundFrame(worldUp_).transpose() * (across.norm() > 1e-6 ? across.normalized() : right());
    Camera camera = camera_;
    if (ahead.head<2>().norm() > 1e-9) {
        camera.yaw = std::atan2(-ahead.x(), ahead.y()) / degree;
    }
    camera.pitch = -std::asin(std::clamp(ahead.z(), -1.0, 1.0)) / degree;
    return camera;
}

} // namespace hitscope
