#pragma once

#include "core/base/error.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace strideview {

/// What an array counts for when the user has named none.
enum class ArrayRole : std::uint8_t {
    Main,
    /// A struct's field or an axis's coordinates, say. It gives way to a larger main array.
    Minor,
    /// Text, or a container whose members are listed by themselves. It is never the one meant.
    Description,
};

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
    ArrayRole role = ArrayRole::Main;
    /// An index names places along its last axes, as MATLAB counts images, and not its first.
    bool indexedFromEnd = false;
    /// Its elements are two bytes without a type, and load only if they are said to be bfloat16.
    bool untyped = false;

    /// "5 × 3"
    [[nodiscard]] std::string shapeText() const;
};

/// Some axes of an array, each at one place, and up to three that are taken whole.
struct ArrayPart {
    /// Of the whole array, as stored.
    std::vector<std::size_t> axes{};
    /// For each of them; nothing for one that is taken whole.
    std::vector<std::optional<std::size_t>> places{};
};

/// The file leaves open which array is meant, which part of it, or what its elements are.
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
