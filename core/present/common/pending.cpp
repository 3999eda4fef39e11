#include "core/present/common/pending.h"

namespace hitscope {
namespace {

// Calls draw(body) for the first few of `edited` that differ from the same place in `shown`.
template <class Bodies, class Draw>
void forChanged(const Bodies& shown, const Bodies& edited, const Draw& draw) {
    constexpr int mostDrawn = 4; // A deletion shifts all that follow it.
    if (edited.size() < shown.size() || edited == shown) {
        return;
    }
    int drawn = 0;
    for (std::size_t i = 0; i < edited.size() && drawn < mostDrawn; ++i) {
        if (i >= shown.size() || edited[i] != shown[i]) {
            draw(edited[i]);
            ++drawn;
        }
    }
}

void drawChanges(DrawLayer& layer, const BodyScene& shown, const BodyScene& edited) {
    forChanged(shown.boxes, edited.boxes,
               [&](const BoxBody& body) { layer.outline(body.shape.box(), Role::Box, 1.5, LineStyle::Dashed); });
    forChanged(shown.triangles, edited.triangles, [&](const TriangleBody& body) {
        layer.outline(body.shape.vertices, Role::Triangle, 1.5, LineStyle::Dashed);
    });
}

void drawChanges(DrawLayer& layer, const MapScene& shown, const MapScene& edited) {
    forChanged(shown.movers, edited.movers, [&](const Mover& mover) {
        layer.outline(cornersOf(Rect::around(mover.position, mover.body.radius)), Role::Box, 1.5, LineStyle::Dashed);
    });
    if (shown.edits.vertices == edited.edits.vertices || shown.map != edited.map) {
        return;
    }
    const auto placeIn = [](const MapScene& scene, VertexId id) {
        const auto edit = scene.edits.vertices.find(id);
        return edit != scene.edits.vertices.end() ? edit->second : scene.map->vertices[id];
    };
    std::vector<bool> moved(edited.map->vertices.size());
    for (const auto& [id, position] : edited.edits.vertices) {
        if (id < moved.size()) {
            moved[id] = position != placeIn(shown, id);
        }
    }
    for (const Linedef& line : edited.map->linedefs) {
        if (line.usable && (moved[line.from] || moved[line.to])) {
            layer.lines.push_back({lifted(placeIn(edited, line.from)), lifted(placeIn(edited, line.to)), Role::Rival,
                                   1.5, LineStyle::Dashed});
        }
    }
}

} // namespace

DrawLayer drawPendingEdits(const Scene& shown, const Scene& edited) {
    DrawLayer layer;
    std::visit(
        [&]<class Content>(const Content& content) {
            if (const auto* before = std::get_if<Content>(&shown.content)) {
                drawChanges(layer, *before, content);
            }
        },
        edited.content);
    return layer;
}

} // namespace hitscope
