#pragma once

#include <stdexcept>
#include <string>

namespace hitscope {

// A fault in what the user gave us. The message names the place and the cause.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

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
