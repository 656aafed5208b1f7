#pragma once

#include "core/base/sizes.h"

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace strideview {

struct CellIndex {
    std::size_t slice = 0;
    std::size_t row = 0;
    std::size_t column = 0;
};

/// Counts of elements. A matrix is a stack of one slice, and a vector a matrix of one row.
struct Shape {
    std::size_t slices = 1;
    std::size_t rows = 1;
    std::size_t columns = 1;
    /// How many of the three axes, from the last, the data really has.
    std::uint8_t rank = 2;

    static Shape vector(std::size_t columns) { return {1, 1, columns, 1}; }
    static Shape matrix(std::size_t rows, std::size_t columns) { return {1, rows, columns, 2}; }
    static Shape stack(std::size_t slices, std::size_t rows, std::size_t columns) {
        return {slices, rows, columns, 3};
    }
    /// Throws an Error for more than three axes.
    static Shape fromAxes(const std::vector<std::size_t>& axes);

    [[nodiscard]] std::size_t totalRows() const { return saturatingMultiply(slices, rows); }
    [[nodiscard]] std::size_t elements() const { return saturatingMultiply(totalRows(), columns); }
    [[nodiscard]] std::vector<std::size_t> axes() const;
    [[nodiscard]] Shape transposed() const;
    [[nodiscard]] CellIndex cellAt(std::size_t element) const;
    [[nodiscard]] std::size_t elementAt(CellIndex cell) const;

    /// "5 × 3"
    [[nodiscard]] std::string text() const;
    /// "[2][1]"
    [[nodiscard]] std::string subscripts(CellIndex cell) const;
};

inline bool operator==(const Shape& a, const Shape& b) {
    return a.slices == b.slices && a.rows == b.rows && a.columns == b.columns && a.rank == b.rank;
}

} // namespace strideview
