#pragma once

#include "core/draw/draw_list.h"
#include "core/draw/viewport.h"
#include "ui/paint/theme.h"

#include <QPainter>

namespace hitscope {

inline QPointF toQt(const Vec2& point) {
    return {point.x(), point.y()};
}
inline Vec2 fromQt(QPointF point) {
    return {point.x(), point.y()};
}

// Paints primitives through a viewport. It culls for itself, since SVG would keep what is out of view.
class LayerPainter {
public:
    LayerPainter(QPainter& painter, const Viewport& viewport) : painter_(painter), viewport_(viewport) {}

    // All but the labels.
    void paint(const DrawLayer& layer);
    void paint(const Raster& raster);
    // A glow around the primitives, for what is pointed at.
    void highlight(const DrawLayer& layer);
    // Each goes where it covers no earlier label and nothing in `taken`, or is left out.
    void paintLabels(std::span<const Label> labels, std::vector<QRectF> taken);

private:
    void paintFaces(const std::vector<Face>& faces);
    void paintLines(const std::vector<Line>& lines);
    void paintLineEnds(const Line& line, QLineF onScreen, const QColor& color);

    QPainter& painter_;
    const Viewport& viewport_;
    Theme theme_ = currentTheme();
};

void paintMarker(QPainter& painter, QPointF at, MarkerShape shape, double radius, const QColor& color);

} // namespace hitscope
