#pragma once

#include "core/device/observer.h"
#include "core/layout/matrix_view.h"

#include <memory>

namespace strideview {

class Matrix;

enum class Layout : std::uint8_t {
    Flat,
    Pitched,
    Jagged,
    Stacked,
    StackedPitched,
    JaggedSlab,
    StackedTexture,
};

inline constexpr std::array allLayouts{
    Layout::Flat,           Layout::Pitched,    Layout::Jagged,        Layout::Stacked,
    Layout::StackedPitched, Layout::JaggedSlab, Layout::StackedTexture};

/// Of a table in which each slot costs an allocation and a copy.
inline constexpr std::size_t maxTableSlots = 1'000'000;

std::string_view nameOf(Layout layout);
/// One line for a tooltip.
std::string_view summaryOf(Layout layout);
Addressing addressingOf(Layout layout);
Allocator allocatorOf(Layout layout);
bool isPitched(Layout layout);
/// Whether its rows may differ in length.
bool holdsRagged(Layout layout);

/// A matrix in a layout: the blocks, or CUDA arrays, that its elements are cut into.
struct Placement {
    Layout layout;
    Shape shape;
    ElementType type;
    /// Matrix::rowStarts() of a ragged list, otherwise null.
    std::shared_ptr<const std::vector<std::size_t>> rowStarts{};

    [[nodiscard]] bool isRagged() const { return rowStarts != nullptr; }
    /// As in Matrix.
    [[nodiscard]] std::size_t rowStart(std::size_t row) const {
        return isRagged() ? (*rowStarts)[row] : row * shape.columns;
    }
    [[nodiscard]] std::size_t rowLength(std::size_t row) const {
        return rowStart(row + 1) - rowStart(row);
    }
    /// Of all the elements, without padding.
    [[nodiscard]] std::size_t packedBytes() const;
    /// All zeros, with this shape, type and rows.
    [[nodiscard]] Matrix blankMatrix() const;

    [[nodiscard]] bool hasTable() const { return addressingOf(layout) != Addressing::Strided; }
    /// Zero without a table.
    [[nodiscard]] std::size_t slotCount() const;
    [[nodiscard]] std::size_t pieceCount() const;
    /// Of the largest piece. A ragged list's slab has this shape's rows, and fewer elements.
    [[nodiscard]] Shape pieceShape() const;
    [[nodiscard]] Shape pieceShape(std::size_t piece) const;
    /// Without padding. An empty row is a piece of no bytes, for which nothing is allocated.
    [[nodiscard]] std::size_t pieceBytes() const;
    [[nodiscard]] std::size_t pieceBytes(std::size_t piece) const;
    [[nodiscard]] CellIndex firstCellOf(std::size_t piece) const;
    /// With padding, alignment and the table. A GPU adds some padding of its own to a CUDA array.
    [[nodiscard]] std::size_t deviceBytes() const;

    /// Why the layout cannot hold the matrix on any device; empty if it can.
    [[nodiscard]] std::string obstacle() const;
    /// Throws that as an Error.
    void checkLimits() const;

    [[nodiscard]] BlockLabel tableLabel(std::string name) const;
    /// With a table the piece is called `name[piece]`, or is named after it if it is a slab.
    [[nodiscard]] BlockLabel pieceLabel(const std::string& name, std::size_t piece,
                                        std::optional<ArrayId> array) const;
    /// Fills a table with the addresses of the rows in `slab`; null for an empty one.
    void pointIntoSlab(void** slots, void* slab) const;
    [[nodiscard]] MatrixView view(void* base, std::size_t pitchBytes) const;
};

/// With the rows of `matrix`, if it is a ragged list.
Placement placementOf(Layout layout, const Matrix& matrix);

} // namespace strideview
