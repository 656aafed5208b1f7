#include "core/layout/layout.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/matrix/matrix.h"

#include <algorithm>
#include <fmt/core.h>

namespace strideview {
namespace {

/// The widest row that cudaMemcpy2D accepts (cudaDeviceProp::memPitch).
constexpr std::size_t maxPitchBytes = 2'147'483'647;

static_assert(layersPerTexture == maxArrayLayers);

struct LayoutFacts {
    std::string_view name;
    std::string_view summary;
    Addressing addressing;
    Allocator allocator;
};

const LayoutFacts& factsOf(Layout layout) {
    static constexpr std::array<LayoutFacts, allLayouts.size()> facts{{
        {"flat", "One cudaMalloc, rows packed", Addressing::Strided, Allocator::Linear},
        {"pitched", "cudaMallocPitch and cudaMemcpy2D: each row is padded", Addressing::Strided,
         Allocator::Pitched},
        {"jagged", "A cudaMalloc and a cudaMemcpy for each row, and a table of the row pointers",
         Addressing::RowTable, Allocator::Linear},
        {"stacked", "A table of pointers to slices, each one flat allocation",
         Addressing::SliceTable, Allocator::Linear},
        {"stacked-pitched", "cudaMalloc3D and cudaMemcpy3D: padded rows, slice after slice",
         Addressing::Strided, Allocator::Pitched3D},
        {"jagged-slab", "A table of row pointers that lead into one packed allocation",
         Addressing::RowTable, Allocator::Linear},
        {"stacked-texture",
         "Layered CUDA arrays of up to 2,048 slices each, and a table of texture objects",
         Addressing::TextureTable, Allocator::LayeredArray},
    }};
    return facts.at(static_cast<std::size_t>(layout));
}

/// "d_rows" gives "d_slab", and "d_out" gives "d_out_slab".
std::string slabName(const std::string& table) {
    return (table.ends_with("_rows") ? table.substr(0, table.rfind('_')) : table) + "_slab";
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

bool isPitched(Layout layout) {
    return allocatorOf(layout) == Allocator::Pitched || allocatorOf(layout) == Allocator::Pitched3D;
}

bool holdsRagged(Layout layout) {
    return addressingOf(layout) == Addressing::RowTable;
}

Placement placementOf(Layout layout, const Matrix& matrix) {
    Placement placement{layout, matrix.shape(), matrix.type()};
    if (matrix.isRagged()) {
        placement.rowStarts = std::make_shared<const std::vector<std::size_t>>(matrix.rowStarts());
    }
    return placement;
}

std::size_t Placement::packedBytes() const {
    return rowStart(shape.totalRows()) * elementBytes(type);
}

Matrix Placement::blankMatrix() const {
    if (!isRagged()) {
        return {shape, type};
    }
    std::vector<std::size_t> lengths(shape.rows);
    for (std::size_t row = 0; row < shape.rows; ++row) {
        lengths[row] = rowLength(row);
    }
    return Matrix::ragged(lengths, type);
}

std::size_t Placement::slotCount() const {
    return layout == Layout::JaggedSlab ? shape.totalRows() : hasTable() ? pieceCount() : 0;
}

std::size_t Placement::pieceCount() const {
    return divideRoundingUp(shape.totalRows(), pieceShape().totalRows());
}

Shape Placement::pieceShape() const {
    switch (layout) {
    case Layout::Jagged:
        return Shape::vector(shape.columns);
    case Layout::JaggedSlab:
        return Shape::matrix(shape.totalRows(), shape.columns);
    case Layout::Stacked:
        return Shape::matrix(shape.rows, shape.columns);
    case Layout::StackedTexture:
        return Shape::stack(std::min(shape.slices, layersPerTexture), shape.rows, shape.columns);
    default:
        return shape.rank == 3 || layout == Layout::StackedPitched
                   ? Shape::stack(shape.slices, shape.rows, shape.columns)
                   : Shape::matrix(shape.rows, shape.columns);
    }
}

Shape Placement::pieceShape(std::size_t piece) const {
    if (isRagged()) {
        return Shape::vector(layout == Layout::Jagged ? rowLength(piece) : rowStarts->back());
    }
    Shape own = pieceShape();
    if (layout == Layout::StackedTexture) {
        own.slices = std::min(own.slices, shape.slices - piece * layersPerTexture);
    }
    return own;
}

std::size_t Placement::pieceBytes() const {
    return std::min(pieceShape().elements() * elementBytes(type), packedBytes());
}

std::size_t Placement::pieceBytes(std::size_t piece) const {
    return pieceShape(piece).elements() * elementBytes(type);
}

CellIndex Placement::firstCellOf(std::size_t piece) const {
    return shape.cellAt(piece * pieceShape().elements());
}

std::size_t Placement::deviceBytes() const {
    if (isPitched(layout)) {
        return roundUp(shape.columns * elementBytes(type), deviceAlignment) * shape.totalRows();
    }
    std::size_t bytes =
        roundUp(slotCount() * sizeof(void*), deviceAlignment) +
        roundUp(isRagged() ? shape.rows * sizeof(std::uint32_t) : 0, deviceAlignment);
    for (std::size_t piece = pieceCount(); piece-- > 0;) {
        bytes += roundUp(pieceBytes(piece), deviceAlignment);
    }
    return bytes;
}

std::string Placement::obstacle() const {
    if (isRagged() && !holdsRagged(layout)) {
        return "the rows differ in length, and only the layouts jagged and jagged-slab hold ragged "
               "rows";
    }
    if (pieceCount() > maxTableSlots) {
        return fmt::format("the {} layout would need a table of {} pointers, and the limit is "
                           "{}; {}",
                           nameOf(layout), grouped(pieceCount()), grouped(maxTableSlots),
                           isRagged() ? "jagged-slab has no such limit"
                                      : "the flat layout needs none");
    }
    const std::size_t rowBytes = shape.columns * elementBytes(type);
    if (isPitched(layout) && roundUp(rowBytes, deviceAlignment) > maxPitchBytes) {
        return fmt::format("a row of {} is too wide for the {} layout: a pitch is under 2 GiB",
                           byteSize(rowBytes), nameOf(layout));
    }
    if (layout == Layout::StackedTexture && std::max(shape.rows, shape.columns) > maxArraySide) {
        return fmt::format("a slice of {} × {} is too large for the {} layout: a layer of a CUDA "
                           "array has at most {} rows and as many columns",
                           grouped(shape.rows), grouped(shape.columns), nameOf(layout),
                           grouped(maxArraySide));
    }
    return {};
}

void Placement::checkLimits() const {
    checkedMatrixBytes(isRagged() ? Shape::vector(rowStarts->back()) : shape, type);
    if (const std::string reason = obstacle(); !reason.empty()) {
        throw Error(reason);
    }
}

BlockLabel Placement::tableLabel(std::string name) const {
    BlockLabel label{std::move(name), type, Shape::vector(slotCount()), true};
    label.textures = layout == Layout::StackedTexture;
    return label;
}

BlockLabel Placement::pieceLabel(const std::string& name, std::size_t piece,
                                 std::optional<ArrayId> array) const {
    BlockLabel label{layout == Layout::JaggedSlab ? slabName(name)
                     : hasTable()                 ? fmt::format("{}[{}]", name, piece)
                                                  : name,
                     type, pieceShape(piece)};
    if (array) {
        label.origin = ArrayElement{*array, piece * pieceShape().elements()};
    }
    return label;
}

void Placement::pointIntoSlab(void** slots, void* slab) const {
    const std::size_t bytes = elementBytes(type);
    for (std::size_t row = 0; row < shape.totalRows(); ++row) {
        slots[row] =
            rowLength(row) == 0 ? nullptr : static_cast<char*>(slab) + rowStart(row) * bytes;
    }
}

MatrixView Placement::view(void* base, std::size_t pitchBytes) const {
    return {addressingOf(layout), base, pitchBytes, shape.slices, shape.rows, shape.columns};
}

} // namespace strideview
