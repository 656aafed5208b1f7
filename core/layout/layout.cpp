#include "core/layout/layout.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/matrix/matrix.h"

#include <fmt/core.h>

namespace strideview {
namespace {

/// The widest row that cudaMemcpy2D accepts (cudaDeviceProp::memPitch).
constexpr std::size_t maxPitchBytes = 2'147'483'647;

struct Facts {
    std::string_view name;
    std::string_view summary;
    Addressing addressing;
    Allocator allocator;
};

const Facts& factsOf(Layout layout) {
    static constexpr std::array<Facts, allLayouts.size()> facts{{
        {"flat", "One cudaMalloc, rows packed", Addressing::Strided, Allocator::Linear},
        {"pitched", "cudaMallocPitch and cudaMemcpy2D: each row is padded", Addressing::Strided,
         Allocator::Pitched},
        {"jagged", "A cudaMalloc and a cudaMemcpy for each row, and a table of the row pointers",
         Addressing::RowTable, Allocator::Linear},
        {"stacked", "A table of pointers to slices, each one flat allocation",
         Addressing::SliceTable, Allocator::Linear},
        {"stacked-pitched", "cudaMalloc3D and cudaMemcpy3D: padded rows, slice after slice",
         Addressing::Strided, Allocator::Pitched3D},
    }};
    return facts.at(static_cast<std::size_t>(layout));
}

} // namespace

std::string_view nameOf(Layout layout) {
    return factsOf(layout).name;
}

std::string_view summaryOf(Layout layout) {
    return factsOf(layout).summary;
}

Addressing addressingOf(Layout layout) {
    return factsOf(layout).addressing;
}

Allocator allocatorOf(Layout layout) {
    return factsOf(layout).allocator;
}

Shape Placement::pieceShape() const {
    switch (addressingOf(layout)) {
    case Addressing::RowTable:
        return Shape::vector(shape.columns);
    case Addressing::SliceTable:
        return Shape::matrix(shape.rows, shape.columns);
    case Addressing::Strided:
        break;
    }
    const bool stack = shape.rank == 3 || allocatorOf(layout) == Allocator::Pitched3D;
    return stack ? Shape::stack(shape.slices, shape.rows, shape.columns)
                 : Shape::matrix(shape.rows, shape.columns);
}

std::size_t Placement::pieceCount() const {
    return shape.totalRows() / pieceShape().totalRows();
}

std::size_t Placement::pieceBytes() const {
    return pieceShape().elements() * elementBytes(type);
}

CellIndex Placement::firstCellOf(std::size_t piece) const {
    return shape.cellAt(piece * pieceShape().elements());
}

std::size_t Placement::deviceBytes() const {
    if (allocatorOf(layout) != Allocator::Linear) {
        return roundUp(shape.columns * elementBytes(type), deviceAlignment) * shape.totalRows();
    }
    const std::size_t tableBytes = hasTable() ? pieceCount() * sizeof(void*) : 0;
    return pieceCount() * roundUp(pieceBytes(), deviceAlignment) +
           roundUp(tableBytes, deviceAlignment);
}

void Placement::checkLimits() const {
    checkedMatrixBytes(shape, type);
    if (pieceCount() > maxTableSlots) {
        throw Error(fmt::format("the {} layout would need a table of {} pointers, and the limit is "
                                "{}; the flat layout needs none",
                                nameOf(layout), grouped(pieceCount()), grouped(maxTableSlots)));
    }
    const std::size_t rowBytes = shape.columns * elementBytes(type);
    if (allocatorOf(layout) != Allocator::Linear &&
        roundUp(rowBytes, deviceAlignment) > maxPitchBytes) {
        throw Error(fmt::format("a row of {} is too wide for the {} layout: a pitch is under 2 GiB",
                                byteSize(rowBytes), nameOf(layout)));
    }
}

BlockLabel Placement::tableLabel(std::string name) const {
    return {std::move(name), type, Shape::vector(pieceCount()), true};
}

BlockLabel Placement::pieceLabel(const std::string& name, std::size_t piece,
                                 std::optional<ArrayId> array) const {
    BlockLabel label{hasTable() ? fmt::format("{}[{}]", name, piece) : name, type, pieceShape()};
    if (array) {
        label.origin = ArrayElement{*array, piece * label.shape.elements()};
    }
    return label;
}

MatrixView Placement::view(void* base, std::size_t pitchBytes) const {
    return {addressingOf(layout), base, pitchBytes, shape.slices, shape.rows, shape.columns};
}

} // namespace strideview
