#include "core/formats/expansion.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <algorithm>
#include <fmt/core.h>

namespace strideview {

std::size_t expansionLimit(std::size_t fileBytes) {
    return std::max(freeExpansionBytes, saturatingMultiply(fileBytes, maxExpansionRatio));
}

void requireExpansion(const Shape& shape, ElementType type, std::size_t fileBytes) {
    const std::size_t bytes = saturatingMultiply(shape.elements(), elementBytes(type));
    if (bytes > expansionLimit(fileBytes) && bytes != tooLarge) {
        throw Error(fmt::format(
            "the matrix is too large: {} of data would expand to {} ({}), and the limit is {} or "
            "{} times the file's size, whichever is more",
            byteSize(fileBytes), byteSize(bytes), describe(shape, type),
            byteSize(freeExpansionBytes), maxExpansionRatio));
    }
    checkedMatrixBytes(shape, type);
}

void requireWholeExpansion(std::size_t bytes, std::size_t fileBytes) {
    if (bytes > expansionLimit(fileBytes)) {
        throw Error(fmt::format(
            "the array is too large: to read a part of it, {} of data would expand to {}, and the "
            "limit is {} or {} times the file's size, whichever is more",
            byteSize(fileBytes), byteSize(bytes), byteSize(freeExpansionBytes), maxExpansionRatio));
    }
}

} // namespace strideview
