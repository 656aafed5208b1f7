#pragma once

#include "core/matrix/shape.h"

namespace strideview {

/// The value of an expression over `rows`, `columns`, `slices` and `count`.
struct Quantity {
    long double value = 1;
    /// C++ that gives the same value, in a program that has those four as constants of type size_t.
    std::string code = "1";

    [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(value); }
};

/// Reads numbers, the four names, brackets and + - * / %. As in C, a quotient of whole numbers is
/// rounded towards zero. Throws an Error that says what is wrong with the text.
Quantity evaluate(const std::string& text, const Shape& matrix);
/// The same, for a whole number from `least` to `most`.
Quantity evaluateSize(const std::string& text, const Shape& matrix, std::size_t least,
                      std::size_t most);

/// Splits "16, 16" or "rows x columns" into its expressions.
std::vector<std::string> splitExpressions(const std::string& text);

/// The code in brackets, unless it can stand as a factor without them.
std::string asFactor(const std::string& code);
/// "rows * columns", with factors of 1 left out.
std::string productOf(const std::vector<std::string>& codes);

} // namespace strideview
