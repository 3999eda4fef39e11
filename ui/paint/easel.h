#pragma once

#include "ui/paint/picture.h"

#include <QThread>

#include <future>

namespace hitscope {

// A picture, and the one thread on which it paints. A frame of a large scene may take seconds.
class Easel {
public:
    explicit Easel(std::unique_ptr<Picture> picture);
    ~Easel();
    Easel(const Easel&) = delete;
    Easel& operator=(const Easel&) = delete;

    // Empty unless the picture cannot paint at all here.
    [[nodiscard]] QString obstacle() const { return picture_->obstacle(); }

    // Waits for its turn, and then for paint(picture). So it is not for the window's thread.
    template <class Paint>
    auto use(const Paint& paint) {
        std::packaged_task task([&] { return paint(*picture_); });
        QMetaObject::invokeMethod(&resident_, [&task] { task(); }, Qt::BlockingQueuedConnection);
        return task.get_future().get();
    }

private:
    std::unique_ptr<Picture> picture_;
    QThread thread_;
    QObject resident_;
};

} // namespace hitscope
