#pragma once

#include "core/device/observer.h"
#include "core/layout/matrix_view.h"

namespace strideview {

enum class Layout : std::uint8_t { Flat, Pitched, Jagged, Stacked, StackedPitched };

inline constexpr std::array allLayouts{Layout::Flat, Layout::Pitched, Layout::Jagged,
                                       Layout::Stacked, Layout::StackedPitched};

/// Each slot costs an allocation and a copy.
inline constexpr std::size_t maxTableSlots = 1'000'000;

std::string_view nameOf(Layout layout);
/// One line for a tooltip.
std::string_view summaryOf(Layout layout);
Addressing addressingOf(Layout layout);
Allocator allocatorOf(Layout layout);

/// A matrix in a layout: the blocks that its elements are cut into.
struct Placement {
    Layout layout;
    Shape shape;
    ElementType type;

    [[nodiscard]] bool hasTable() const { return addressingOf(layout) != Addressing::Strided; }
    [[nodiscard]] std::size_t pieceCount() const;
    [[nodiscard]] Shape pieceShape() const;
    /// Without padding.
    [[nodiscard]] std::size_t pieceBytes() const;
    [[nodiscard]] CellIndex firstCellOf(std::size_t piece) const;
    /// With padding, alignment and the table.
    [[nodiscard]] std::size_t deviceBytes() const;

    /// Throws an Error if the layout cannot hold the matrix on any device.
    void checkLimits() const;

    [[nodiscard]] BlockLabel tableLabel(std::string name) const;
    /// With a table the piece is called `name[piece]`.
    [[nodiscard]] BlockLabel pieceLabel(const std::string& name, std::size_t piece,
                                        std::optional<ArrayId> array) const;
    [[nodiscard]] MatrixView view(void* base, std::size_t pitchBytes) const;
};

} // namespace strideview
