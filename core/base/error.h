#pragma once

#include <new>
#include <stdexcept>
#include <string>

namespace strideview {

/// A job that cannot be done. The message is written for the user and names the cause.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// What to show the user for any exception.
inline const char* messageOf(const std::exception& error) {
    return dynamic_cast<const std::bad_alloc*>(&error) != nullptr
               ? "the job does not fit in host memory"
               : error.what();
}

/// Runs `work`, and puts the file's name before the message of any Error.
template <class Work>
auto aboutFile(const std::string& name, const Work& work) {
    try {
        return work();
    } catch (const Error& error) {
        throw Error(name + ": " + error.what());
    }
}

} // namespace strideview
