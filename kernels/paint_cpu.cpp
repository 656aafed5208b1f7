#include "kernels/paint_cpu.h"

#include "kernels/simulated_reach.h"

namespace strideview {

Status paintOnCpu(SimulatedDevice& device, ElementType type, const MatrixView& matrix,
                  const Viewport& viewport, Rgba* pixels) {
    const SimulatedReach reach{&device};
    const auto width = static_cast<std::size_t>(viewport.width);
    std::vector<CellSpan> columns;
    columns.reserve(width);
    for (int x = 0; x < viewport.width; ++x) {
        columns.push_back(cellsOfPixel(x, viewport.left, viewport.cellsPerPixel, matrix.columns));
    }
    const Operand operand{matrix, type};
    forEachOn(device, static_cast<std::size_t>(viewport.height), true, [&](std::size_t y) {
        const CellSpan rows =
            cellsOfPixel(static_cast<int>(y), viewport.top, viewport.rowsPerPixel(), matrix.rows);
        Rgba* line = reach(pixels + y * width, width);
        for (std::size_t x = 0; x < width; ++x) {
            const bool sameCells = x > 0 && columns[x].begin == columns[x - 1].begin &&
                                   columns[x].end == columns[x - 1].end;
            line[x] =
                sameCells ? line[x - 1] : paintCells(operand, viewport, rows, columns[x], reach);
        }
    });
    return Status::Success;
}

} // namespace strideview
