#pragma once

#include <string>

namespace strideview {

/// What a file cannot say about itself.
struct ReadOptions {
    /// One array of a file that has several.
    std::string variable{};
    /// Text rows may differ in length.
    bool ragged = false;
};

} // namespace strideview
