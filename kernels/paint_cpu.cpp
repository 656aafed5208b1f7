#include "kernels/paint_cpu.h"

#include "kernels/simulated_reach.h"

#include <algorithm>

namespace strideview {
namespace {

/// Neighbouring pixels along an axis that show the same cells, and so are worked out once.
struct PixelSpan {
    CellSpan cells;
    std::size_t first;
    std::size_t count;
};

std::vector<PixelSpan> runsAlong(int pixels, double origin, double cellsPerPixel,
                                 std::size_t cells) {
    std::vector<PixelSpan> runs;
    for (int pixel = 0; pixel < pixels; ++pixel) {
        const CellSpan span = cellsOfPixel(pixel, origin, cellsPerPixel, cells);
        if (runs.empty() || runs.back().cells.begin != span.begin ||
            runs.back().cells.end != span.end) {
            runs.push_back({span, static_cast<std::size_t>(pixel), 0});
        }
        ++runs.back().count;
    }
    return runs;
}

} // namespace

Status paintOnCpu(SimulatedDevice& device, ElementType type, const MatrixView& matrix,
                  const Viewport& viewport, Rgba* pixels) {
    const SimulatedReach reach{&device};
    const Operand operand{matrix, type};
    const auto width = static_cast<std::size_t>(viewport.width);
    const auto across =
        runsAlong(viewport.width, viewport.left, viewport.cellsPerPixel, matrix.columns);
    const auto down =
        runsAlong(viewport.height, viewport.top, viewport.rowsPerPixel(), matrix.rows);
    forEachOn(device, down.size(), true, [&](std::size_t index) {
        const PixelSpan& lines = down[index];
        Rgba* line = reach(pixels + lines.first * width, lines.count * width);
        for (const PixelSpan& run : across) {
            std::fill_n(line + run.first, run.count,
                        paintCells(operand, viewport, lines.cells, run.cells, reach));
        }
        for (std::size_t copy = 1; copy < lines.count; ++copy) {
            std::copy_n(line, width, line + copy * width);
        }
    });
    return Status::Success;
}

} // namespace strideview
