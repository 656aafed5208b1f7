#pragma once

#include "app/steps/scene/forms.h"

namespace strideview {

/// A row and a column of a Figure. Rows are counted on through its slices.
struct GridCell {
    std::size_t row = 0;
    std::size_t column = 0;

    bool operator==(const GridCell&) const = default;
};

enum class FigureKind : std::uint8_t {
    Single,
    /// The blocks that a table points to. A struct is a table whose slots are its fields.
    Table,
    /// One block, cut into rows where a table points into it.
    Slab,
    /// Structs that point to each other.
    Chain,
    /// Blocks with one name and type that no table holds, as a loop makes them.
    Alike,
};

/// What is kept free for the out-of-bounds bytes of any finding.
struct StrayRoom {
    std::size_t rowsAbove = 0;
    std::size_t rowsBelow = 0;
    bool left = false;
    bool right = false;
};

/// Blocks that are drawn as one grid.
struct Figure {
    FigureKind kind = FigureKind::Single;
    /// With a table, one for each slot; noBlock where the slot leads to no such block.
    std::vector<BlockId> members;
    /// The first member that is a block.
    BlockId lead = noBlock;
    /// How many different blocks the members are.
    std::size_t blockCount = 1;
    /// In all those blocks.
    std::size_t cells = 0;
    /// The table on the members' own side.
    BlockId table = noBlock;
    /// A host table with the addresses of these device blocks.
    BlockId farTable = noBlock;
    /// In a slab, the cell at which each row starts, and then the number of cells.
    std::vector<std::size_t> starts;

    const Forms* forms = nullptr;
    Shape grid;
    std::size_t rowsPerMember = 1;
    /// One cell to a row, each under its own name.
    bool listed = false;
    /// The rows differ in length or in type.
    bool ragged = false;
    StrayRoom strays;
    /// The room that its numbers need, and the names of targets that get no arrow.
    std::size_t valueCharacters = 4;
    std::size_t nameCharacters = 0;

    [[nodiscard]] bool isFamily() const { return kind != FigureKind::Single; }
    /// Its members are layered CUDA arrays, whose layers are its slices.
    [[nodiscard]] bool ofArrays() const {
        return kind == FigureKind::Table && form().shape.rank == 3;
    }
    [[nodiscard]] bool hasTable() const { return table != noBlock || farTable != noBlock; }
    [[nodiscard]] bool isTable(BlockId block) const { return block == table || block == farTable; }
    /// The block whose title stands over it; noBlock if only a host table holds its several blocks.
    [[nodiscard]] BlockId titled() const {
        return table == noBlock && (farTable == noBlock || blockCount == 1) ? lead : table;
    }
    /// The block that is allocated first.
    [[nodiscard]] BlockId firstBlock() const { return std::min({table, farTable, lead}); }
    [[nodiscard]] const BlockForm& form() const { return forms->of(lead); }
    [[nodiscard]] std::size_t paddingBytes() const { return form().paddingBytes(); }
    /// Whether bytes outside this block are drawn above and below it, not beside its rows.
    [[nodiscard]] bool straysInRows(BlockId block) const;
    /// From one drawn row of the block to the next.
    [[nodiscard]] std::size_t rowBytes(BlockId block) const;

    /// Zero where a slot has no member.
    [[nodiscard]] std::size_t columnsOf(std::size_t row) const;
    /// noBlock past the end of a row.
    [[nodiscard]] BytePlace placeOf(GridCell cell) const;

    /// Works out the grid from the kind and the members.
    void takeShape(const Forms& all);
};

} // namespace strideview
