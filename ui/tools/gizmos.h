#pragma once

#include "ui/tools/editor.h"

// Handles for shapes in 3D. Each tells a callback how far the drag has come since it began.
namespace hitscope {

// The point moves from where it was to `to`.
using MoveTo = std::function<void(Scene&, const Vec3& to)>;
using TurnBy = std::function<void(Scene&, const Quat& turn)>;
using Reshape = std::function<void(Scene&, const PosedBox&)>;

// A round distance of about ten pixels, for snapping and nudging.
double snapStep(const Viewport& viewport, const Vec3& at);

// Moves `subject` in the plane of the screen, which the pointer has hold of at `held`.
Drag freeDrag(const QString& name, const Vec3& subject, const Vec3& held, const Pointer& start, const MoveTo& move);

Handle pointHandle(const QString& name, const Vec3& point, Role role, const MoveTo& move);
std::vector<Handle> moveHandles(const QString& name, const Vec3& center, const Viewport& viewport, const MoveTo& move);
std::vector<Handle> turnHandles(const QString& name, const Vec3& center, const Mat3& axes, const Viewport& viewport,
                                const TurnBy& turn);
// One on each face. The opposite face stays where it is.
std::vector<Handle> resizeHandles(const QString& name, const PosedBox& box, const Reshape& reshape);

// The handle under the pointer, if any.
std::optional<std::size_t> handleAt(std::span<const Handle> handles, const Viewport& viewport, const Vec2& pixel);

} // namespace hitscope
