#include "core/formats/sparse_entries.h"

#include "core/base/error.h"
#include "core/matrix/scalars.h"

#include <cstring>
#include <fmt/core.h>
#include <utility>

namespace strideview {
namespace {

template <class T>
T sumOf(T a, T b) {
    if constexpr (std::is_integral_v<T>) {
        using Unsigned = std::make_unsigned_t<T>; // wraps round, as NumPy's integers do
        return static_cast<T>(static_cast<Unsigned>(a) + static_cast<Unsigned>(b));
    } else if constexpr (isComplexScalar<T>) {
        return {a.real + b.real, a.imaginary + b.imaginary};
    } else if constexpr (std::is_same_v<T, Boolean>) {
        return {static_cast<std::uint8_t>(a.byte != 0 || b.byte != 0)};
    } else if constexpr (std::is_class_v<T>) {
        throw Error("a sparse matrix of 16-bit floating-point numbers is not supported");
    } else {
        return a + b;
    }
}

} // namespace

void addEntries(Matrix& matrix, std::span<const std::int64_t> rows,
                std::span<const std::int64_t> columns, const std::byte* values) {
    const Shape& shape = matrix.shape();
    visitElementType(matrix.type(), [&]<class T>(T value) {
        const std::span<T> cells = matrix.elements<T>();
        for (std::size_t entry = 0; entry < rows.size(); ++entry) {
            // A negative index becomes a huge one.
            const auto row = static_cast<std::size_t>(rows[entry]);
            const auto column = static_cast<std::size_t>(columns[entry]);
            if (row >= shape.totalRows() || column >= shape.columns) {
                throw Error(fmt::format("the sparse matrix is damaged: it has an entry at "
                                        "[{}][{}], outside its shape of {}",
                                        rows[entry], columns[entry], shape.text()));
            }
            std::memcpy(&value, values + entry * sizeof(T), sizeof(T));
            T& cell = cells[row * shape.columns + column];
            cell = sumOf(cell, value);
        }
    });
}

} // namespace strideview
