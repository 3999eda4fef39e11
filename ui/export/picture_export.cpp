#include "ui/export/picture_export.h"

#include "core/base/input_error.h"
#include "ui/view2d/picture2d.h"

#include <QBuffer>
#include <QGuiApplication>
#include <QPalette>
#include <QSvgGenerator>

namespace hitscope {
namespace {

constexpr double headingMargin = 12;

struct HeadingLine {
    QString text;
    QFont font;
    Role role;
    QRectF place;
};

QSizeF logicalSize(const ViewExport& job) {
    return QSizeF(job.pixels) / exportScale(job.pixels);
}

std::vector<HeadingLine> layOutHeading(const ViewExport& job) {
    const Story& story = job.shown->presentation.story;
    const std::size_t cursor = job.shown->presentation.cursor;
    const QFont plain = QGuiApplication::font();
    QFont large = plain;
    large.setPixelSize(17);
    large.setWeight(QFont::DemiBold);
    std::vector<HeadingLine> lines{{toQt(story.headline.title), large, story.headline.role, {}},
                                   {toQt(story.headline.detail), plain, Role::Text, {}}};
    if (!story.headline.caution.empty()) {
        lines.push_back({toQt(story.headline.caution), plain, Role::Triangle, {}});
    }
    if (cursor + 1 < story.keys.size()) {
        lines.push_back(
            {QString("Step %1 of %2. ").arg(cursor + 1).arg(story.keys.size()) + toQt(story.sentence(cursor)),
             plain,
             Role::Muted,
             {}});
    }
    double top = headingMargin - 3;
    for (HeadingLine& line : lines) {
        const QRectF room(headingMargin, top, logicalSize(job).width() - 2 * headingMargin, 1e6);
        line.place = {
            room.topLeft(),
            QSizeF(room.width(), QFontMetricsF(line.font).boundingRect(room, Qt::TextWordWrap, line.text).height())};
        top = line.place.bottom() + 3;
    }
    return lines;
}

double headingHeight(const ViewExport& job) {
    return std::min(std::ceil(layOutHeading(job).back().place.bottom() + headingMargin - 3),
                    std::floor(logicalSize(job).height() / 2));
}

void paintExport(const ViewExport& job, QPainter& painter, Picture& picture) {
    const double top = headingHeight(job);
    painter.setFont(QGuiApplication::font());
    painter.scale(exportScale(job.pixels), exportScale(job.pixels));
    painter.translate(0, top);
    picture.paint(painter, job.view == ViewId::ThreeD ? job.shown->presentation.view3d : job.shown->presentation.view2d,
                  job.viewport());
    painter.translate(0, -top);
    painter.fillRect(QRectF(0, 0, logicalSize(job).width(), top), QGuiApplication::palette().window());
    const std::vector<HeadingLine> heading = layOutHeading(job);
    const QRectF beside =
        heading[0].place.adjusted(QFontMetricsF(heading[0].font).horizontalAdvance(heading[0].text) + 24, 0, 0, 0);
    painter.setPen(colorOf(Role::Muted));
    painter.drawText(
        beside, Qt::AlignRight | Qt::AlignVCenter | Qt::TextSingleLine | Qt::TextDontClip,
        QFontMetricsF(painter.font()).elidedText(toQt(job.shown->study.scene.title), Qt::ElideRight, beside.width()));
    for (const HeadingLine& line : heading) {
        painter.setFont(line.font);
        painter.setPen(colorOf(line.role));
        if (line.place.bottom() <= top) {
            painter.drawText(line.place, Qt::TextWordWrap | Qt::TextDontClip, line.text);
        }
    }
}

} // namespace

Viewport viewportOf(const ViewState& view, const Presentation& presentation, ViewId id, QSizeF size) {
    return id == ViewId::TwoD ? viewportFor(presentation.view2d, view.camera2d, size)
                              : viewportFor(presentation.view3d, view.camera3d, size);
}

SampleGrid visibleGrid(const Viewport& viewport) {
    constexpr double mostCells = 500'000;
    const Vec2 cells = viewport.size() * std::min(1.0, std::sqrt(mostCells / viewport.size().prod()));
    const Vec3& middle = viewport.camera().target;
    const Vec2 reach = viewport.size() / 2 * viewport.unitsPerPixelAt(middle);
    return {{{middle.x() - reach.x(), middle.y() - reach.y()}, {middle.x() + reach.x(), middle.y() + reach.y()}},
            qCeil(cells.x()),
            qCeil(cells.y())};
}

double exportScale(QSize pixels, QSize ordinary) {
    return std::max(1.0, std::min(static_cast<double>(pixels.width()) / ordinary.width(),
                                  static_cast<double>(pixels.height()) / ordinary.height()));
}

ViewExport ViewExport::of(Study study, ViewId view, QSize pixels, const Presenter& earlier,
                          const std::stop_token& stop) {
    const ViewExport unsurveyed{present(study, earlier), view, pixels};
    SurveyRequests wanted =
        study.wantedSurveys(view == ViewId::TwoD ? visibleGrid(unsurveyed.viewport()) : SampleGrid{});
    wanted.run.reset(); // These two are plotted only in the window.
    wanted.path.reset();
    study.surveys = runSurveys(wanted, study.surveys, stop);
    throwIfCanceled(stop);
    return {present(std::move(study), unsurveyed.shown->presenter), view, pixels};
}

Viewport ViewExport::viewport() const {
    return viewportOf(shown->study.view, shown->presentation, view,
                      logicalSize(*this) - QSizeF(0, headingHeight(*this)));
}

QImage ViewExport::image(Picture& picture) const {
    QImage result(pixels, QImage::Format_RGB32);
    result.fill(colorOf(Role::Canvas));
    QPainter painter(&result);
    paintExport(*this, painter, picture);
    return result;
}

QByteArray ViewExport::svg() const {
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    generator.setSize(pixels);
    generator.setViewBox(QRect({}, pixels));
    // Qt 6.4 does not escape these two, so no text of the user's goes in them.
    generator.setTitle("Hitscope");
    generator.setDescription("A collision, explained");
    Picture2d picture;
    QPainter painter(&generator);
    paintExport(*this, painter, picture);
    painter.end();
    return buffer.data();
}

QByteArray pngBytes(const QImage& image) {
    constexpr int quickCompression = 60;
    QBuffer buffer;
    image.save(&buffer, "PNG", quickCompression);
    return buffer.data();
}

} // namespace hitscope
