#include "ui/paint/picture.h"

#include "core/draw/picking.h"

namespace hitscope {
namespace {

constexpr double legendRowHeight = 18;
constexpr double captionHeight = 24;

QRectF paintCaption(QPainter& painter, const std::string& caption, const QRectF& area) {
    if (caption.empty()) {
        return {};
    }
    const QFontMetricsF metrics(painter.font());
    const QString text = metrics.elidedText(toQt(caption), Qt::ElideRight, area.width() - 20);
    const QRectF place(area.left(), area.top(), metrics.horizontalAdvance(text) + 20, captionHeight);
    painter.fillRect(place, colorOf(Role::Canvas));
    painter.setPen(colorOf(Role::Muted));
    painter.drawText(place, Qt::AlignCenter | Qt::TextDontClip, text);
    return place;
}

// Which way the world's axes point, in the top right corner.
QRectF paintCompass(QPainter& painter, const Viewport& viewport) {
    const QPointF middle(viewport.size().x() - 34, 34);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colorOf({Role::Canvas, 0.7}));
    painter.drawEllipse(middle, 32, 32);
    for (int axis = 0; axis < 3; ++axis) {
        const QPointF direction(viewport.right()[axis], -viewport.up()[axis]);
        if (direction.manhattanLength() < 0.2) {
            continue;
        }
        painter.setPen(QPen(colorOf(roleOfWorldAxis(axis)), 1.5));
        painter.drawLine(middle, middle + 16 * direction);
        painter.drawText(QRectF(middle + 24 * direction - QPointF(8, 8), QSizeF(16, 16)), Qt::AlignCenter,
                         QString(QChar("XYZ"[axis])));
    }
    return {middle - QPointF(30, 30), QSizeF(60, 60)};
}

} // namespace

void paintSwatch(QPainter& painter, const LegendEntry& entry, QPointF center) {
    using enum LegendEntry::Swatch;
    const QColor color = colorOf(entry.paint);
    if (entry.swatch == Marker) {
        paintMarker(painter, center, entry.shape, 3.5, color);
    } else if (entry.swatch == Fill) {
        painter.fillRect(QRectF(center - QPointF(5, 5), QSizeF(10, 10)), color);
    } else {
        QPen pen(color, 2, Qt::SolidLine, Qt::FlatCap);
        if (entry.swatch == DashedLine) {
            pen.setDashPattern({2.25, 1.5});
        }
        painter.setPen(pen);
        painter.drawLine(center - QPointF(6, 0), center + QPointF(6, 0));
    }
}

QRectF paintLegend(QPainter& painter, std::span<const LegendEntry> legend, const QRectF& area) {
    if (legend.empty()) {
        return {};
    }
    const QFontMetricsF metrics(painter.font());
    std::vector<QRectF> places;
    QRectF all;
    QPointF next;
    for (const LegendEntry& entry : legend) {
        const double width = metrics.horizontalAdvance(toQt(entry.text)) + 30;
        if (next.x() > 0 && next.x() + width > area.width() - 8) {
            next = {0, next.y() + legendRowHeight};
        }
        all |= places.emplace_back(next, QSizeF(width, legendRowHeight));
        next.rx() += width;
    }
    const QPointF origin(area.left() + 8, area.bottom() - all.height() - 3);
    const QRectF covered(area.left(), origin.y() - 3, area.width(), all.height() + 6);
    painter.fillRect(covered, colorOf(Role::Canvas));
    for (std::size_t i = 0; i < legend.size(); ++i) {
        const QRectF place = places[i].translated(origin);
        paintSwatch(painter, legend[i], {place.left() + 7, place.center().y()});
        painter.setPen(colorOf(Role::Muted));
        painter.drawText(place.adjusted(18, 0, 0, 0), Qt::AlignVCenter | Qt::TextDontClip, toQt(legend[i].text));
    }
    return covered;
}

void Picture::paint(QPainter& painter, const DrawList& list, const Viewport& viewport, const DrawLayer& extras,
                    std::span<const Item> lit) {
    const QRectF area(QPointF(), toQt(viewport.size()));
    const double scale = painter.deviceTransform().m11();
    // At such a scale an edge can cut a pixel, which would keep some of what it showed before.
    if (scale != std::floor(scale)) {
        painter.fillRect(area.adjusted(-1, -1, 1, 1), colorOf(Role::Canvas));
    }
    painter.setRenderHint(QPainter::Antialiasing);
    if (!paintScene(painter, list, viewport, scale)) {
        return;
    }
    LayerPainter layers(painter, viewport);
    layers.paint(list.overlay);
    for (const Item item : lit) {
        layers.highlight(primitivesOf(list, item));
    }
    layers.paint(extras);

    std::vector<QRectF> taken{paintCaption(painter, list.caption, area), paintLegend(painter, list.legend, area)};
    if (viewport.camera().pitch != 90 || !viewport.camera().orthographic || list.grid) {
        taken.push_back(paintCompass(painter, viewport));
    }
    for (const Marker& marker :
         std::span(list.overlay.markers).last(std::min<std::size_t>(list.overlay.markers.size(), 20))) {
        if (const auto at = viewport.project(marker.at)) {
            taken.emplace_back(toQt(*at) - QPointF(4, 4), QSizeF(8, 8));
        }
    }
    QPolygonF clear;
    for (const Vec3& point : list.keepClear) {
        clear.append(toQt(viewport.project(point).value_or(Vec2::Zero())));
    }
    taken.push_back(clear.boundingRect());
    layers.paintLabels(list.overlay.labels, std::move(taken));
}

Viewport viewportFor(const DrawList& list, const std::optional<Camera>& camera, QSizeF size) {
    const Vec2 pixels(size.width(), size.height());
    if (!list.spotlight.isEmpty()) {
        const Viewport usual(camera.value_or(list.usualCamera), list.up, pixels);
        if (!camera || !usual.shows(list.spotlight.min()) || !usual.shows(list.spotlight.max())) {
            Camera wide = usual.framing(list.spotlight);
            wide.span = std::max(1.15 * wide.span, camera ? camera->span : 0);
            return {wide, list.up, pixels};
        }
    }
    if (camera && !list.diagram) {
        return {*camera, list.up, pixels};
    }
    if (!list.diagram) {
        // With no backdrop, the bodies' own corners give a closer fit than their bounds do.
        std::vector<Vec3> corners;
        for (const Face& face : list.backdrop ? std::span<const Face>() : list.bodies.faces) {
            for (const Vec3& corner : face.corners) {
                if (face.item) {
                    corners.emplace_back(corner.cwiseMax(list.subject.min()).cwiseMin(list.subject.max()));
                }
            }
        }
        const Viewport usual(list.usualCamera, list.up, pixels);
        return {corners.empty() ? usual.framing(list.subject.merged(list.overview)) : usual.framing(corners), list.up,
                pixels};
    }
    // Between the caption and the legend.
    const Vec2 inner = (pixels - Vec2(0, captionHeight + (list.raster ? legendRowHeight : 0))).cwiseMax(1);
    Camera framed = Viewport({}, UpAxis::Z, inner).framing(list.subject);
    framed.span *= pixels.minCoeff() / inner.minCoeff();
    return {Viewport(framed, UpAxis::Z, pixels).panned({0, list.raster ? 0 : captionHeight / 2}), UpAxis::Z, pixels};
}

} // namespace hitscope
