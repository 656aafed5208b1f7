#include "core/formats/text/text_rows.h"

#include "core/base/error.h"
#include "core/formats/text/text_cell.h"

#include <algorithm>
#include <fmt/core.h>

namespace strideview {
namespace {

constexpr std::size_t maxCellBytes = std::size_t{16} << 20;

/// The fence around a table that was copied from Markdown counts too.
bool isComment(std::string_view line) {
    return (line.starts_with('#') && !startsWithSheetError(line)) || line.starts_with('%') ||
           line.starts_with("//") || line.starts_with("```");
}

/// "1 2 # remark" has one, and the label "Room #2" has none.
std::string_view withoutRemark(std::string_view line) {
    const std::size_t mark = line.find('#');
    if (mark == std::string_view::npos || !line.substr(mark).starts_with("# ")) {
        return line;
    }
    const std::string_view before = trimmed(line.substr(0, mark));
    const bool afterNumber = before.find_last_of("0123456789.") + 1 == before.size();
    return afterNumber && before.find('"') == std::string_view::npos ? before : line;
}

bool startsWithQuotedName(std::string_view line) {
    if (!line.starts_with('"')) {
        return false;
    }
    const std::string_view fromClosing = line.substr(std::min(line.find('"', 1), line.size()));
    return fromClosing.size() > 2 && !trimmed(fromClosing.substr(2)).starts_with('"');
}

/// Cuts a line without copying it, several times as fast as libcsv, which goes byte by byte. False
/// if it needs libcsv: for quotes other than one pair around a cell, or tabs among spaces.
bool splitSimple(std::string_view line, char separator, std::vector<std::string_view>& cells) {
    const bool spaces = separator == ' ';
    if (spaces && line.find('\t') != std::string_view::npos) {
        return false;
    }
    for (std::size_t start = 0; start <= line.size();) {
        if (spaces) {
            start = std::min(line.find_first_not_of(' ', start), line.size());
        }
        const std::string_view rest = line.substr(start);
        std::string_view cell;
        if (rest.starts_with('"')) {
            const std::size_t closing = rest.find('"', 1);
            if (closing == std::string_view::npos ||
                (closing + 1 < rest.size() && rest[closing + 1] != separator)) {
                return false;
            }
            cell = trimmed(rest.substr(1, closing - 1));
            start += closing + 2;
        } else {
            cell = rest.substr(0, rest.find(separator));
            start += cell.size() + 1;
            cell = trimmed(cell);
            if (cell.starts_with('"')) {
                return false;
            }
        }
        if (!cell.empty() || !spaces) {
            cells.push_back(cell);
        }
    }
    return true;
}

} // namespace

TextRows::TextRows(QIODevice& file, char separator, const Progress& progress)
    : m_lines(file, progress), m_separator(separator) {
    csv_init(&m_parser, CSV_REPALL_NL);
    csv_set_delim(&m_parser, static_cast<unsigned char>(separator));
    csv_set_blk_size(&m_parser, 1 << 16);
}

TextRows::~TextRows() {
    csv_free(&m_parser);
}

bool TextRows::next(TextRow& row) {
    row.starts = m_rowEnded;
    row.firstColumn = row.starts ? 0 : row.firstColumn + row.cells.size();
    row.cells.clear();
    m_cellText.clear();
    m_cellEnds.clear();
    const std::size_t enough = m_bytes + TextLines::wholeBytes;
    if (row.starts) {
        const LinePart* part = nextContent();
        if (part == nullptr) {
            return false;
        }
        row.line = part->line;
        row.quotedName = startsWithQuotedName(part->text);
        row.indented = part->text.starts_with(' ');
        feed(*part, row);
    }
    // A line break within quotes does not end the row.
    while (!m_rowEnded && m_bytes < enough) {
        const LinePart* part = m_lines.next();
        if (part == nullptr) {
            throw Error(fmt::format(
                "line {} opens a quotation that is never closed; the file may be cut off",
                row.line));
        }
        feed(*part, row);
    }
    std::size_t start = 0;
    for (const std::size_t end : m_cellEnds) {
        row.cells.push_back(trimmed({m_cellText.data() + start, end - start}));
        start = end;
    }
    row.ends = m_rowEnded;
    row.blank = row.starts && row.ends && std::ranges::all_of(row.cells, &std::string_view::empty);
    return true;
}

const LinePart* TextRows::nextContent() {
    bool inComment = false;
    while (const LinePart* part = m_lines.next()) {
        const std::string_view text = trimmed(part->text);
        if (part->starts) {
            inComment = isComment(text);
            m_comments += inComment ? 1 : 0;
        }
        if (!inComment && (!text.empty() || !part->ends)) {
            return part;
        }
        m_emptyLines += inComment ? 0 : 1;
    }
    return nullptr;
}

void TextRows::feed(const LinePart& part, TextRow& row) {
    const bool wholeLine = m_rowEnded && part.ends;
    const std::string_view text = wholeLine ? withoutRemark(part.text) : part.text;
    m_bytes += part.text.size() + 1;
    row.unfinished = part.unfinished;
    if (wholeLine && splitSimple(text, m_separator, row.cells)) {
        return;
    }
    row.cells.clear();
    m_rowEnded = false;
    if (m_separator == ' ' && text.find('\t') != std::string_view::npos) {
        std::string spaced(text);
        std::ranges::replace(spaced, '\t', ' ');
        split(spaced, row);
    } else {
        split(text, row);
    }
    if (part.ends) {
        split("\n", row);
    }
}

void TextRows::split(std::string_view text, const TextRow& row) {
    m_openCellBytes += text.size();
    if (csv_parse(&m_parser, text.data(), text.size(), addCell, endRow, this) != text.size() ||
        m_outOfMemory) {
        throw std::bad_alloc();
    }
    if (m_openCellBytes > maxCellBytes) {
        throw Error(fmt::format("line {} has a cell that is longer than the limit of 16 MiB, or "
                                "opens a quotation that is never closed",
                                row.line));
    }
}

void TextRows::addCell(void* text, std::size_t size, void* self) noexcept {
    auto& rows = *static_cast<TextRows*>(self);
    rows.m_openCellBytes = 0;
    try {
        if (size > 0 || rows.m_separator != ' ') {
            rows.m_cellText.append(static_cast<char*>(text), size);
            rows.m_cellEnds.push_back(rows.m_cellText.size());
        }
    } catch (const std::bad_alloc&) {
        rows.m_outOfMemory = true;
    }
}

void TextRows::endRow(int /*terminator*/, void* self) noexcept {
    static_cast<TextRows*>(self)->m_rowEnded = true;
}

} // namespace strideview
