#include "core/draw/draw_list.h"

namespace hitscope {

void DrawLayer::fill(std::span<const Vec3> convexPolygon, Paint paint, Item item) {
    for (std::size_t i = 2; i < convexPolygon.size(); ++i) {
        faces.push_back({{convexPolygon[0], convexPolygon[i - 1], convexPolygon[i]}, paint, item});
    }
}

void DrawLayer::outline(std::span<const Vec3> polygon, Paint paint, double width, LineStyle style, Item item) {
    for (std::size_t i = polygon.size() == 2 ? 1 : 0; i < polygon.size(); ++i) {
        lines.push_back({polygon[i], polygon[(i + 1) % polygon.size()], paint, width, style, item});
    }
}

void DrawLayer::fill(const Box& box, Paint paint, Item item) {
    for (int face = 0; face < 6; ++face) {
        fill(box.face(face / 2, face % 2 == 0), paint, item);
    }
}

void DrawLayer::outline(const Box& box, Paint paint, double width, LineStyle style, Item item) {
    for (int corner = 0; corner < 8; ++corner) {
        for (const int bit : {1, 2, 4}) {
            if ((corner & bit) == 0) {
                lines.push_back({box.corner(corner), box.corner(corner | bit), paint, width, style, item});
            }
        }
    }
}

Backdrop::Backdrop(DrawLayer layer)
    : DrawLayer(std::move(layer)),
      faceTree(faces.size(), [this](std::uint32_t id) { return Triangle{faces[id].corners}.bounds(); }),
      lineTree(lines.size(), [this](std::uint32_t id) { return Bounds3(lines[id].from).extend(lines[id].to); }) {}

void addOnce(std::vector<LegendEntry>& legend, const LegendEntry& entry) {
    if (std::ranges::count(legend, entry.text, &LegendEntry::text) == 0) {
        legend.push_back(entry);
    }
}

std::array<Vec3, 4> cornersOf(const Rect& rect, double z) {
    return {lifted(rect.min, z), Vec3(rect.max.x, rect.min.y, z), lifted(rect.max, z), Vec3(rect.min.x, rect.max.y, z)};
}

} // namespace hitscope
