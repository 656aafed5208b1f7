#pragma once

#include <cstdint>
#include <string>

namespace strideview {

/// Names one way in which pasted text is not yet a program.
struct PasteHint {
    /// For scripts, such as "curly-quotes".
    std::string kind;
    /// The first line that it is about, or 0 if it is about the whole text.
    std::uint32_t line = 0;
    std::string message;
};

} // namespace strideview
