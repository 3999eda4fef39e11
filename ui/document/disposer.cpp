#include "ui/document/disposer.h"

#include <utility>

namespace hitscope {

void Disposer::take(std::shared_ptr<const void> garbage) {
    const std::scoped_lock lock(mutex_);
    waiting_.push_back(std::move(garbage));
    arrived_.notify_one();
}

void Disposer::run(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (arrived_.wait(lock, stop, [this] { return !waiting_.empty(); })) {
        auto garbage = std::exchange(waiting_, {});
        lock.unlock();
        garbage.clear();
        lock.lock();
    }
}

} // namespace hitscope
