#pragma once

#include "core/base/error.h"

#include <cstddef>
#include <vector>

namespace strideview {

/// One of the named things in a file.
struct ArrayEntry {
    std::string name{};
    /// As stored.
    std::vector<std::size_t> axes{};
    /// NumPy's name, or what it holds in place of numbers.
    std::string type{};
    /// Why it cannot be loaded; empty if it can.
    std::string problem{};
    /// The default, if it has three axes.
    std::size_t sliceAxis = 0;

    /// "5 × 3"
    [[nodiscard]] std::string shapeText() const;
};

/// A file has several arrays, and none was named.
class ArrayChoiceNeeded : public Error {
public:
    ArrayChoiceNeeded(const std::string& message, std::vector<ArrayEntry> offered)
        : Error(message), arrays(std::move(offered)) {}

    std::vector<ArrayEntry> arrays;
};

/// Why no matrix can have these axes; empty if one can.
std::string problemWithAxes(const std::vector<std::size_t>& axes);

/// The index of the array called `wanted`, or without a name of the only one that can be loaded.
/// Throws ArrayChoiceNeeded, or an Error that says why that array cannot be loaded.
std::size_t chooseArray(const std::vector<ArrayEntry>& arrays, const std::string& wanted);

/// For a file whose one array has no name: throws an Error unless `wanted` is empty.
void requireNoChoice(const std::string& wanted);

/// A name from a file, made safe for a terminal and short enough for a message.
std::string printable(std::string name);

} // namespace strideview
