#pragma once

#include "core/trace/trace.h"

namespace strideview {

/// A row and a column of a Figure. Rows are counted on through its slices.
struct GridCell {
    std::size_t row = 0;
    std::size_t column = 0;

    bool operator==(const GridCell&) const = default;
};

/// A byte of a block.
struct BytePlace {
    BlockId block = noBlock;
    std::size_t offset = 0;

    bool operator==(const BytePlace&) const = default;
};

/// Blocks that are drawn as one grid: a single block, or the like blocks that a table points to.
struct Figure {
    /// With a table, one for each slot; noBlock where the slot leads to no such block.
    std::vector<BlockId> members;
    /// The table on the members' own side.
    BlockId table = noBlock;
    /// A host table with the addresses of these device blocks.
    BlockId farTable = noBlock;

    Shape grid;
    std::size_t rowsPerMember = 1;
    std::size_t cellBytes = 1;
    std::size_t pitchBytes = 1;
    bool pointers = false;
    ElementType scalar = ElementType::UInt8;

    [[nodiscard]] bool isFamily() const { return table != noBlock || farTable != noBlock; }
    [[nodiscard]] std::size_t widthBytes() const { return grid.columns * cellBytes; }
    [[nodiscard]] std::size_t paddingBytes() const { return pitchBytes - widthBytes(); }
    [[nodiscard]] BytePlace placeOf(GridCell cell) const;
};

/// One line of the picture: what is copied across stands side by side.
struct Band {
    std::optional<Figure> host;
    std::optional<Figure> device;
    std::string heading;
};

/// Where each block of a trace belongs. It is worked out once, from pointer bytes and copies alone,
/// so that blocks keep their place from step to step and no layout needs code of its own.
class Plan {
public:
    explicit Plan(std::shared_ptr<const Trace> trace, const Progress& progress = {});

    [[nodiscard]] const Trace& trace() const { return *m_trace; }
    [[nodiscard]] const std::vector<Band>& bands() const { return m_bands; }
    [[nodiscard]] std::size_t bandOf(BlockId block) const { return m_seats[indexOf(block)].band; }

    /// The cell of `figure` that holds this byte or, for a slot, the first one that it points to.
    [[nodiscard]] std::optional<GridCell> cellAt(const Figure& figure, BytePlace place) const;
    /// The cell of `figure` with the same element of the same array, wherever `place` is.
    [[nodiscard]] std::optional<GridCell> twinOf(const Figure& figure, BytePlace place) const;
    [[nodiscard]] const Figure& figureOf(BlockId block) const;

    /// "…00400": as many digits as it takes to tell a table's pointers apart.
    [[nodiscard]] std::string shortAddress(Address address) const;
    /// How many characters a cell has room for; a longer value is set smaller.
    [[nodiscard]] std::size_t valueCharacters() const { return m_valueCharacters; }

private:
    struct Seat {
        std::size_t band = 0;
        std::size_t member = 0;
        bool onDevice = false;
    };

    void arrange(std::vector<Figure> figures);
    void measure(const Figure& figure);

    std::shared_ptr<const Trace> m_trace;
    std::vector<Band> m_bands;
    std::vector<Seat> m_seats;
    std::size_t m_addressDigits = 5;
    std::size_t m_valueCharacters = 4;
};

} // namespace strideview
