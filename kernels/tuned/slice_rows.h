#pragma once

#include "core/layout/matrix_view.h"

namespace strideview {

/// Finds the rows of one slice with no branch, so that a thread's loads from several rows can all
/// be under way at once. `Table` says whether the addressing is RowTable.
template <class T, bool Table>
class SliceRows {
public:
    SV_HOST_DEVICE SliceRows(const MatrixView& matrix, std::size_t slice, std::size_t firstRow)
        : m_base(Table ? static_cast<void*>(static_cast<T**>(matrix.base) + slice * matrix.rows +
                                            firstRow)
                       : static_cast<void*>(matrix.row<T>(slice, firstRow))),
          m_pitchBytes(static_cast<std::ptrdiff_t>(matrix.pitchBytes)) {}

    /// Counted from `firstRow`.
    SV_HOST_DEVICE T* operator[](std::ptrdiff_t row) const {
        if constexpr (Table) {
            return static_cast<T**>(m_base)[row];
        } else {
            return reinterpret_cast<T*>(static_cast<char*>(m_base) + row * m_pitchBytes);
        }
    }

private:
    void* m_base;
    std::ptrdiff_t m_pitchBytes;
};

/// std::min is for the host only.
template <class Index>
SV_HOST_DEVICE Index atMost(Index index, Index last) {
    return index < last ? index : last;
}

} // namespace strideview
