#pragma once

#include "core/geometry/ray.h"
#include "core/scene/scene.h"

namespace hitscope {

// A camera over a rectangle of logical pixels, with y running down.
class Viewport {
public:
    Viewport(const Camera& camera, UpAxis up, const Vec2& size);

    [[nodiscard]] const Camera& camera() const { return camera_; }
    [[nodiscard]] const Vec2& size() const { return size_; }
    [[nodiscard]] UpAxis worldUp() const { return worldUp_; }
    [[nodiscard]] Vec3 right() const { return basis_.col(0); }
    [[nodiscard]] Vec3 up() const { return basis_.col(1); }
    [[nodiscard]] Vec3 forward() const { return basis_.col(2); }

    // None if the point is behind the camera.
    [[nodiscard]] std::optional<Vec2> project(const Vec3& point) const;
    // The part that is in or near the view.
    [[nodiscard]] std::optional<std::array<Vec2, 2>> project(const Vec3& from, const Vec3& to) const;
    [[nodiscard]] bool shows(const Vec3& point) const;
    [[nodiscard]] Ray rayThrough(const Vec2& pixel) const;
    [[nodiscard]] double unitsPerPixelAt(const Vec3& point) const;
    // Takes (point - origin) / unit to OpenGL's clip space. Floats then hold only what is near the origin.
    [[nodiscard]] Eigen::Matrix4d clipMatrix(const Vec3& origin, double unit) const;

    [[nodiscard]] Camera panned(const Vec2& pixels) const;
    [[nodiscard]] Camera orbited(const Vec2& pixels) const;
    // Keeps `anchor` at its pixel.
    [[nodiscard]] Camera zoomed(double factor, const Vec3& anchor) const;
    [[nodiscard]] Camera framing(const Bounds3& bounds) const;
    [[nodiscard]] Camera framing(std::span<const Vec3> points) const;
    // Turned so that `direction` runs across the view.
    [[nodiscard]] Camera facingAcross(const Vec3& direction) const;

    bool operator==(const Viewport& other) const {
        return camera_ == other.camera_ && worldUp_ == other.worldUp_ && size_ == other.size_;
    }

private:
    // Pixels from the view's middle, before the divide by the third coordinate.
    [[nodiscard]] Vec3 homogeneous(const Vec3& point) const;
    [[nodiscard]] Vec2 toPixel(const Vec3& homogeneous) const;

    Camera camera_;
    UpAxis worldUp_;
    Vec2 size_;
    Mat3 basis_;
    double pixelsPerUnit_;
    double convergence_; // One over the distance to the eye; zero when orthographic.
};

} // namespace hitscope
