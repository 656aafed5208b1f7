#pragma once

#include "core/matrix/matrix.h"

namespace strideview {

// A sparse or compressed file may expand to the larger of these.
inline constexpr std::size_t freeExpansionBytes = std::size_t{2} << 30;
inline constexpr std::size_t maxExpansionRatio = 100;

/// In bytes.
std::size_t expansionLimit(std::size_t fileBytes);

/// Throws an Error if a file of `fileBytes` may not expand to such a matrix, or if no matrix can
/// have that shape.
void requireExpansion(const Shape& shape, ElementType type, std::size_t fileBytes);

/// The same for an array of `bytes` that must be inflated whole to read a part of it.
void requireWholeExpansion(std::size_t bytes, std::size_t fileBytes);

} // namespace strideview
