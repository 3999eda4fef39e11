#include "ui/paint/easel.h"

namespace hitscope {

Easel::Easel(std::unique_ptr<Picture> picture) : picture_(std::move(picture)) {
    picture_->moveToThread(thread_);
    resident_.moveToThread(&thread_);
    thread_.start();
}

Easel::~Easel() {
    use([home = QThread::currentThread()](Picture& picture) { picture.moveToThread(*home); });
    thread_.quit();
    thread_.wait();
}

} // namespace hitscope
