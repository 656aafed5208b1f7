#include "app/steps/scene/figure.h"

#include <algorithm>

namespace strideview {
namespace {

Shape gridOf(const BlockForm& form) {
    const std::size_t parts = form.element->parts.size();
    if (form.shape.rank == 3 || form.pitchBytes != 0) {
        return {form.shape.slices, form.shape.rows, form.cellsPerRow(), form.shape.rank};
    }
    if (form.shape.rank == 2) {
        return Shape::matrix(divideRoundingUp(form.cells, form.cellsPerRow()), form.cellsPerRow());
    }
    return parts > 1 ? Shape::matrix(form.cells / parts, parts) : Shape::vector(form.cells);
}

} // namespace

bool Figure::overrunsInRows(BlockId block) const {
    return isTable(block) || kind == FigureKind::Slab ||
           (kind == FigureKind::Single && (isList || grid.totalRows() > 1));
}

std::size_t Figure::rowBytes(BlockId block) const {
    const BlockForm& own = forms->of(block);
    const std::size_t across = isTable(block) ? 1 : grid.columns;
    return own.pitchBytes != 0 ? own.pitchBytes
                               : std::max<std::size_t>(own.offsetOf(across) - own.offsetOf(0), 1);
}

std::size_t Figure::columnsOf(std::size_t row) const {
    const BlockId member = members[row / rowsPerMember];
    if (member == noBlock) {
        return 0;
    }
    if (kind == FigureKind::Slab) {
        return starts[row + 1] - starts[row];
    }
    const std::size_t own = forms->of(member).cells;
    return std::min(grid.columns, own - std::min(own, row % rowsPerMember * grid.columns));
}

BytePlace Figure::placeOf(GridCell cell) const {
    if (cell.column >= columnsOf(cell.row)) {
        return {};
    }
    const BlockId member = members[cell.row / rowsPerMember];
    const std::size_t first =
        kind == FigureKind::Slab ? starts[cell.row] : cell.row % rowsPerMember * grid.columns;
    return {member, forms->of(member).offsetOf(first + cell.column)};
}

void Figure::takeShape(const Forms& all) {
    forms = &all;
    firstMember = *std::ranges::find_if(members, [](BlockId member) { return member != noBlock; });
    if (kind != FigureKind::Slab) {
        blockCount =
            members.size() - static_cast<std::size_t>(std::ranges::count(members, noBlock));
    }
    const BlockForm& first = form();
    cells = first.cells;
    for (const BlockId member : members) {
        cells += member == noBlock || member == firstMember ? 0 : all.of(member).cells;
    }
    if (ofCudaArrays()) {
        const BlockForm& last = members.back() == noBlock ? first : all.of(members.back());
        grid = gridOf(first);
        rowsPerMember = grid.totalRows();
        grid.slices = (members.size() - 1) * grid.slices + last.shape.slices;
        return;
    }
    if (kind == FigureKind::Single) {
        isList = first.pitchBytes == 0 && (first.element->hasPointers || first.shape.rank == 0);
        grid = isList ? Shape::matrix(first.cells, 1) : gridOf(first);
        rowsPerMember = grid.totalRows();
        return;
    }
    if (kind != FigureKind::Slab && first.shape.rank == 2) {
        const Shape slice = gridOf(first);
        grid = Shape::stack(members.size(), slice.rows, slice.columns);
        rowsPerMember = slice.rows;
        return;
    }
    std::size_t longest = 0;
    for (std::size_t row = 0; row < members.size(); ++row) {
        if (members[row] != noBlock) {
            const BlockForm& member = all.of(members[row]);
            const std::size_t length =
                kind == FigureKind::Slab ? starts[row + 1] - starts[row] : member.cells;
            ragged =
                ragged || member.element != first.element || (longest != 0 && length != longest);
            longest = std::max(longest, length);
        }
    }
    grid = Shape::matrix(members.size(), longest);
}

} // namespace strideview
