#include "core/formats/text/text_table.h"

#include "core/base/text.h"
#include "core/formats/text/bracketed_array.h"
#include "core/formats/text/cell_values.h"
#include "core/formats/text/matrix_market.h"
#include "core/formats/text/row_lengths.h"
#include "core/formats/text/text_dialect.h"
#include "core/formats/text/text_rows.h"

#include <QIODevice>
#include <algorithm>
#include <fmt/format.h>

namespace strideview {
namespace {

/// Reads the rows below the header, by a dialect that the first of them suggested.
class TableReader {
public:
    TableReader(QIODevice& file, const TextDialect& dialect, const Progress& progress, bool ragged)
        : m_dialect(dialect),
          m_ragged(ragged),
          m_text(file, dialect.separator, progress),
          // Spreadsheets separate cells with semicolons because the comma is their decimal mark.
          m_values(dialect.thousands, dialect.separator == ';'),
          m_rows(ragged),
          m_usedFrom(dialect.leadingColumns),
          m_usedTo(dialect.columns) {}

    /// Nothing if values turned up in columns that were taken for empty; see widened().
    std::optional<LoadedMatrix> read() {
        std::size_t started = 0;
        for (TextRow row; m_text.next(row);) {
            started += row.starts && !row.blank ? 1 : 0;
            if (started > m_dialect.leadingRows ||
                (started == m_dialect.leadingRows && row.blank)) {
                add(row);
            }
        }
        if (isTooNarrow()) {
            return std::nullopt;
        }
        LoadedMatrix loaded = m_values.finish(m_rows.blank(m_values.type()));
        std::vector<std::string> notes = skipNotes();
        notes.insert(notes.end(), loaded.notes.begin(), loaded.notes.end());
        notes.insert(notes.end(), m_dialect.doubts.begin(), m_dialect.doubts.end());
        loaded.notes = std::move(notes);
        return loaded;
    }

    [[nodiscard]] TextDialect widened() const {
        TextDialect dialect = m_dialect;
        dialect.leadingColumns = m_usedFrom;
        dialect.columns = m_usedTo;
        return dialect;
    }

private:
    [[nodiscard]] bool isTooNarrow() const {
        return m_usedFrom < m_dialect.leadingColumns || m_usedTo > m_dialect.columns;
    }

    void add(const TextRow& row) {
        // pandas writes a missing value as "" when it is alone in its row.
        if (row.blank && (m_dialect.columns > 1 || row.cells.size() != 1 || m_ragged)) {
            ++m_blankRows;
            return;
        }
        if (row.starts && !beginRow(row)) {
            return;
        }
        std::size_t column = row.firstColumn;
        for (const std::string_view text : row.cells) {
            addCell(text, {row.line, column++});
        }
        if (row.ends) {
            endRow(row);
        }
    }

    /// False for a row that has no cells to add.
    bool beginRow(const TextRow& row) {
        const std::size_t gaps = m_blankRows + m_text.emptyLines();
        if (m_rows.count() > 0 && isFootnote(row, gaps > m_gapsSeen)) {
            if (m_footnotes++ == 0) {
                m_firstFootnote = fmt::format("line {}: {}", row.line, excerpt(firstText(row)));
            }
            return false;
        }
        if (m_footnotes > 0) {
            throw Error(m_firstFootnote + " is not a number, and more rows follow; remove the "
                                          "line, or start it with #");
        }
        m_innerGaps += m_rows.count() > 0 ? gaps - m_gapsSeen : 0;
        m_gapsSeen = gaps;
        m_nextLabel = m_width = m_length = m_emptiesHeld = 0;
        if (row.ends && row.cells.size() == 1 && row.cells.front() == "[]") {
            m_rows.add(0, row.line);
            return false;
        }
        if (!m_dialect.labelColumns.empty()) {
            m_lastLabel = firstText(row).substr(0, 16);
            m_lastLine = row.line;
        }
        return true;
    }

    static std::string_view firstText(const TextRow& row) {
        const auto found = std::ranges::find_if_not(row.cells, &std::string_view::empty);
        return found == row.cells.end() ? "" : *found;
    }

    /// Text below the table. A row that could be a slip or a cut-off label must be set apart.
    [[nodiscard]] bool isFootnote(const TextRow& row, bool afterGap) const {
        const std::string_view first = firstText(row);
        if (!row.ends || first.empty() || (first[0] >= '+' && first[0] <= '9') || first == "[]") {
            return false;
        }
        const auto isText = [](std::string_view text) {
            const TextCell cell = parseCell(text);
            return cell.kind == CellKind::Empty || (cell.kind == CellKind::Text && !cell.formatted);
        };
        const bool labelled = !m_dialect.labelColumns.empty();
        const bool lone =
            std::ranges::count_if(row.cells, &std::string_view::empty) + 1 == std::ssize(row.cells);
        const bool apart = afterGap || m_footnotes > 0;
        // In a ragged list, a label alone is an empty row.
        return (labelled && lone ? apart && !m_ragged : apart || (lone && m_dialect.columns > 1)) &&
               std::ranges::all_of(row.cells, isText);
    }

