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

    // Calls paint(picture) in its turn. Once the result is ready, `then` is called on the easel's thread.
    template <class Paint>
    auto start(Paint paint, std::function<void()> then = [] {}) {
        std::packaged_task task([this, paint = std::move(paint)] { return paint(*picture_); });
        auto result = task.get_future();
        QMetaObject::invokeMethod(&resident_,
                                  [task = std::make_shared<decltype(task)>(std::move(task)), then = std::move(then)] {
                                      (*task)();
                                      then();
                                  });
        return result;
    }

    // It waits for the result, and so is not for the window's thread.
    template <class Paint>
    auto use(const Paint& paint) {
        return start(paint).get();
    }

private:
    std::unique_ptr<Picture> picture_;
    QThread thread_;
    QObject resident_;
};

} // namespace hitscope
