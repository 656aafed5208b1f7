#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace strideview {

/// What the Live view can show. Until the first launch, the result is the input.
enum class Subject : std::uint8_t {
    /// As it was opened, in its own type.
    Input,
    Result,
    /// A second file.
    Reference,
    /// The result less the reference or, without one, less the input.
    Difference,
};

inline constexpr std::array allSubjects{Subject::Input, Subject::Result, Subject::Reference,
                                        Subject::Difference};

inline std::string_view nameOf(Subject subject) {
    constexpr std::array names{"input", "result", "reference", "difference"};
    return names.at(static_cast<std::size_t>(subject));
}

} // namespace strideview
