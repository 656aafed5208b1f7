#pragma once

#include "core/base/host_memory.h"
#include "core/matrix/element_type.h"
#include "core/matrix/shape.h"

#include <span>
#include <vector>

namespace strideview {

inline constexpr std::size_t maxAxisLength = 2'147'483'647;
inline constexpr std::size_t maxMatrixBytes = std::size_t{256} << 30;

/// The size of such a matrix. Throws an Error if it is empty or past a limit above.
std::size_t checkedMatrixBytes(const Shape& shape, ElementType type);

/// A vector, matrix or stack in one block of host memory, rows packed.
class Matrix {
public:
    /// All zeros. Throws an Error if it is empty, past a limit or too large for the host.
    Matrix(const Shape& shape, ElementType type);
    /// A list of rows that differ in length, packed; some may be empty. Its shape has the longest
    /// row's columns, so bytes() holds fewer than shape().elements(). Equal lengths give a matrix.
    static Matrix ragged(const std::vector<std::size_t>& rowLengths, ElementType type);
    /// All zeros, with the same shape and the same rows.
    [[nodiscard]] Matrix blankOf(ElementType type) const;

    [[nodiscard]] bool isRagged() const { return !m_rowStarts.empty(); }
    /// In elements. Rows are counted on through the slices; the one after the last starts at the
    /// end.
    [[nodiscard]] std::size_t rowStart(std::size_t row) const {
        return isRagged() ? m_rowStarts[row] : row * m_shape.columns;
    }
    [[nodiscard]] std::size_t rowLength(std::size_t row) const {
        return rowStart(row + 1) - rowStart(row);
    }

    /// Every rowStart() of a ragged list, the end included; empty for any other matrix.
    [[nodiscard]] const std::vector<std::size_t>& rowStarts() const { return m_rowStarts; }
    /// How many elements bytes() holds.
    [[nodiscard]] std::size_t elementCount() const { return m_bytes / elementBytes(m_type); }
    /// Where one of them stands.
    [[nodiscard]] CellIndex cellAt(std::size_t element) const;

    [[nodiscard]] const Shape& shape() const { return m_shape; }
    [[nodiscard]] ElementType type() const { return m_type; }
    [[nodiscard]] std::span<std::byte> bytes() { return {m_data.get(), m_bytes}; }
    [[nodiscard]] std::span<const std::byte> bytes() const { return {m_data.get(), m_bytes}; }

    /// T must be the C++ type of type().
    template <class T>
    [[nodiscard]] std::span<T> elements() {
        return {reinterpret_cast<T*>(m_data.get()), m_bytes / sizeof(T)};
    }
    template <class T>
    [[nodiscard]] std::span<const T> elements() const {
        return {reinterpret_cast<const T*>(m_data.get()), m_bytes / sizeof(T)};
    }

private:
    Matrix(const Shape& shape, ElementType type, std::vector<std::size_t> rowStarts);

    Shape m_shape;
    ElementType m_type;
    std::size_t m_bytes;
    HostBytes m_data;
    /// Empty unless ragged.
    std::vector<std::size_t> m_rowStarts;
};

/// "5 × 3 float32"
std::string describe(const Shape& shape, ElementType type);
/// The same, or "4 ragged rows of 1 to 5 float32".
std::string describe(const Matrix& matrix);

} // namespace strideview
