#include "ui/window/exporter.h"

#include "core/base/input_error.h"
#include "ui/document/atomic_file.h"
#include "ui/export/picture_export.h"
#include "ui/window/main_window.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QScopedValueRollback>

namespace hitscope {

QImage windowImage(MainWindow& window, double scale,
                   const std::function<bool(const std::function<bool()>&)>& waitUntil) {
    // QPainter takes a pixel ratio under 1 for 1.
    const double sharpness = std::max(scale, 1.0);
    const QScopedValueRollback sharpViews(window.workspace().exportScale, std::optional(sharpness));
    QImage image(window.size() * sharpness, QImage::Format_RGB32);
    image.setDevicePixelRatio(sharpness);
    QPainter painter(&image);
    // A very large picture is painted a strip at a time, so that the window can answer in between.
    constexpr int pixelsAtOnce = 2'000'000;
    const int strip = std::max(1, qFloor(pixelsAtOnce / (image.width() * sharpness)));
    int top = 0;
    const auto paintStrip = [&] {
        const QRect part(0, top, window.width(), strip);
        painter.fillRect(part.adjusted(0, 0, 1, 1), window.palette().window());
        window.render(&painter, part.topLeft(), part.adjusted(0, 0, 0, 1));
        top += strip;
        return top >= window.height();
    };
    if (!waitUntil([&] { return window.settled() && paintStrip(); })) {
        return {};
    }
    painter.end();
    image.setDevicePixelRatio(1);
    return scale < 1 ? image.scaled(window.size() * scale, Qt::IgnoreAspectRatio, Qt::SmoothTransformation) : image;
}

Exporter::Exporter(MainWindow& window)
    : window_(window), worker_([this](const QString& message) {
          failed_ = true;
          Q_EMIT window_.workspace().document.failed(message);
      }) {}

std::optional<Study> Exporter::currentStudy(Waiting& waiting) {
    const Document& document = window_.workspace().document;
    if (!waiting.until([&] { return !document.working(); })) {
        return std::nullopt;
    }
    Study study = document.study();
    study.view = document.view(); // For the cameras, whose moves are not presented.
    return study;
}

Exporter::MakeImage Exporter::prepareImage(Waiting& waiting, const PictureOrder& order) {
    if (!order.view) {
        const QImage image = windowImage(window_, static_cast<double>(order.pixels.width()) / window_.width(),
                                         [&](const std::function<bool()>& done) { return waiting.until(done); });
        return image.isNull() ? MakeImage() : [image](const std::stop_token&) { return QImage(image); };
    }
    const auto study = currentStudy(waiting);
    if (!study) {
        return {};
    }
    return [study, order, &easel = window_.workspace().easel(*order.view),
            earlier = window_.workspace().document.shown()->presenter](const std::stop_token& stop) {
        const ViewExport job = ViewExport::of(*study, *order.view, order.pixels, earlier, stop);
        return easel.use([&](Picture& picture) { return job.image(picture); });
    };
}

bool Exporter::run(Waiting& waiting, const Worker::Work& work) {
    failed_ = false;
    worker_.start(work);
    const bool done = waiting.until([this] { return !worker_.busy(); });
    worker_.cancel();
    return done && !failed_;
}

bool Exporter::copy(Waiting& waiting, const PictureOrder& order) {
    const MakeImage make = prepareImage(waiting, order);
    return make && run(waiting, [make](const std::stop_token& stop) -> Worker::Finish {
               return [image = make(stop)] { QGuiApplication::clipboard()->setImage(image); };
           });
}

bool Exporter::save(Waiting& waiting, const PictureOrder& order, const QString& path) {
    std::function<QByteArray(const std::stop_token&)> bytes;
    if (!path.endsWith(".svg", Qt::CaseInsensitive)) {
        if (const MakeImage make = prepareImage(waiting, order)) {
            bytes = [make](const std::stop_token& stop) { return pngBytes(make(stop)); };
        }
    } else if (const auto study = currentStudy(waiting)) {
        bytes = [study, order](const std::stop_token& stop) {
            return ViewExport::of(*study, ViewId::TwoD, order.pixels, {}, stop).svg();
        };
    }
    return bytes && run(waiting, [bytes, path](const std::stop_token& stop) -> Worker::Finish {
               const QByteArray made = bytes(stop);
               throwIfCanceled(stop);
               writeAtomically(path, made);
               return {};
           });
}

} // namespace hitscope
