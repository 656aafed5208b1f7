#include "app/jobs/own_kernel/mismatches.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/layout/host_matrix.h"

#include <fmt/format.h>

namespace strideview {
namespace {

/// The gap between 1 and the next number of the type, or 0 for whole numbers.
double epsilonOf(ElementType type) {
    switch (type) {
    case ElementType::BFloat16:
        return 0x1p-7;
    case ElementType::Float16:
        return 0x1p-10;
    case ElementType::Float32:
    case ElementType::Complex64:
        return 0x1p-23;
    case ElementType::Float64:
    case ElementType::Complex128:
        return 0x1p-52;
    default:
        return 0;
    }
}

bool isLine(const Shape& shape) {
    return shape.slices == 1 && (shape.rows == 1 || shape.columns == 1);
}

void requireSameCells(const Matrix& matrix, const Matrix& reference) {
    const Shape& a = matrix.shape();
    const Shape& b = reference.shape();
    // A vector is a row or a column, whichever it is held against.
    const bool vectors =
        isLine(a) && isLine(b) && (a.rank == 1 || b.rank == 1) && a.elements() == b.elements();
    if (!vectors && (a.slices != b.slices || a.rows != b.rows || a.columns != b.columns)) {
        throw Error(fmt::format("the shapes differ: {} against {}", a.text(), b.text()));
    }
    if (matrix.rowStarts() != reference.rowStarts()) {
        throw Error("the shapes differ: their rows do not have the same lengths");
    }
}

void widenBox(Mismatches& found, CellIndex cell) {
    if (found.count++ == 0) {
        found.first = found.boxStart = found.boxEnd = cell;
    }
    for (const auto axis : {&CellIndex::slice, &CellIndex::row, &CellIndex::column}) {
        found.boxStart.*axis = std::min(found.boxStart.*axis, cell.*axis);
        found.boxEnd.*axis = std::max(found.boxEnd.*axis, cell.*axis);
    }
}

std::string spanText(const char* axis, std::size_t first, std::size_t last) {
    return first == last ? fmt::format("{} {}", axis, first)
                         : fmt::format("{}s {} to {}", axis, first, last);
}

} // namespace

Mismatches mismatchesOf(const Matrix& matrix, const Matrix& reference, const Tolerance& tolerance,
                        const Progress& progress) {
    requireSameCells(matrix, reference);
    Mismatches found{matrix.shape(), matrix.elementCount()};
    const CellField difference{{viewOf(matrix), matrix.type()},
                               {viewOf(reference), reference.type()}};
    FlawTally flaws;
    double largestShare = 0;
    for (std::size_t cell = 0; cell < found.elements; ++cell) {
        if (cell % (1 << 20) == 0) {
            progress.report(cell, found.elements);
        }
        const CellValue expected = valueAt(reference.type(), reference.bytes().data(), cell);
        const CellValue value =
            differenceOf(valueAt(matrix.type(), matrix.bytes().data(), cell), expected);
        if (value.real == 0 && value.imaginary == 0) {
            continue;
        }
        const double size = isFinite(value) ? magnitudeOf(value) : HUGE_VAL;
        found.largestDifference = std::max(found.largestDifference, size);
        flaws.add({tolerance}, difference, cell, value, expected);
        if (flaws.count > found.count) {
            widenBox(found, matrix.cellAt(cell));
            largestShare = std::max(largestShare,
                                    isFinite(expected) ? size / magnitudeOf(expected) : HUGE_VAL);
        }
    }
    if (found.count > 0) {
        found.worst = matrix.cellAt(flaws.worst);
        constexpr double fewUnits = 8;
        const double epsilon = std::max(epsilonOf(matrix.type()), epsilonOf(reference.type()));
        if (epsilonOf(matrix.type()) > 0 && largestShare <= fewUnits * epsilon) {
            found.roundingTolerance = std::pow(10, std::floor(std::log10(largestShare)) + 1);
        }
    }
    return found;
}

Mismatches mismatchesOf(const FlawTally& flaws, const Shape& shape, std::size_t elements) {
    Mismatches found{shape, elements, flaws.count, flaws.worstSize};
    if (flaws.count > 0) {
        found.first = shape.cellAt(flaws.first);
        found.worst = shape.cellAt(flaws.worst);
        found.boxStart = {found.first.slice, flaws.firstRow, flaws.firstColumn};
        found.boxEnd = {shape.cellAt(flaws.last).slice, flaws.lastRow, flaws.lastColumn};
    }
    return found;
}

std::string summaryOf(const Mismatches& mismatches, const std::array<const char*, 3>& axes) {
    const std::string cells = counted(mismatches.elements, "cell");
    if (mismatches.count == 0) {
        return mismatches.elements == 1 ? "the one cell matches" : "all " + cells + " match";
    }
    const CellIndex& start = mismatches.boxStart;
    const CellIndex& end = mismatches.boxEnd;
    std::string place =
        spanText(mismatches.shape.rank > 1 ? axes[2] : "cell", start.column, end.column);
    if (mismatches.shape.rank > 1) {
        place = spanText(axes[1], start.row, end.row) + " and " + place;
    }
    if (mismatches.shape.slices > 1) {
        place = spanText(axes[0], start.slice, end.slice) + ", " + place;
    }
    return fmt::format("{} of {} {}, {}, in {}", grouped(mismatches.count), cells,
                       mismatches.count == 1 ? "differs" : "differ",
                       std::isfinite(mismatches.largestDifference)
                           ? fmt::format("by up to {:.4g}", mismatches.largestDifference)
                           : "with NaN or infinity among them",
                       place);
}

} // namespace strideview
