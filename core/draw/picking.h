#pragma once

#include "core/draw/draw_list.h"
#include "core/draw/viewport.h"

namespace hitscope {

struct Pick {
    Item item;
    Vec3 point; // Where it is under the pointer.
};

// What is at a pixel: a marker before a line before a face, and what is live before the backdrop.
// Meshes have their own trees, and are not searched here.
std::optional<Pick> pickItem(const DrawList& list, const Viewport& viewport, const Vec2& pixel);

// Pixels from `pixel` to the segment as it is drawn; infinite if it is out of view.
double pixelsToSegment(const Viewport& viewport, const Vec3& from, const Vec3& to, const Vec2& pixel);

// All that is drawn for one item. A sector takes in its triangles.
DrawLayer primitivesOf(const DrawList& list, Item item);

} // namespace hitscope
