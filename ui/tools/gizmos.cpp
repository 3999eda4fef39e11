#include "ui/tools/gizmos.h"

#include "core/draw/ground_grid.h"

namespace hitscope {
namespace {

constexpr double handlePixels = 62;
constexpr double snapDegrees = 15;

Vec3 withinRange(const Vec3& point) {
    return point.cwiseMax(-limits::coordinate).cwiseMin(limits::coordinate);
}

// Calls apply(scene, distance, step) with how far the pointer has moved along a line. The step is 0 unless it snaps.
Drag lineDrag(const QString& name, const Ray& line, const Pointer& start,
              const std::function<void(Scene&, double, double)>& apply) {
    const double first = closestAlong(line, start.ray()).value_or(0);
    const double step = snapStep(start.viewport, line.origin);
    return {name, [=](Scene& scene, const Pointer& pointer) {
                if (const auto now = closestAlong(line, pointer.ray())) {
                    apply(scene, *now - first, pointer.snap ? step : 0);
                }
            }};
}

// The ring turns as far as the pointer moves along its tangent, which works from any angle, even edge on.
Drag ringDrag(const QString& name, const Vec3& center, const Vec3& axis, const std::vector<Line>& ring,
              const Pointer& start, const TurnBy& turn) {
    const Viewport& viewport = start.viewport;
    const Line& held = *std::ranges::min_element(
        ring, {}, [&](const Line& line) { return pixelsToSegment(viewport, line.from, line.to, start.pixel); });
    const Vec3 tangent = axis.cross(held.from - center);
    const Vec2 onScreen = Vec2(tangent.dot(viewport.right()), -tangent.dot(viewport.up())).normalized();
    return {name, [=](Scene& scene, const Pointer& pointer) {
                const double degrees = (pointer.pixel - start.pixel).dot(onScreen) / handlePixels / degree;
                turn(scene, Quat(Eigen::AngleAxisd((pointer.snap ? snappedTo(degrees, snapDegrees) : degrees) * degree,
                                                   axis)));
            }};
}

} // namespace

double snapStep(const Viewport& viewport, const Vec3& at) {
    return roundNumberBelow(16 * viewport.unitsPerPixelAt(at));
}

Drag freeDrag(const QString& name, const Vec3& subject, const Vec3& held, const Pointer& start, const MoveTo& move) {
    const double unitsPerPixel = start.viewport.unitsPerPixelAt(held);
    const double step = snapStep(start.viewport, subject);
    return {name, [=](Scene& scene, const Pointer& pointer) {
                const Vec2 moved = (pointer.pixel - start.pixel) * unitsPerPixel;
                Vec3 to = subject + moved.x() * start.viewport.right() - moved.y() * start.viewport.up();
                for (int k = 0; k < 3 && pointer.snap; ++k) {
                    to[k] = to[k] == subject[k] ? to[k] : snappedTo(to[k], step);
                }
                move(scene, withinRange(to));
            }};
}

Handle pointHandle(const QString& name, const Vec3& point, Role role, const MoveTo& move) {
    Handle handle{{}, [=](const Pointer& start) { return freeDrag(name, point, point, start, move); }};
    handle.look.markers.push_back({point, role, MarkerShape::Square, 3.5});
    return handle;
}

std::vector<Handle> moveHandles(const QString& name, const Vec3& center, const Viewport& viewport, const MoveTo& move) {
    const double length = handlePixels * viewport.unitsPerPixelAt(center);
    std::vector<Handle> handles;
    for (int axis = 0; axis < 3; ++axis) {
        const Ray line{center, Vec3::Unit(axis)};
        if (std::abs(viewport.forward()[axis]) > 0.98) {
            continue;
        }
        Handle& handle = handles.emplace_back(
            Handle{{}, [=](const Pointer& start) {
                       return lineDrag(name, line, start, [=](Scene& scene, double distance, double step) {
                           Vec3 to = line.at(distance);
                           if (step > 0) {
                               to[axis] = snappedTo(to[axis], step);
                           }
                           move(scene, withinRange(to));
                       });
                   }});
        // Every handle ends in a square. An arrow is always a normal or an axis.
        handle.look.lines.push_back({line.at(0.25 * length), line.at(length), roleOfWorldAxis(axis), 1.5});
        handle.look.markers.push_back({line.at(length), roleOfWorldAxis(axis), MarkerShape::Square, 3.5});
    }
    return handles;
}

std::vector<Handle> turnHandles(const QString& name, const Vec3& center, const Mat3& axes, const Viewport& viewport,
                                const TurnBy& turn) {
    constexpr int segments = 48;
    const double radius = handlePixels * viewport.unitsPerPixelAt(center);
    std::vector<Handle> handles(3);
    for (int axis = 0; axis < 3; ++axis) {
        const auto onRing = [&](int segment) -> Vec3 {
            return center + Eigen::AngleAxisd(360 * degree * segment / segments, axes.col(axis)) *
                                axes.col((axis + 1) % 3) * radius;
        };
        std::vector<Line>& ring = handles[axis].look.lines;
        for (int segment = 0; segment < segments; ++segment) {
            // The far half would only clutter.
            if ((onRing(segment) - center).dot(viewport.forward()) < 0.15 * radius) {
                ring.push_back({onRing(segment), onRing(segment + 1), roleOfWorldAxis(axis), 2.25});
            }
        }
        handles[axis].begin = [=](const Pointer& start) {
            return ringDrag(name, center, axes.col(axis), ring, start, turn);
        };
    }
    return handles;
}

std::vector<Handle> resizeHandles(const QString& name, const PosedBox& box, const Reshape& reshape) {
    std::vector<Handle> handles;
    for (int face = 0; face < 6; ++face) {
        const int axis = face / 2;
        const Vec3 outward = box.box().axes.col(axis) * (face % 2 == 0 ? 1 : -1);
        const Ray line{box.center + outward * box.halfExtents[axis], outward};
        Handle& handle = handles.emplace_back(Handle{
            {}, [=](const Pointer& start) {
                return lineDrag(name, line, start, [=](Scene& scene, double distance, double step) {
                    const double side = std::clamp(2 * box.halfExtents[axis] + distance, 0.0, limits::coordinate);
                    PosedBox resized = box;
                    resized.halfExtents[axis] = (step > 0 ? snappedTo(side, step) : side) / 2;
                    resized.center =
                        withinRange(box.center + outward * (resized.halfExtents[axis] - box.halfExtents[axis]));
                    reshape(scene, resized);
                });
            }});
        handle.look.markers.push_back({line.origin, roleOfWorldAxis(axis), MarkerShape::Square, 4.5});
    }
    return handles;
}

std::optional<std::size_t> handleAt(std::span<const Handle> handles, const Viewport& viewport, const Vec2& pixel) {
    std::optional<std::size_t> found;
    double nearest = 5;
    for (std::size_t i = 0; i < handles.size(); ++i) {
        const auto offer = [&](double distance) {
            if (distance < nearest) {
                nearest = distance;
                found = i;
            }
        };
        for (const Line& line : handles[i].look.lines) {
            offer(pixelsToSegment(viewport, line.from, line.to, pixel));
        }
        for (const Marker& marker : handles[i].look.markers) {
            offer(pixelsToSegment(viewport, marker.at, marker.at, pixel) - marker.radius + 1);
        }
    }
    return found;
}

} // namespace hitscope
