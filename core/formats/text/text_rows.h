#pragma once

#include "core/formats/text/lines.h"

#include <csv.h>
#include <string>
#include <vector>

namespace strideview {

/// A row, or a part of one that is longer than `TextLines::wholeBytes`.
struct TextRow {
    /// From 1.
    std::size_t line = 0;
    /// They last until the next row is read.
    std::vector<std::string_view> cells;
    /// The file ends in this row, without a line break.
    bool unfinished = false;
    /// The cells in this row's earlier parts.
    std::size_t firstColumn = 0;
    bool starts = true;
    bool ends = true;
    /// No cell has any text, but the line has separators or quotes.
    bool blank = false;
    /// The first cell is in quotes and the second is not, as when R writes row names.
    bool quotedName = false;
    bool indented = false;
};

/// Cuts a text file into rows of cells, leaving out comments and empty lines.
class TextRows {
public:
    /// Starts at the beginning of the file. A space as `separator` means any run of white space.
    TextRows(QIODevice& file, char separator, const Progress& progress = {});
    TextRows(const TextRows&) = delete;
    TextRows& operator=(const TextRows&) = delete;
    ~TextRows();

    /// False at the end of the file. `row` must be the same object in every call.
    bool next(TextRow& row);

    // How much has been passed so far.
    [[nodiscard]] std::size_t bytes() const { return m_bytes; }
    [[nodiscard]] std::size_t comments() const { return m_comments; }
    [[nodiscard]] std::size_t emptyLines() const { return m_emptyLines; }

private:
    const LinePart* nextContent();
    void split(std::string_view text, const TextRow& row);
    void feed(const LinePart& part, TextRow& row);
    // libcsv is C, so no exception may pass through it.
    static void addCell(void* text, std::size_t size, void* self) noexcept;
    static void endRow(int terminator, void* self) noexcept;

    TextLines m_lines;
    char m_separator;
    csv_parser m_parser{};
    /// The cells that libcsv has given for this part, joined, and where each ends.
    std::string m_cellText;
    std::vector<std::size_t> m_cellEnds;
    bool m_rowEnded = true;
    bool m_outOfMemory = false;
    std::size_t m_openCellBytes = 0;
    std::size_t m_bytes = 0;
    std::size_t m_comments = 0;
    std::size_t m_emptyLines = 0;
};

} // namespace strideview
