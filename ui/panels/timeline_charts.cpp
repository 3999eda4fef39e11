#include "ui/panels/timeline_charts.h"

#include "core/present/common/words.h"
#include "ui/paint/picture.h"

namespace hitscope {
namespace {

Interval rangeOf(const Chart& chart) {
    Interval range{0, 0};
    for (const Series& series : chart.series) {
        for (const Vec2& point : series.points) {
            range = {std::fmin(range.low, point.y()), std::fmax(range.high, point.y())};
        }
    }
    if (range.high - range.low < 1e-12) {
        range.high = range.low + 1;
    }
    return range;
}

void paintSeries(QPainter& painter, const Series& series, const QTransform& toPixels) {
    QPolygonF run;
    const auto flush = [&](Role role) {
        // A thin line is painted far quicker than a thick one, so it is painted twice.
        painter.setPen(QPen(colorOf(role), 1, series.dashed ? Qt::DashLine : Qt::SolidLine));
        painter.drawPolyline(run);
        painter.drawPolyline(run.translated(0, 0.6));
        run.clear();
    };
    const auto roleAt = [&](std::size_t i) { return series.roles[std::min(i, series.roles.size() - 1)]; };
    for (std::size_t i = 0; i < series.points.size(); ++i) {
        const bool gap = std::isnan(series.points[i].y());
        if (!gap) {
            run.append(toPixels.map(toQt(series.points[i])));
        }
        if (gap || i + 1 == series.points.size() || roleAt(i + 1) != roleAt(i)) {
            flush(roleAt(gap && i > 0 ? i - 1 : i));
        }
    }
}

void paintChart(QPainter& painter, const Chart& chart, double end, const QRectF& plot, double left) {
    const Interval range = rangeOf(chart);
    const QRectF inner = plot.adjusted(0, 6, 0, -6);
    QTransform toPixels;
    toPixels.translate(inner.left(), inner.bottom())
        .scale(inner.width() / end, -inner.height() / (range.high - range.low))
        .translate(0, -range.low);
    painter.fillRect(QRectF(left, plot.top(), plot.right() - left + 50, 1), colorOf(Role::Grid));
    const QRectF gutter(left + 10, plot.top(), plot.left() - left - 14, plot.height());
    painter.setPen(colorOf(Role::Muted));
    painter.drawText(gutter.adjusted(0, 0, 0, -gutter.height() / 2), Qt::AlignBottom | Qt::TextDontClip,
                     toQt(chart.title));
    const QRectF scale(plot.right() + 4, plot.top() + 1, 46, plot.height() - 1);
    painter.drawText(scale, Qt::AlignTop | Qt::TextDontClip, toQt(shortNumber(range.high, 2)));
    painter.drawText(scale, Qt::AlignBottom | Qt::TextDontClip, toQt(shortNumber(range.low, 2)));
    painter.setPen(colorOf(Role::Text));
    painter.drawText(gutter.adjusted(0, gutter.height() / 2, 0, 0), Qt::AlignTop | Qt::TextDontClip,
                     toQt(chart.reading));
    for (const Series& series : chart.series) {
        paintSeries(painter, series, toPixels);
    }
}

} // namespace

QRectF plotArea(const QRectF& area) {
    return area.adjusted(122, 8, -52, -4);
}

void paintTimeline(QPainter& painter, const Timeline& timeline, const QRectF& area) {
    painter.fillRect(area, colorOf(Role::Canvas));
    painter.setRenderHint(QPainter::Antialiasing);
    const QRectF plots = plotArea(area);
    const auto across = [&](double time) { return plots.left() + plots.width() * time / timeline.end; };
    for (const TimeMark& mark : timeline.marks) {
        const double left = across(mark.span.low);
        const double width = across(mark.span.high) - left;
        painter.fillRect(QRectF(left - 0.5, plots.top(), 1, plots.height()), colorOf({mark.role, 0.4}));
        painter.fillRect(QRectF(left, plots.top(), width, plots.height()), colorOf({mark.role, 0.12}));
    }
    const double height = plots.height() / static_cast<double>(std::max<std::size_t>(timeline.charts.size(), 1));
    double top = plots.top();
    for (const Chart& chart : timeline.charts) {
        paintChart(painter, chart, timeline.end, {plots.left(), std::round(top), plots.width(), height}, area.left());
        top += height;
    }
    painter.fillRect(QRectF(across(timeline.cursor) - 0.75, area.top(), 1.5, area.height()), colorOf(Role::Text));
    for (const TimeMark& mark : timeline.marks) {
        paintMarker(painter, {across(mark.span.low), plots.top() - 3}, mark.shape,
                    mark.shape == MarkerShape::Ring ? 5.5 : 3.5, colorOf(mark.role));
    }
}

} // namespace hitscope
