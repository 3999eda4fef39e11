#include "ui/document/worker.h"

namespace hitscope {

Worker::~Worker() {
    cancel();
}

void Worker::start(Work work) {
    cancel();
    Job& job = jobs_.emplace_back();
    std::packaged_task<Finish(const std::stop_token&)> task(std::move(work));
    job.finish = task.get_future();
    job.thread = std::jthread([this, task = std::move(task), stop = job.stop.get_token()]() mutable {
        task(stop);
        QMetaObject::invokeMethod(this, "collect", Qt::QueuedConnection);
    });
}

void Worker::cancel() {
    for (const Job& job : jobs_) {
        job.stop.request_stop();
    }
}

bool Worker::busy() const {
    return !jobs_.empty() && !jobs_.back().stop.stop_requested();
}

void Worker::collect() {
    Finish finish;
    jobs_.remove_if([&](Job& job) {
        const bool done = job.finish.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
        if (done && !job.stop.stop_requested()) {
            finish = job.finish.get();
        }
        return done;
    });
    if (finish) {
        finish();
    }
}

} // namespace hitscope
