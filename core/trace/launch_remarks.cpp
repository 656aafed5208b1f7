#include "core/trace/launch_remarks.h"

#include "core/base/text.h"
#include "core/trace/coverage_map.h"

#include <algorithm>
#include <fmt/format.h>

namespace strideview {
namespace {

/// The gaps of a larger array are not looked for, because every launch would pay for it.
constexpr std::size_t mostCellsSearched = std::size_t{1} << 22;

/// An allocation, or all the rows of a jagged array that the launch has reached.
struct UsedArray {
    std::string name;
    std::vector<const Coverage*> parts{};
    std::size_t cells = 0;
    std::size_t read = 0;
    std::size_t written = 0;
};

/// "rows" for "rows[3]", and nothing for any other name.
std::string_view tableNameOf(std::string_view name) {
    return name.ends_with(']') ? name.substr(0, name.find('[')) : "";
}

std::vector<UsedArray> arraysOf(const Trace& trace, const std::vector<Coverage>& coverages) {
    std::vector<UsedArray> arrays;
    std::map<std::string_view, std::size_t> tables;
    for (const Coverage& coverage : coverages) {
        const Block& block = trace.block(coverage.block);
        const std::string_view table = tableNameOf(block.name);
        const std::size_t index =
            table.empty() ? arrays.size() : tables.try_emplace(table, arrays.size()).first->second;
        if (index == arrays.size()) {
            arrays.push_back({block.name.empty() ? "an allocation without a name" : block.name});
        }
        UsedArray& array = arrays[index];
        array.parts.push_back(&coverage);
        array.cells += block.shape.elements();
        array.read += coverage.elementsRead;
        array.written += coverage.elementsWritten;
        if (array.parts.size() == 2) {
            array.name = fmt::format("the rows of {}", table);
        }
    }
    return arrays;
}

/// "columns 8 and 9", "rows 0 and 4 to 7". It is empty if that would take more than three ranges.
std::string indicesText(std::string_view noun, const std::vector<bool>& listed) {
    constexpr std::size_t mostRanges = 3;
    std::vector<std::string> parts;
    std::size_t ranges = 0;
    std::size_t count = 0;
    for (auto first = std::ranges::find(listed, true); first != listed.end();) {
        if (++ranges > mostRanges) {
            return {};
        }
        const auto end = std::find(first, listed.end(), false);
        const auto low = static_cast<std::size_t>(first - listed.begin());
        const auto length = static_cast<std::size_t>(end - first);
        parts.push_back(length > 2 ? fmt::format("{} to {}", low, low + length - 1)
                                   : std::to_string(low));
        if (length == 2) {
            parts.push_back(std::to_string(low + 1));
        }
        count += length;
        first = std::find(end, listed.end(), true);
    }
    if (parts.size() < 2) {
        return parts.empty() ? "" : fmt::format("{}{} {}", noun, count > 1 ? "s" : "", parts[0]);
    }
    return fmt::format("{}s {} and {}", noun, fmt::join(parts.begin(), parts.end() - 1, ", "),
                       parts.back());
}

/// Names the unused cells of a matrix if they are exactly some whole rows and whole columns.
std::string rowsAndColumnsText(const std::vector<bool>& unused, std::size_t columns) {
    std::vector<bool> unusedRows(unused.size() / columns, true);
    std::vector<bool> unusedColumns(columns, true);
    std::size_t used = 0;
    for (std::size_t cell = 0; cell < unused.size(); ++cell) {
        if (!unused[cell]) {
            unusedRows[cell / columns] = unusedColumns[cell % columns] = false;
            ++used;
        }
    }
    const auto usedRows = static_cast<std::size_t>(std::ranges::count(unusedRows, false));
    const auto usedColumns = static_cast<std::size_t>(std::ranges::count(unusedColumns, false));
    const std::string rowsText = indicesText("row", unusedRows);
    const std::string columnsText = indicesText("column", unusedColumns);
    if (usedRows * usedColumns != used || rowsText.empty() != (usedRows == unusedRows.size()) ||
        columnsText.empty() != (usedColumns == columns)) {
        return {};
    }
    return rowsText + (rowsText.empty() || columnsText.empty() ? "" : ", nor ") + columnsText;
}

/// ": never columns 8 and 9", or nothing if the unused cells have no such simple form.
std::string gapsText(const Trace& trace, const Coverage& coverage, bool writes,
                     const ChosenColumns& chosen) {
    const Block& block = trace.block(coverage.block);
    CoverageMap map(trace, coverage);
    if (!map.hasMaps() || !block.type || block.shape.elements() > mostCellsSearched) {
        return {};
    }
    const std::size_t elementBytes = trace.type(*block.type).bytes;
    const std::size_t pitchBytes =
        std::max(block.allocation.pitchBytes, block.shape.columns * elementBytes);
    std::vector<bool> unused;
    unused.reserve(block.shape.elements());
    for (std::size_t row = 0; row < block.shape.totalRows(); ++row) {
        for (std::size_t column = 0; column < block.shape.columns; ++column) {
            const CellUse use = map.at(row * pitchBytes + column * elementBytes, elementBytes);
            unused.push_back((writes ? use.writes : use.reads) == 0);
        }
    }
    const auto choice = chosen.find(coverage.block);
    const std::size_t columns = choice != chosen.end() ? choice->second : block.shape.columns;
    std::string text;
    if (columns != 0 && columns < unused.size() && unused.size() % columns == 0 &&
        (block.shape.rank < 3 || choice != chosen.end())) {
        text = rowsAndColumnsText(unused, columns);
    }
    text = text.empty() ? indicesText("element", unused) : text;
    return text.empty() ? "" : ": never " + text;
}

void addPartialUse(const Trace& trace, const UsedArray& array, bool writes,
                   const ChosenColumns& chosen, std::vector<std::string>& remarks) {
    const std::size_t used = writes ? array.written : array.read;
    if (used == 0 || used >= array.cells) {
        return;
    }
    remarks.push_back(fmt::format(
        "{} {} of the {} cells of {}{}", writes ? "writes" : "reads", grouped(used),
        grouped(array.cells), array.name,
        array.parts.size() == 1 ? gapsText(trace, *array.parts[0], writes, chosen) : ""));
}

void addRowLengths(const Trace& trace, const Launch& launch, std::vector<std::string>& remarks) {
    std::set<BlockId> settled;
    for (const KernelRowLength& used : launch.rowLengths) {
        if (used.columns == trace.block(used.block).hostColumns) {
            settled.insert(used.block);
        }
    }
    for (const KernelRowLength& used : launch.rowLengths) {
        const Block& block = trace.block(used.block);
        // Threads that lie in one line may share a matrix out in pieces of any length. There, only
        // the number of rows in place of their length is a sign of a slip.
        const bool inRows =
            launch.grid[1] > 1 || (launch.block[1] > 1 && used.columns != launch.block[0]);
        if (block.hostColumns != 0 && (inRows || used.columns == block.shape.rows) &&
            settled.insert(used.block).second) {
            remarks.push_back(fmt::format(
                "indexes {} in rows of {} on line {}, but the host's rows have {}", block.name,
                grouped(used.columns), used.line, counted(block.hostColumns, "element")));
        }
    }
}

} // namespace

std::vector<std::string> remarksOn(const Trace& trace, const Launch& launch,
                                   const ChosenColumns& chosen) {
    std::vector<std::string> remarks;
    addRowLengths(trace, launch, remarks);
    if (!launch.coverage) {
        return remarks;
    }
    const std::vector<UsedArray> arrays = arraysOf(trace, *launch.coverage);
    if (std::ranges::all_of(arrays, [](const UsedArray& array) { return array.written == 0; })) {
        const bool reads =
            std::ranges::any_of(arrays, [](const UsedArray& array) { return array.read != 0; });
        remarks.emplace_back(reads ? "writes nothing" : "reads nothing and writes nothing");
        if (!reads) {
            return remarks;
        }
    }
    for (const UsedArray& array : arrays) {
        if (array.read == 0 && array.written == 0) {
            remarks.push_back("neither reads nor writes " + array.name);
        }
        addPartialUse(trace, array, false, chosen, remarks);
        addPartialUse(trace, array, true, chosen, remarks);
    }
    return remarks;
}

} // namespace strideview
