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
    StillKey key{list.backdrop, list.raster, viewport.size(), scale, currentTheme()};
    if (painter.paintEngine()->type() == QPaintEngine::SVG || (!list.backdrop && !list.raster)) {
        paintStill(painter, list, viewport);
    } else if (stillKey_ == key && stillCamera_ == viewport.camera()) {
        painter.drawImage(QPointF(), still_);
    } else {
        renewStill(painter.font(), list, viewport, scale);
        stillKey_ = std::move(key);
        painter.drawImage(QPointF(), still_);
    }
    LayerPainter(painter, viewport).paint(list.bodies);
    return true;
}

void Picture2d::renewStill(const QFont& font, const DrawList& list, const Viewport& viewport, double scale) {
    if (const QSize pixels(qCeil(viewport.size().x() * scale), qCeil(viewport.size().y() * scale));
        still_.size() != pixels) {
        still_ = QImage(pixels, QImage::Format_RGB32);
    }
    still_.setDevicePixelRatio(scale);
    QPainter painter(&still_);
    painter.setFont(font);
    paintStill(painter, list, viewport);
    stillCamera_ = viewport.camera();
}

} // namespace hitscope