    void addCell(std::string_view text, CellPlace place) {
        const std::vector<std::size_t>& labels = m_dialect.labelColumns;
        m_width = text.empty() ? m_width : place.column + 1;
        if (m_nextLabel < labels.size() && labels[m_nextLabel] == place.column) {
            ++m_nextLabel;
        } else if (place.column < m_dialect.leadingColumns) {
            m_usedFrom = text.empty() ? m_usedFrom : std::min(m_usedFrom, place.column);
        } else if (m_ragged && text.empty()) {
            ++m_emptiesHeld; // at the row's end, they are a spreadsheet's padding
        } else if (m_ragged || place.column < m_dialect.columns) {
            m_length += m_emptiesHeld + 1;
            for (; m_emptiesHeld > 0; --m_emptiesHeld) {
                m_values.add("", place);
            }
            m_values.add(text, place);
        }
    }

    void endRow(const TextRow& row) {
        const std::size_t cells = row.firstColumn + row.cells.size();
        m_firstCells = m_rows.count() == 0 ? cells : m_firstCells;
        if (!m_ragged) {
            if (cells < m_dialect.columns || m_width > m_firstCells) {
                refuseWidth({row.line, std::min(cells, std::max(m_width, m_dialect.columns))});
            }
            if (row.unfinished && cells == m_dialect.columns && m_width < cells && cells > 1) {
                throw Error(
                    fmt::format("line {} ends the file with a separator, so the file may be cut "
                                "off; if the last value is missing, write nan there",
                                row.line));
            }
            m_usedTo = std::max(m_usedTo, m_width);
        }
        m_rows.add(m_length, row.line);
    }

    [[noreturn]] void refuseWidth(RowWidth row) const {
        std::string hint = row.cells < m_dialect.columns ? "the file may be cut off" : "";
        if (m_dialect.separator == ',' && row.cells + m_dialect.columns == 3) {
            hint += hint.empty() ? "" : "; ";
            hint += "if the comma marks decimals, end every line with a semicolon";
        } else if (m_rows.count() == 1 && hint.empty()) {
            hint = fmt::format("if line {} is a title or gives the size, start it with #",
                               m_rows.firstLine());
        }
        refuseRaggedRows(row, {m_rows.firstLine(), m_dialect.columns}, hint);
    }

    [[nodiscard]] std::vector<std::string> skipNotes() const {
        std::vector<std::string> notes;
        const auto skipped = [&notes](std::size_t count, const char* what, std::string_view more) {
            if (count > 0) {
                notes.push_back(fmt::format("skipped {}{}", counted(count, what), more));
            }
        };
        std::vector<std::string> labels;
        for (const std::size_t column : m_dialect.labelColumns) {
            if (labels.size() <= 8) {
                labels.push_back(labels.size() < 8 ? std::to_string(column + 1) : "…");
            }
        }
        skipped(m_dialect.leadingRows, "title or header row",
                fmt::format(" above line {}", m_rows.firstLine()));
        skipped(m_dialect.leadingColumns, "empty column", " before the table");
        skipped(
            m_dialect.labelColumns.size(), "label or index column",
            fmt::format(" (column{} {})", labels.size() > 1 ? "s" : "", fmt::join(labels, ", ")));
        skipped(m_text.comments(), "comment line", "");
        skipped(m_innerGaps, "empty row",
                m_ragged ? " within the list; [] stands for a row without values"
                         : " within the table; nan stands for a missing value");
        skipped(m_footnotes, "line", " of text below the table, from " + m_firstFootnote);
        const QString last = QString::fromStdString(m_lastLabel).toLower();
        if (last == "total" || last == "totals" || last == "sum" || last == "grand total") {
            notes.push_back(
                fmt::format("kept line {}, {}, as data; to leave it out, start it with #",
                            m_lastLine, excerpt(m_lastLabel)));
        }
        return notes;
    }

    const TextDialect& m_dialect;
    bool m_ragged;
    TextRows m_text;
    CellValues m_values;
    RowLengths m_rows;
    /// The columns that hold anything, and the cells of the first row, empty ones included.
    std::size_t m_usedFrom;
    std::size_t m_usedTo;
    std::size_t m_firstCells = 0;

    // Of the row being read: its cells up to the last with text, and the values that it gave.
    std::size_t m_width = 0;
    std::size_t m_length = 0;
    std::size_t m_nextLabel = 0;
    std::size_t m_emptiesHeld = 0;

    // For the notes. A gap is an empty line or a blank row.
    std::size_t m_blankRows = 0;
    std::size_t m_gapsSeen = 0;
    std::size_t m_innerGaps = 0;
    std::size_t m_footnotes = 0;
    std::string m_firstFootnote;
    std::string m_lastLabel;
    std::size_t m_lastLine = 0;
};

} // namespace

LoadedMatrix readTextTable(QIODevice& file, const Progress& progress, bool ragged) {
    file.seek(0);
    // Pasted, its banner would pass for a comment and its entries for three columns.
    if (startsAsMatrixMarket(file)) {
        return readMatrixMarket(file, progress);
    }
    if (std::optional<LoadedMatrix> array = readBracketedArray(file, progress, ragged)) {
        return std::move(*array);
    }
    TextDialect dialect = detectDialect(file, progress.part(0, 0), ragged);
    while (true) {
        TableReader reader(file, dialect, progress, ragged);
        if (std::optional<LoadedMatrix> table = reader.read()) {
            return std::move(*table);
        }
        dialect = reader.widened();
    }
}

} // namespace strideview
