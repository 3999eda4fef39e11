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

bool Picture2d::paintScene(QPainter& painter, const DrawList& list, const Viewport& viewport, double scale,
                           Haste haste) {
    StillKey key{list.backdrop, list.raster, viewport.size(), scale, currentTheme()};
    if (painter.paintEngine()->type() == QPaintEngine::SVG || (!list.backdrop && !list.raster)) {
        paintStill(painter, list, viewport);
    } else if (stillKey_ == key && stillCamera_ == viewport.camera()) {
        painter.drawImage(QPointF(), still_);
    } else if (stillKey_ == key && haste == Haste::CameraMoving && !stillServesUntil_.hasExpired()) {
        paintStillMoved(painter, viewport);
    } else {
        renewStill(painter.font(), list, viewport, scale);
        stillKey_ = std::move(key);
        painter.drawImage(QPointF(), still_);
    }
    LayerPainter(painter, viewport).paint(list.bodies);
    return true;
}

void Picture2d::renewStill(const QFont& font, const DrawList& list, const Viewport& viewport, double scale) {
    // A picture that was slow to paint is slid and stretched for a while, so that a pan or a zoom keeps up.
    constexpr std::chrono::milliseconds slow(6);
    constexpr int servesPerPaint = 3;
    const auto start = std::chrono::steady_clock::now();
    if (const QSize pixels(qCeil(viewport.size().x() * scale), qCeil(viewport.size().y() * scale));
        still_.size() != pixels) {
        still_ = QImage(pixels, QImage::Format_RGB32);
    }
    still_.setDevicePixelRatio(scale);
    QPainter painter(&still_);
    painter.setFont(font);
    paintStill(painter, list, viewport);
    stillCamera_ = viewport.camera();
    const auto taken = std::chrono::steady_clock::now() - start;
    stillServesUntil_ = taken > slow ? QDeadlineTimer(servesPerPaint * taken, Qt::PreciseTimer) : QDeadlineTimer();
}

void Picture2d::paintStillMoved(QPainter& painter, const Viewport& viewport) const {
    const double growth = stillCamera_.span / viewport.camera().span;
    const Vec2 corner = viewport.project(stillCamera_.target).value_or(Vec2::Zero()) - growth * viewport.size() / 2;
    painter.fillRect(QRectF(QPointF(), toQt(viewport.size())), colorOf(Role::Canvas));
    painter.drawImage(QRectF(toQt(corner), growth * still_.deviceIndependentSize()), still_);
}

} // namespace hitscope
