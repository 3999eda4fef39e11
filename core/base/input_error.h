#pragma once

#include <stdexcept>
#include <stop_token>
#include <string>

namespace hitscope {

// A fault in what the user gave us. The message names the place and the cause.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// Long work calls this now and then. Whoever asked it to stop throws its result away, and this error with it.
inline void throwIfCanceled(const std::stop_token& stop) {
    if (stop.stop_requested()) {
        throw InputError("canceled");
    }
}

// Runs `work`, putting `place` in front of the message of any InputError.
template <class Work>
auto atPlace(const std::string& place, const Work& work) {
    try {
        return work();
    } catch (const InputError& error) {
        throw InputError(place + ": " + error.what());
    }
}

} // namespace hitscope
