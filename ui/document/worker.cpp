#include "ui/document/worker.h"

namespace hitscope {

Worker::~Worker() {
    cancel();
}

void Worker::start(Work work) {
    cancel();
    waiting_ = std::move(work);
    launchWaiting();
}

// Canceled work may take a while to notice. One such job does not hold up the next, but they never pile up.
void Worker::launchWaiting() {
    if (!waiting_ || jobs_.size() > 1) {
        return;
    }
    Job& job = jobs_.emplace_back();
    std::promise<Finish> promise;
    job.finish = promise.get_future();
    job.thread = std::jthread([this, work = std::exchange(waiting_, {}), promise = std::move(promise),
                               stop = job.stop.get_token()]() mutable {
        Finish finish = attempt(std::exchange(work, {}), stop);
        if (stop.stop_requested()) {
            finish = {}; // Freed here, since that too may be slow.
        }
        promise.set_value(std::move(finish));
        QMetaObject::invokeMethod(this, "collect", Qt::QueuedConnection);
    });
}

Worker::Finish Worker::attempt(Work work, const std::stop_token& stop) const {
    QString message;
    try {
        return std::exchange(work, {})(stop);
    } catch (const std::bad_alloc&) {
        message = "There is not enough memory for this.";
    } catch (const std::exception& error) {
        message = error.what();
    }
    return [this, message] { fail_(message); };
}

void Worker::finishIfDoneWithin(std::chrono::milliseconds patience) {
    if (busy() && !waiting_ && lastTook_ < 2 * patience &&
        jobs_.back().finish.wait_for(patience) == std::future_status::ready) {
        collect();
    }
}

void Worker::cancel() {
    waiting_ = {};
    for (const Job& job : jobs_) {
        job.stop.request_stop();
    }
}

bool Worker::busy() const {
    return waiting_ || (!jobs_.empty() && !jobs_.back().stop.stop_requested());
}

void Worker::collect() {
    Finish finish;
    jobs_.remove_if([&](Job& job) {
        const bool done = job.finish.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
        if (done && !job.stop.stop_requested()) {
            finish = job.finish.get();
        }
        lastTook_ = done ? std::chrono::steady_clock::now() - job.started : lastTook_;
        return done;
    });
    launchWaiting();
    if (finish) {
        finish();
    }
}

} // namespace hitscope
