#include "ui/paint/layer_painter.h"

#include <QPaintEngine>

namespace hitscope {
namespace {

// In a layer of this many lines, thick ones are first thinned: they are slow to paint, and would merge into a blot.
constexpr std::size_t crowdedLines = 1500;

QPointF unitAlong(const QLineF& line) {
    return (line.p2() - line.p1()) / line.length();
}
QPointF rightOf(QPointF direction) {
    return {-direction.y(), direction.x()};
}

} // namespace

void paintMarker(QPainter& painter, QPointF at, MarkerShape shape, double radius, const QColor& color) {
    const QColor halo = colorOf({Role::Canvas, 0.8 * color.alphaF()});
    painter.setPen(QPen(halo, 1));
    painter.setBrush(color);
    switch (shape) {
    case MarkerShape::Dot: painter.drawEllipse(at, radius + 0.5, radius + 0.5); break;
    case MarkerShape::Square:
        painter.drawRect(QRectF(at.x() - radius - 0.5, at.y() - radius - 0.5, 2 * radius + 1, 2 * radius + 1));
        break;
    case MarkerShape::Diamond:
        painter.drawPolygon(QTransform::fromScale(1.4 * radius, 1.4 * radius)
                                .map(QPolygonF({{1, 0}, {0, 1}, {-1, 0}, {0, -1}}))
                                .translated(at));
        break;
    case MarkerShape::Ring:
        painter.setPen(QPen(color, radius > 3 ? 1.5 : 1));
        painter.setBrush(Qt::NoBrush);
        painter.drawEllipse(at, radius, radius);
        break;
    case MarkerShape::Cross:
        painter.setPen(QPen(color, radius > 3 ? 2 : 1.25, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(at + QPointF(-radius, -radius), at + QPointF(radius, radius));
        painter.drawLine(at + QPointF(-radius, radius), at + QPointF(radius, -radius));
    }
}

void LayerPainter::paint(const DrawLayer& layer) {
    paintFaces(layer.faces);
    paintLines(layer.lines);
    for (const Marker& marker : layer.markers) {
        if (viewport_.shows(marker.at)) {
            paintMarker(painter_, toQt(*viewport_.project(marker.at)), marker.shape, marker.radius,
                        colorOf(theme_, marker.paint));
        }
    }
}

void LayerPainter::paintFaces(const std::vector<Face>& faces) {
    // Antialiased fills would show a seam between each two triangles.
    painter_.setRenderHint(QPainter::Antialiasing, false);
    const bool vectorOutput = painter_.paintEngine()->type() == QPaintEngine::SVG;
    const QRectF view(QPointF(), toQt(viewport_.size()));
    const QRectF safe = view.adjusted(-8000, -8000, 8000, 8000);
    Paint current;
    QPolygonF polygon(3);
    for (const Face& face : faces) {
        bool inFront = face.paint.opacity > 0;
        for (int i = 0; i < 3 && inFront; ++i) {
            const auto corner = viewport_.project(face.corners[i]);
            inFront = corner.has_value();
            polygon[i] = toQt(corner.value_or(Vec2::Zero()));
        }
        const QRectF bounds = polygon.boundingRect();
        if (!inFront || !bounds.intersects(view)) {
            continue;
        }
        if (face.paint != current) {
            current = face.paint;
            painter_.setBrush(colorOf(theme_, current));
            // SVG viewers always antialias, so there a hairline covers the seams.
            painter_.setPen(vectorOutput && current.opacity == 1
                                ? QPen(painter_.brush(), 0.6, Qt::SolidLine, Qt::FlatCap, Qt::BevelJoin)
                                : QPen(Qt::NoPen));
        }
        painter_.drawConvexPolygon((vectorOutput ? view : safe).contains(bounds) ? polygon : polygon.intersected(view));
    }
    painter_.setRenderHint(QPainter::Antialiasing);
}

void LayerPainter::paintLines(const std::vector<Line>& lines) {
    std::vector<std::pair<const Line*, QLineF>> visible;
    for (const Line& line : lines) {
        if (const auto ends = viewport_.project(line.from, line.to)) {
            visible.emplace_back(&line, QLineF(toQt((*ends)[0]), toQt((*ends)[1])));
        }
    }
    const double widest = visible.size() > crowdedLines ? 1 : std::numeric_limits<double>::infinity();
    const Line* previous = nullptr;
    for (const auto& [line, onScreen] : visible) {
        if (previous == nullptr || line->paint != previous->paint || line->width != previous->width ||
            line->style != previous->style) {
            const bool dashed = line->style == LineStyle::Dashed;
            painter_.setPen(QPen(colorOf(theme_, line->paint), std::min(line->width, widest),
                                 dashed ? Qt::DashLine : Qt::SolidLine,
                                 dashed || line->width <= 2 ? Qt::FlatCap : Qt::RoundCap));
        }
        previous = line;
        if (line->style == LineStyle::Arrow && onScreen.length() > 8) {
            painter_.drawLine(onScreen.p1(), onScreen.p2() - 6 * unitAlong(onScreen));
        } else {
            painter_.drawLine(onScreen);
        }
        if (line->style > LineStyle::Dashed) {
            paintLineEnds(*line, onScreen, painter_.pen().color());
        }
    }
}

void LayerPainter::paintLineEnds(const Line& line, QLineF onScreen, const QColor& color) {
    const double length = onScreen.length();
    const QPointF along = length > 0 ? unitAlong(onScreen) : QPointF(1, 0);
    const QPointF side = rightOf(along);
    if (line.style == LineStyle::Measure) {
        for (const QPointF end : {onScreen.p1(), onScreen.p2()}) {
            painter_.drawLine(end - 5 * side, end + 5 * side);
        }
    } else if (line.style == LineStyle::Ticked && length > 28) {
        const QPointF middle = toQt(viewport_.project((line.from + line.to) / 2).value_or(Vec2::Zero()));
        if (QRectF(QPointF(), toQt(viewport_.size())).contains(middle)) {
            painter_.drawLine(middle, middle + 5 * side);
        }
    } else if (line.style == LineStyle::Arrow && length > 8) {
        const QPen pen = painter_.pen();
        const double size = 2.2 + line.width;
        painter_.setPen(Qt::NoPen);
        painter_.setBrush(color);
        painter_.drawConvexPolygon(QPolygonF({onScreen.p2(), onScreen.p2() - 2.4 * size * along + size * side,
                                              onScreen.p2() - 2.4 * size * along - size * side}));
        painter_.setPen(pen);
    }
}

void LayerPainter::paint(const Raster& raster) {
    QImage image(raster.cells.data(), raster.columns, raster.rows, raster.columns, QImage::Format_Indexed8);
    QList<QRgb> colors;
    for (const Paint& paint : raster.palette) {
        colors.append(colorOf(theme_, paint).rgba());
    }
    image.setColorTable(colors);
    const auto pixelOf = [&](Point2 point) { return toQt(viewport_.project(lifted(point)).value_or(Vec2::Zero())); };
    const QRectF target = QRectF(pixelOf(raster.area.min), pixelOf(raster.area.max)).normalized();
    painter_.setRenderHint(QPainter::SmoothPixmapTransform);
    painter_.drawImage(target, image.convertToFormat(QImage::Format_ARGB32_Premultiplied).mirrored());
}

void LayerPainter::highlight(const DrawLayer& layer) {
    DrawLayer glow;
    for (const Face& face : layer.faces) {
        glow.faces.push_back({face.corners, {Role::Highlight, layer.lines.empty() ? 0.13 : 0.04}});
    }
    for (const Line& line : layer.lines) {
        glow.lines.push_back({line.from, line.to, {Role::Highlight, 0.25}, line.width + 4});
    }
    for (const Marker& marker : layer.markers) {
        glow.markers.push_back({marker.at, Role::Highlight, MarkerShape::Ring, marker.radius + 4});
    }
    paint(glow);
}

void LayerPainter::paintLabels(std::span<const Label> labels, std::vector<QRectF> taken) {
    constexpr std::size_t mostLabels = 60;
    const QRectF view = QRectF(QPointF(), toQt(viewport_.size())).adjusted(2, 2, -2, -2);
    const QFontMetricsF metrics(painter_.font());
    for (const Label& label : labels) {
        if (taken.size() > mostLabels || !viewport_.shows(label.at)) {
            continue;
        }
        const QString text = metrics.elidedText(toQt(label.text), Qt::ElideRight, view.width() - 12);
        const QSizeF size(metrics.horizontalAdvance(text) + 8, metrics.height() + 2);
        const QPointF anchor = toQt(*viewport_.project(label.at));
        const double dx = size.width() / 2 + 8;
        const double dy = size.height() / 2 + 6;
        std::vector<QPointF> offsets{{dx, dy}, {dx, -dy}, {-dx, dy}, {-dx, -dy}, {0, 2 * dy}, {0, -2 * dy}};
        if (label.centered) {
            offsets = {QPointF()};
        }
        for (const QPointF offset : offsets) {
            const QRectF place(anchor + offset - QPointF(size.width(), size.height()) / 2, size);
            if (!view.contains(place) ||
                std::ranges::any_of(taken, [&](const QRectF& other) { return other.intersects(place); })) {
                continue;
            }
            taken.push_back(place);
            painter_.setPen(Qt::NoPen);
            painter_.setBrush(colorOf(theme_, {Role::Canvas, 0.78}));
            painter_.drawRoundedRect(place, 3, 3);
            painter_.setPen(colorOf(theme_, label.role));
            painter_.drawText(place, Qt::AlignCenter | Qt::TextDontClip, text);
            break;
        }
    }
}

} // namespace hitscope
