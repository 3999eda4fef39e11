#pragma once

#include "ui/document/document.h"
#include "ui/window/questions.h"

#include <QImage>

namespace hitscope {

class MainWindow;

struct PictureOrder {
    std::optional<ViewId> view; // None for the whole window, whose height then follows from its width.
    QSize pixels;
};

// Makes pictures in the background, of an analysis that is up to date. Each call waits for its picture, and is false
// if that was canceled or failed; a failure has then been reported.
class Exporter {
public:
    explicit Exporter(MainWindow& window);

    bool copy(Waiting& waiting, const PictureOrder& order);
    // As SVG if the name says so, and otherwise as PNG.
    bool save(Waiting& waiting, const PictureOrder& order, const QString& path);

private:
    using MakeImage = std::function<QImage(const std::stop_token&)>;

    std::optional<Study> currentStudy(Waiting& waiting);
    MakeImage prepareImage(Waiting& waiting, const PictureOrder& order);
    bool run(Waiting& waiting, const Worker::Work& work);

    MainWindow& window_;
    bool failed_ = false;
    Worker worker_;
};

// The whole window as it is laid out now, `scale` times as sharp, once its work is done. Null if that was canceled.
QImage windowImage(MainWindow& window, double scale,
                   const std::function<bool(const std::function<bool()>&)>& waitUntil);

} // namespace hitscope
