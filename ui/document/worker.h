#pragma once

#include <QObject>

#include <functional>
#include <future>
#include <list>
#include <stop_token>
#include <thread>

namespace hitscope {

// Runs work on another thread and finishes it on this one. Starting new work cancels the old, without waiting for it.
class Worker : public QObject {
    Q_OBJECT
public:
    // What `Work` returns is called on the worker's own thread, unless the work was canceled.
    using Finish = std::function<void()>;
    using Work = std::function<Finish(const std::stop_token&)>;

    ~Worker() override;

    void start(Work work);
    void cancel();
    [[nodiscard]] bool busy() const;

private:
    Q_INVOKABLE void collect();

    struct Job {
        std::stop_source stop;
        std::future<Finish> finish;
        std::jthread thread;
    };
    std::list<Job> jobs_;
};

} // namespace hitscope
