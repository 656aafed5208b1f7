#include "core/formats/text_rows.h"

#include "core/base/error.h"
#include "core/formats/text_cell.h"

#include <QIODevice>
#include <algorithm>
#include <fmt/core.h>
#include <utility>

namespace strideview {
namespace {

constexpr std::size_t maxLineBytes = std::size_t{256} << 20;

bool isComment(std::string_view line) {
    line = trimmed(line);
    return (line.starts_with('#') && !startsWithSheetError(line)) || line.starts_with('%') ||
           line.starts_with("//");
}

struct Collector {
    TextRow& row;
    bool keepEmpty;
    bool ended = false;
    bool outOfMemory = false;

    // libcsv is C, so no exception may pass through it.
    static void addCell(void* text, std::size_t size, void* self) noexcept {
        auto& collector = *static_cast<Collector*>(self);
        try {
            if (size > 0 || collector.keepEmpty) {
                collector.row.cells.emplace_back(std::string_view(static_cast<char*>(text), size));
            }
        } catch (const std::bad_alloc&) {
            collector.outOfMemory = true;
        }
    }

    static void endRow(int /*terminator*/, void* self) noexcept {
        static_cast<Collector*>(self)->ended = true;
    }
};

} // namespace

TextRows::TextRows(QIODevice& file, char separator) : m_stream(&file), m_separator(separator) {
    file.seek(0);
    csv_init(&m_parser, CSV_REPALL_NL);
    csv_set_delim(&m_parser, static_cast<unsigned char>(separator));
    csv_set_blk_size(&m_parser, 1 << 16);
}

TextRows::~TextRows() {
    csv_free(&m_parser);
}

bool TextRows::next(TextRow& row) {
    std::string line;
    while (nextLine(line)) {
        if (isComment(line)) {
            continue;
        }
        row.line = m_line;
        row.cells.clear();
        while (!split(line, row)) {
            if (!nextLine(line)) {
                throw Error(fmt::format("line {} opens a quotation that is never closed; the file "
                                        "may be cut off",
                                        row.line));
            }
        }
        row.unfinished = m_buffer.empty();
        if (!std::ranges::all_of(row.cells, &std::string_view::empty, trimmed)) {
            return true;
        }
    }
    return false;
}

bool TextRows::nextLine(std::string& line) {
    line.clear();
    while (line.size() <= maxLineBytes) {
        if (m_position == m_buffer.size()) {
            // Word processors and web pages supply a true minus sign and no-break spaces.
            m_buffer = m_stream.read(1 << 16)
                           .replace(u'\u2212', u'-')
                           .replace(u'\u00a0', u' ')
                           .toStdString();
            m_position = 0;
            if (m_buffer.empty()) {
                m_line += line.empty() ? 0 : 1;
                return !line.empty();
            }
            if (m_buffer.find('\0') != std::string::npos) {
                throw Error("this is neither a .npy file nor a table in UTF-8 text: it holds "
                            "binary data");
            }
        }
        if (std::exchange(m_afterCarriageReturn, false) && m_buffer[m_position] == '\n') {
            ++m_position;
            continue;
        }
        const std::string_view rest = std::string_view(m_buffer).substr(m_position);
        const auto* end = std::ranges::find_if(rest, [](char c) { return c == '\n' || c == '\r'; });
        line.append(rest.begin(), end);
        m_position += static_cast<std::size_t>(end - rest.begin());
        if (end != rest.end()) {
            m_afterCarriageReturn = *end == '\r';
            ++m_position;
            ++m_line;
            return true;
        }
    }
    throw Error(fmt::format("line {} is longer than the limit of 256 MiB", m_line + 1));
}

bool TextRows::split(std::string& line, TextRow& row) {
    if (m_separator == ' ') {
        std::ranges::replace(line, '\t', ' ');
    }
    line += '\n';
    Collector collector{row, m_separator != ' '};
    const std::size_t taken = csv_parse(&m_parser, line.data(), line.size(), Collector::addCell,
                                        Collector::endRow, &collector);
    if (taken != line.size() || collector.outOfMemory) {
        throw std::bad_alloc();
    }
    return collector.ended;
}

} // namespace strideview
