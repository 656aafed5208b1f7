#include "core/matrix/shape.h"

#include "core/base/error.h"

#include <algorithm>
#include <array>
#include <fmt/format.h>

namespace strideview {

Shape Shape::fromAxes(const std::vector<std::size_t>& axes) {
    std::array<std::size_t, 3> all{1, 1, 1};
    if (axes.size() > all.size()) {
        throw Error(fmt::format("the array has {} axes; at most 3 (slices, rows, columns) can be "
                                "shown",
                                axes.size()));
    }
    std::ranges::copy_backward(axes, all.end());
    return {all[0], all[1], all[2], static_cast<std::uint8_t>(axes.size())};
}

std::vector<std::size_t> Shape::axes() const {
    const std::array all{slices, rows, columns};
    return {all.end() - rank, all.end()};
}

Shape Shape::transposed() const {
    return {slices, columns, rows, std::max<std::uint8_t>(rank, 2)};
}

CellIndex Shape::cellAt(std::size_t element) const {
    return {element / columns / rows, element / columns % rows, element % columns};
}

std::size_t Shape::elementAt(CellIndex cell) const {
    return (cell.slice * rows + cell.row) * columns + cell.column;
}

std::string Shape::text() const {
    return rank == 0 ? "1" : fmt::to_string(fmt::join(axes(), " × "));
}

std::string Shape::subscripts(CellIndex cell) const {
    const std::array all{cell.slice, cell.row, cell.column};
    return fmt::format("[{}]", fmt::join(all.end() - std::max<int>(rank, 1), all.end(), "]["));
}

} // namespace strideview
