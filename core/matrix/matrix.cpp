#include "core/matrix/matrix.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <algorithm>
#include <fmt/core.h>

namespace strideview {

std::size_t checkedMatrixBytes(const Shape& shape, ElementType type) {
    const std::size_t bytes = saturatingMultiply(shape.elements(), elementBytes(type));
    if (bytes == 0) {
        throw Error(fmt::format("the array is empty: its shape is {}", shape.text()));
    }
    if (bytes == tooLarge) {
        throw Error(fmt::format("the shape {} is too large: its size in bytes overflows 64 bits",
                                shape.text()));
    }
    if (bytes > maxMatrixBytes) {
        throw Error(fmt::format("a {} matrix is too large: it takes {}, and the limit is {}",
                                describe(shape, type), byteSize(bytes), byteSize(maxMatrixBytes)));
    }
    if (std::max({shape.slices, shape.rows, shape.columns}) > maxAxisLength) {
        throw Error(fmt::format("the shape {} is too large: the limit for one axis is {}",
                                shape.text(), grouped(maxAxisLength)));
    }
    return bytes;
}

Matrix::Matrix(const Shape& shape, ElementType type) : Matrix(shape, type, {}) {}

Matrix Matrix::ragged(const std::vector<std::size_t>& rowLengths, ElementType type) {
    std::vector<std::size_t> starts{0};
    std::size_t longest = 0;
    for (const std::size_t length : rowLengths) {
        starts.push_back(saturatingAdd(starts.back(), length));
        longest = std::max(longest, length);
    }
    const Shape shape = Shape::matrix(rowLengths.size(), longest);
    if (starts.back() == shape.elements()) {
        starts.clear();
    }
    return {shape, type, std::move(starts)};
}

Matrix Matrix::blankOf(ElementType type) const {
    return {m_shape, type, m_rowStarts};
}

Matrix::Matrix(const Shape& shape, ElementType type, std::vector<std::size_t> rowStarts)
    : m_shape(shape),
      m_type(type),
      m_bytes(
          checkedMatrixBytes(rowStarts.empty() ? shape : Shape::vector(rowStarts.back()), type)),
      m_rowStarts(std::move(rowStarts)) {
    const std::string what =
        isRagged() ? "a list of " + describe(*this) : fmt::format("a {} matrix", describe(*this));
    requireHostBytes(m_bytes, what);
    m_data = allocateZeroed(m_bytes);
    if (!m_data) {
        throw Error(fmt::format("{} ({}) does not fit in host memory", what, byteSize(m_bytes)));
    }
}

CellIndex Matrix::cellAt(std::size_t element) const {
    if (!isRagged()) {
        return m_shape.cellAt(element);
    }
    const auto start = std::ranges::upper_bound(m_rowStarts, element) - 1;
    return {0, static_cast<std::size_t>(start - m_rowStarts.begin()), element - *start};
}

std::string describe(const Matrix& matrix) {
    const Shape& shape = matrix.shape();
    if (!matrix.isRagged()) {
        return describe(shape, matrix.type());
    }
    std::size_t shortest = shape.columns;
    for (std::size_t row = 0; row < shape.rows; ++row) {
        shortest = std::min(shortest, matrix.rowLength(row));
    }
    return fmt::format("{} of {} to {} {}", counted(shape.rows, "ragged row"), grouped(shortest),
                       grouped(shape.columns), nameOf(matrix.type()));
}

std::string describe(const Shape& shape, ElementType type) {
    return fmt::format("{} {}", shape.text(), nameOf(type));
}

} // namespace strideview
