#include "core/trace/launch_remarks.h"

#include "core/base/text.h"

#include <algorithm>
#include <cstring>
#include <fmt/format.h>

namespace strideview {
namespace {

/// The indices from `first` up to, but not including, `end`.
struct IndexRange {
    std::size_t first;
    std::size_t end;
};

/// A remark names at most this many ranges of rows, columns or elements.
constexpr std::size_t mostRangesNamed = 3;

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

/// Finds the gaps between ranges that are given in rising order.
class Gaps {
public:
    void addUsed(IndexRange used) {
        if (used.first > m_end && m_gaps.size() <= mostRangesNamed) {
            m_gaps.push_back({m_end, used.first});
        }
        m_used += used.end - std::clamp(m_end, used.first, used.end);
        m_end = std::max(m_end, used.end);
    }
    [[nodiscard]] std::size_t used() const { return m_used; }

    /// "columns 8 and 9", "rows 0 and 4 to 7". It is empty if there are no gaps or too many.
    std::string text(std::string_view noun, std::size_t length) {
        addUsed({length, length});
        if (m_gaps.empty() || m_gaps.size() > mostRangesNamed) {
            return {};
        }
        std::vector<std::string> parts;
        for (const auto [first, end] : m_gaps) {
            parts.push_back(end - first > 2 ? fmt::format("{} to {}", first, end - 1)
                                            : std::to_string(first));
            if (end - first == 2) {
                parts.push_back(std::to_string(first + 1));
            }
        }
        return parts.size() == 1
                   ? fmt::format("{}{} {}", noun, length - m_used > 1 ? "s" : "", parts[0])
                   : fmt::format("{}s {} and {}", noun,
                                 fmt::join(parts.begin(), parts.end() - 1, ", "), parts.back());
    }

private:
    std::vector<IndexRange> m_gaps;
    std::size_t m_end = 0;
    std::size_t m_used = 0;
};

/// Calls `visit` with runs of granules whose counts are not 0. The chunks of zeros, of which a
/// launch that touches little has many, are looked at only once.
template <class Visit>
void forEachUsedRun(const Trace& trace, const std::vector<ChunkId>& map, const Visit& visit) {
    constexpr std::size_t perChunk = chunkBytes / sizeof(std::uint16_t);
    std::optional<ChunkId> zeros;
    std::vector<std::uint16_t> counts;
    for (std::size_t index = 0; index < map.size(); ++index) {
        const ChunkStore::Bytes bytes =
            map[index] != zeros && trace.chunks().sizeOf(map[index]) >= 2
                ? trace.chunks().load(map[index])
                : nullptr;
        if (!bytes) {
            continue;
        }
        counts.resize(bytes->size() / 2);
        std::memcpy(counts.data(), bytes->data(), counts.size() * 2);
        const auto isUsed = [](std::uint16_t count) { return count != 0; };
        auto first = std::ranges::find_if(counts, isUsed);
        zeros = first == counts.end() ? map[index] : zeros;
        while (first != counts.end()) {
            const auto end = std::find(first, counts.end(), 0);
            visit(IndexRange{index * perChunk + static_cast<std::size_t>(first - counts.begin()),
                             index * perChunk + static_cast<std::size_t>(end - counts.begin())});
            first = std::find_if(end, counts.end(), isUsed);
        }
    }
}

/// The elements of one allocation that a launch has used.
class UsedElements {
public:
    /// With 0 columns, the elements are not taken for a matrix.
    UsedElements(std::size_t elements, std::size_t columns)
        : m_length(elements), m_columns(columns) {}

    void add(IndexRange used) {
        m_elements.addUsed(used);
        const std::size_t columns = m_columns.size();
        if (columns != 0) {
            m_rows.addUsed({used.first / columns, (used.end - 1) / columns + 1});
            const std::size_t count = std::min(used.end - used.first, columns);
            const std::size_t inFirstRow = std::min(count, columns - used.first % columns);
            std::fill_n(m_columns.begin() + static_cast<std::ptrdiff_t>(used.first % columns),
                        inFirstRow, 1);
            std::fill_n(m_columns.begin(), count - inFirstRow, 1);
        }
    }

    /// Names the unused ones as whole rows and columns, or else as ranges, if either is short.
    std::string gapsText() {
        Gaps columns;
        for (std::size_t column = 0; column < m_columns.size(); ++column) {
            if (m_columns[column] != 0) {
                columns.addUsed({column, column + 1});
            }
        }
        if (!m_columns.empty() && m_rows.used() * columns.used() == m_elements.used()) {
            const std::size_t rows = m_length / m_columns.size();
            const std::string rowsText = m_rows.text("row", rows);
            const std::string columnsText = columns.text("column", m_columns.size());
            if (rowsText.empty() == (m_rows.used() == rows) &&
                columnsText.empty() == (columns.used() == m_columns.size())) {
                return rowsText + (rowsText.empty() || columnsText.empty() ? "" : ", nor ") +
                       columnsText;
            }
        }
        return m_elements.text("element", m_length);
    }

private:
    std::size_t m_length;
    Gaps m_elements;
    Gaps m_rows;
    std::vector<std::uint8_t> m_columns;
};

/// ": never columns 8 and 9", or nothing if the unused cells have no such simple form.
std::string gapsText(const Trace& trace, const Coverage& coverage, bool writes,
                     const ChosenColumns& chosen) {
    constexpr std::size_t longestRow = std::size_t{1} << 20;
    const Block& block = trace.block(coverage.block);
    const std::size_t granuleBytes = coverage.granuleBytes;
    if (granuleBytes == 0 || granuleBytes > largestElementBytes || !block.type) {
        return {};
    }
    const std::size_t elements = block.shape.elements();
    const auto choice = chosen.find(coverage.block);
    const std::size_t columns = choice != chosen.end()  ? choice->second
                                : block.shape.rank == 2 ? block.shape.columns
                                                        : 0;
    UsedElements used(elements, columns != 0 && columns < std::min(elements, longestRow) &&
                                        elements % columns == 0
                                    ? columns
                                    : 0);
    const std::size_t elementBytes = trace.type(*block.type).bytes;
    const std::size_t pitchBytes =
        std::max(block.allocation.pitchBytes, block.shape.columns * elementBytes);
    const auto elementOf = [&](std::size_t byte) {
        return std::min(byte / pitchBytes * block.shape.columns +
                            std::min(byte % pitchBytes / elementBytes, block.shape.columns - 1),
                        elements - 1);
    };
    forEachUsedRun(trace, writes ? coverage.writes : coverage.reads, [&](IndexRange granules) {
        used.add({elementOf(granules.first * granuleBytes),
                  elementOf(granules.end * granuleBytes - 1) + 1});
    });
    const std::string text = used.gapsText();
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
