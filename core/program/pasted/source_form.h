#pragma once

#include <QString>

namespace strideview {

/// Nobody pastes a longer text, so it is searched neither for leftovers nor for stray statements.
inline constexpr qsizetype longestPaste = 262'144;

enum class SourceForm : std::uint8_t {
    /// It has a main().
    Program,
    /// It has kernels or a function solve(), but no main() and no statement outside a function.
    Kernels,
    /// It has no main(), and has statements outside any function.
    Fragment,
    /// It has nothing to run: it is empty, or holds only declarations and other functions.
    Other,
};

/// Tells the form from the text alone, without a compiler. Comments, strings and the leftovers of
/// pasting, such as line numbers, do not count. Headers are not read.
SourceForm formOf(const QString& source);

} // namespace strideview
