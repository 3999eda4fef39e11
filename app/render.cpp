#include "app/commands.h"
#include "app/gui_start.h"
#include "core/io/files/files.h"
#include "ui/document/atomic_file.h"
#include "ui/export/picture_export.h"
#include "ui/window/main_window.h"

#include <QRegularExpression>
#include <fmt/format.h>

namespace hitscope {
namespace {

QSize parseSize(const std::string& text) {
    const QRegularExpressionMatch match = QRegularExpression(R"(^(\d{1,9})[xX](\d{1,9})$)").match(toQt(text));
    const QSize size(match.captured(1).toInt(), match.captured(2).toInt());
    if (std::min(size.width(), size.height()) < limits::smallestImageSide ||
        std::max(size.width(), size.height()) > limits::imageSide) {
        throw InputError(fmt::format("--size {}: expected WIDTHxHEIGHT, each from {} to the limit of {}", text,
                                     limits::smallestImageSide, limits::imageSide));
    }
    return size;
}

bool waitFor(const std::function<bool()>& done) {
    QTimer waker;
    waker.start(1);
    while (!done()) {
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
    return true;
}

QImage renderWindow(Study study, const QString& path, QSize pixels) {
    MainWindow window;

    // Below its usual size the window would clip, so there it is scaled down.
    const double scale = std::min(pixels.width() / 1280.0, pixels.height() / 800.0);
    window.resize(qCeil(pixels.width() / scale), qCeil(pixels.height() / scale));
    study.view.selected = {study.map() != nullptr ? ItemKind::Mover : ItemKind::Box, study.view.focus.body};
    window.files().adopt({present(std::move(study))}, path);
    const auto paint = [&] {
        // Else a scroll bar that appears makes Qt create a native window, which the surfaceless plugin dies of.
        for (QWidget* widget : window.findChildren<QWidget*>()) {
            widget->setAttribute(Qt::WA_WState_Created);
        }
        return windowImage(window, scale, waitFor);
    };
    // Painting lays the panels out and frames the views. The framing is done again once the layout has settled.
    Document& document = window.workspace().document;
    const ViewState wanted = document.view();
    for (int pass = 0; pass < 2; ++pass) {
        document.setCamera(ViewId::ThreeD, wanted.camera3d);
        document.setCamera(ViewId::TwoD, wanted.camera2d);
        paint();
        QCoreApplication::sendPostedEvents();
    }
    return paint().copy({{}, pixels});
}

QByteArray renderView(Study study, ViewId view, QSize pixels, bool svg) {
    if (view == ViewId::ThreeD) {
        study.view.layers.set(Layer::Map3d, true);
    }
    const ViewExport job = ViewExport::of(std::move(study), view, pixels);
    if (view == ViewId::TwoD) {
        Picture2d picture;
        return svg ? job.svg() : pngBytes(job.image(picture));
    }
    Picture3d picture;
    if (!picture.obstacle().isEmpty()) {
        throw InputError(picture.obstacle().toStdString() + " Try --view 2d.");
    }
    return pngBytes(job.image(picture));
}

} // namespace

Exit runRender(const Subject& subject, const RenderOptions& options, char** arguments) {
    const QSize pixels = parseSize(options.size);
    const bool svg = hasExtension(options.output, {".svg"});
    if (!svg && !hasExtension(options.output, {".png"})) {
        throw InputError(options.output + ": the output must be a .png or a .svg file");
    }
    if (svg && !options.view.empty() && options.view != "2d") {
        throw InputError(options.output + ": only the 2D view can be written as SVG");
    }
    Study study = Study::of(openFileAsScene(subject.file, subject.map));
    if (options.step) {
        const std::vector<StepKey> keys = storyOf(study).keys;
        if (*options.step < 1 || *options.step > std::ssize(keys)) {
            throw InputError(
                fmt::format("{}: --step {}: the steps run from 1 to {}", subject.file, *options.step, keys.size()));
        }
        study.view.step = keys[*options.step - 1];
        study.view.axis = Axis::None;
    }
    const bool flat =
        options.view.empty() ? svg || std::holds_alternative<MapScene>(study.scene.content) : options.view == "2d";
    const auto application = startGui(flat ? GuiNeed::Painting : GuiNeed::OpenGl, arguments);
    if (options.light) {
        applyTheme(Theme::Light);
    }
    writeAtomically(toQt(options.output),
                    options.view == "window"
                        ? pngBytes(renderWindow(std::move(study), toQt(subject.file), pixels))
                        : renderView(std::move(study), flat ? ViewId::TwoD : ViewId::ThreeD, pixels, svg));
    return Exit::Done;
}

} // namespace hitscope
