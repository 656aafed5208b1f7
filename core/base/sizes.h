#pragma once

#include <cstddef>
#include <limits>

namespace strideview {

/// What size arithmetic gives in place of wrapping round; it is past every limit.
inline constexpr std::size_t tooLarge = std::numeric_limits<std::size_t>::max();

constexpr std::size_t saturatingAdd(std::size_t a, std::size_t b) {
    return a > tooLarge - b ? tooLarge : a + b;
}

constexpr std::size_t saturatingMultiply(std::size_t a, std::size_t b) {
    return b != 0 && a > tooLarge / b ? tooLarge : a * b;
}

constexpr std::size_t divideRoundingUp(std::size_t value, std::size_t divisor) {
    return value / divisor + (value % divisor != 0 ? 1 : 0);
}

constexpr std::size_t roundUp(std::size_t value, std::size_t multiple) {
    return saturatingMultiply(divideRoundingUp(value, multiple), multiple);
}

} // namespace strideview
