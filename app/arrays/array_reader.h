#pragma once

#include "app/arrays/raster.h"
#include "app/arrays/whole_array.h"
#include "core/matrix/element.h"
#include "core/trace/coverage_map.h"

#include <unordered_map>

namespace strideview {

/// Reads the cells of an array at one moment. It is quickest for cells in rising order.
class ArrayReader {
public:
    /// Each read of the trace fetches about `cellsAhead` cells.
    ArrayReader(const WholeArray& array, Moment moment, std::size_t cellsAhead);

    [[nodiscard]] CellSample valueAt(BytePlace place);
    /// There is none unless the cell holds a number that was written and recorded.
    [[nodiscard]] std::optional<Element> elementAt(BytePlace place);
    /// The shortest text that reads back as the cell's value, or why it has none.
    [[nodiscard]] QString exactText(BytePlace place);

private:
    /// Returns where in m_contents the bytes are.
    std::size_t fetch(BytePlace place, std::size_t bytes);

    const Plan& m_plan;
    Moment m_moment;
    std::size_t m_bytesAhead;
    BytePlace m_start;
    Contents m_contents;
};

/// Reads what a launch has done to the cells of any allocation. The launch must outlive it.
class UseReader {
public:
    UseReader(const Plan& plan, const Launch& launch);

    /// Returns nothing if that was not recorded.
    [[nodiscard]] std::optional<CellUse> at(BytePlace place);

private:
    const Plan& m_plan;
    bool m_recorded;
    std::unordered_map<BlockId, const Coverage*> m_coverages;
    BlockId m_block = noBlock;
    std::optional<CoverageMap> m_map;
};

/// What the colour of a cell stands for.
enum class ColourBy : std::uint8_t { Value, ValueBefore, Block, Thread, Reads, Writes };

inline constexpr std::array allColourings{ColourBy::Value, ColourBy::Block,  ColourBy::Thread,
                                          ColourBy::Reads, ColourBy::Writes, ColourBy::ValueBefore};

struct ArrayLook {
    Moment moment;
    ColourBy colourBy = ColourBy::Value;
    Rendering rendering = Rendering::HeatMap;
    /// The launch whose use of the cells is shown, or null.
    std::shared_ptr<const Launch> launch{};
    /// For each cell, whether it is wrong. It may be null.
    std::shared_ptr<const std::vector<bool>> wrong{};
};

/// Up to this many cells are all looked at, so that no odd one is missed in a small picture.
inline constexpr std::size_t mostCellsScanned = std::size_t{1} << 22;

Raster rasterOf(const WholeArray& array, const Sheet& sheet, const SheetRect& area,
                const ArrayLook& look, const Progress& progress = {});

} // namespace strideview
