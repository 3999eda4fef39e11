#include "tests/bench/pacing.h"

#include <QApplication>
#include <QLabel>
#include <QOffscreenSurface>
#include <Qt3DCore/QAspectEngine>
#include <Qt3DCore/QEntity>
#include <Qt3DRender/QClearBuffers>
#include <Qt3DRender/QRenderAspect>
#include <Qt3DRender/QRenderCapture>
#include <Qt3DRender/QRenderSettings>
#include <Qt3DRender/QRenderSurfaceSelector>
#include <Qt3DRender/QRenderTarget>
#include <Qt3DRender/QRenderTargetSelector>
#include <Qt3DRender/QTexture>

#include <iostream>

// bare_qt3d WIDTH HEIGHT [PNG]: the least that shows a Qt3D frame in a widget. It saves its first frame, or else prints
// the median and the mean of the milliseconds that a frame takes.
int main(int count, char** arguments) {
    using namespace Qt3DRender;
    qputenv("QT3D_RENDERER", "opengl");
    const QApplication application(count, arguments);
    const QStringList words = QApplication::arguments();
    const QSize size(words.value(1).toInt(), words.value(2).toInt());

    QOffscreenSurface surface;
    surface.create();
    Qt3DCore::QAspectEngine engine;
    engine.setRunMode(Qt3DCore::QAspectEngine::Manual);
    engine.registerAspect(new QRenderAspect(&engine));
    auto* selector = new QRenderSurfaceSelector;
    selector->setSurface(&surface);
    selector->setExternalRenderTargetSize(size);
    auto* targets = new QRenderTargetSelector(selector);
    targets->setTarget(new QRenderTarget);
    auto* output = new QRenderTargetOutput;
    output->setTexture(new QTexture2D);
    output->texture()->setFormat(QAbstractTexture::RGBA8_UNorm);
    output->texture()->setSize(size.width(), size.height());
    targets->target()->addOutput(output);
    auto* clear = new QClearBuffers(targets);
    clear->setBuffers(QClearBuffers::ColorBuffer);
    auto* capture = new QRenderCapture(clear);
    auto* settings = new QRenderSettings;
    settings->setActiveFrameGraph(selector);
    engine.setRootEntity(Qt3DCore::QEntityPtr::create());
    engine.rootEntity()->addComponent(settings);

    QLabel view;
    view.setFixedSize(size);
    view.show();
    const auto showFrame = [&] {
        const std::unique_ptr<QRenderCaptureReply> reply(capture->requestCapture());
        while (!reply->isComplete()) {
            engine.processFrame();
        }
        view.setPixmap(QPixmap::fromImage(reply->image()));
        QApplication::processEvents();
    };
    showFrame();
    if (words.size() > 3) {
        view.grab().save(words[3]);
    } else {
        const auto [median, mean] = hitscope::test::timeMoves(201, [&](int) { showFrame(); });
        std::cout << median << ' ' << mean << '\n';
    }
    engine.setRootEntity({});
}
