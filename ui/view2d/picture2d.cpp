#include "ui/view2d/picture2d.h"

#include <QPaintEngine>

namespace hitscope {
namespace {

void paintStill(QPainter& painter, const DrawList& list, const Viewport& viewport) {
    painter.fillRect(QRectF(QPointF(), toQt(viewport.size())), colorOf(Role::Canvas));
    LayerPainter layers(painter, viewport);
    if (list.backdrop) {
        layers.paint(*list.backdrop);
    }
    if (list.raster) {
        layers.paint(*list.raster);
    }
    if (list.backdrop) {
        layers.paintLabels(list.backdrop->labels, {});
    }
}

} // namespace

bool Picture2d::paintScene(QPainter& painter, const DrawList& list, const Viewport& viewport, double scale) {
    if (painter.paintEngine()->type() == QPaintEngine::SVG || (!list.backdrop && !list.raster)) {
        paintStill(painter, list, viewport);
    } else {
        if (StillKey key{list.backdrop, list.raster, viewport, scale, currentTheme()}; stillKey_ != key) {
            const QSize pixels(qCeil(viewport.size().x() * scale), qCeil(viewport.size().y() * scale));
            if (still_.size() != pixels) {
                still_ = QImage(pixels, QImage::Format_RGB32);
            }
            still_.setDevicePixelRatio(scale);
            QPainter stillPainter(&still_);
            stillPainter.setFont(painter.font());
            paintStill(stillPainter, list, viewport);
            stillKey_ = std::move(key);
        }
        painter.drawImage(QPointF(), still_);
    }
    LayerPainter(painter, viewport).paint(list.bodies);
    return true;
}

} // namespace hitscope
