#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

namespace hitscope {

// Frees things on a thread of its own. A large result takes long to free, and a simulator must wait its turn at ODE.
class Disposer {
public:
    void take(std::shared_ptr<const void> garbage);

private:
    void run(const std::stop_token& stop);

    std::mutex mutex_;
    std::condition_variable_any arrived_;
    std::vector<std::shared_ptr<const void>> waiting_;
    std::jthread thread_{[this](const std::stop_token& stop) { run(stop); }};
};

// The same value, which goes to `disposer` when its last holder lets go.
template <class Value>
std::shared_ptr<const Value> freedBy(const std::shared_ptr<Disposer>& disposer, std::shared_ptr<const Value> value) {
    const Value* address = value.get();
    return {address, [disposer, value = std::move(value)](const Value*) mutable { disposer->take(std::move(value)); }};
}

} // namespace hitscope
