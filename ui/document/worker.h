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
    // What `Work` returns is called on the thread that started it, unless the work was canceled.
    using Finish = std::function<void()>;
    using Work = std::function<Finish(const std::stop_token&)>;
    // Called in its place if the work throws.
    using Fail = std::function<void(const QString& message)>;

    explicit Worker(Fail fail) : fail_(std::move(fail)) {}
    ~Worker() override;

    void start(Work work);
    // So that quick work is done within the event that asked for it. After work that took longer, it does not wait.
    void finishIfDoneWithin(std::chrono::milliseconds patience);
    void cancel();
    [[nodiscard]] bool busy() const;

private:
    struct Job {
        std::stop_source stop;
        std::chrono::steady_clock::time_point started = std::chrono::steady_clock::now();
        std::future<Finish> finish;
        std::jthread thread;
    };

    void launchWaiting();
    Finish attempt(Work work, const std::stop_token& stop) const;
    Q_INVOKABLE void collect();

    Fail fail_;
    Work waiting_;
    std::chrono::steady_clock::duration lastTook_{};
    std::list<Job> jobs_;
};

} // namespace hitscope
