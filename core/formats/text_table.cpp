#include "core/formats/text_table.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/formats/text_cell.h"
#include "core/formats/text_dialect.h"
#include "core/formats/text_rows.h"

#include <QIODevice>
#include <algorithm>
#include <deque>
#include <fmt/core.h>

namespace strideview {
namespace {

/// `line 3, column 2: "abc"`
std::string quote(const TextRow& row, std::size_t column) {
    constexpr qsizetype longest = 30;
    QString text = QString::fromStdString(row.cells[column].substr(0, 4 * longest)).simplified();
    text.removeIf([](QChar character) { return !character.isPrint(); });
    return fmt::format("line {}, column {}: \"{}{}\"", row.line, column + 1,
                       text.left(longest).toStdString(), text.size() > longest ? "…" : "");
}

class TableBuilder {
public:
    TableBuilder(const TextDialect& dialect, bool ragged) : m_dialect(dialect), m_ragged(ragged) {}

    void add(const TextRow& row) {
        m_firstLine = m_firstLine == 0 ? row.line : m_firstLine;
        std::size_t end = m_dialect.columns;
        if (m_ragged) {
            end = row.cells.front() == "[]" ? 0 : row.cells.size();
            while (end > 0 && row.cells[end - 1].empty()) {
                --end;
            }
            m_rowLengths.push_back(end - std::min(end, m_dialect.leadingColumns));
        } else {
            checkWidth(row);
        }
        for (std::size_t column = m_dialect.leadingColumns; column < end; ++column) {
            add(row, column);
        }
    }

    LoadedMatrix finish() {
        checkDecimalMarks();
        const std::size_t columns = m_dialect.columns - m_dialect.leadingColumns;
        const bool complex = !m_imaginary.empty();
        const ElementType type = complex ? ElementType::Complex128 : ElementType::Float64;
        LoadedMatrix result{m_ragged
                                ? Matrix::ragged(m_rowLengths, type)
                                : Matrix(Shape::matrix(m_real.size() / columns, columns), type),
                            notes()};
        m_imaginary.resize(complex ? m_real.size() : 0);
        const std::span<double> parts = result.matrix.elements<double>();
        for (std::size_t index = 0; index < m_real.size(); ++index) {
            parts[complex ? 2 * index : index] = m_real[index];
            if (complex) {
                parts[2 * index + 1] = m_imaginary[index];
            }
        }
        return result;
    }

private:
    void checkWidth(const TextRow& row) {
        std::size_t width = row.cells.size();
        while (width > m_dialect.columns && row.cells[width - 1].empty()) {
            --width;
        }
        if (width == m_dialect.columns && row.unfinished && row.cells[width - 1].empty()) {
            throw Error(fmt::format("line {} ends the file with a separator, so the file may be "
                                    "cut off; if the last value is missing, write nan there",
                                    row.line));
        }
        if (width == m_dialect.columns) {
            return;
        }
        const bool isText = std::ranges::none_of(
            row.cells, [](const std::string& cell) { return parseCell(cell).isNumber(); });
        if (isText) {
            throw Error(quote(row, 0) + " is not a number; remove the line, or start it with #");
        }
        throw RaggedRows(fmt::format(
            "line {} has {}, but line {} has {}; {}if the rows are meant to differ in length, "
            "--ragged loads them as a ragged list",
            row.line, counted(width, "cell"), m_firstLine, grouped(m_dialect.columns),
            width < m_dialect.columns ? "the file may be cut off; " : ""));
    }

    void add(const TextRow& row, std::size_t column) {
        const TextCell cell = parseCell(row.cells[column]);
        if (cell.kind == CellKind::Text && cell.formatted) {
            throw Error(quote(row, column) + " is not a number as it stands; save the file without "
                                             "currency signs, brackets and thousands separators");
        }
        if (cell.kind == CellKind::Text || cell.kind == CellKind::Overflow) {
            throw Error(quote(row, column) +
                        (cell.isNumber() ? " is too large for float64" : " is not a number"));
        }
        if (std::string& first = firstWith(cell.mark); first.empty()) {
            first = quote(row, column);
        }
        m_missing += cell.isNumber() ? 0 : 1;
        if (cell.kind == CellKind::Complex) {
            m_imaginary.resize(m_real.size());
            m_imaginary.push_back(cell.imaginary);
        }
        m_real.push_back(cell.real);
        if (constexpr std::size_t interval = 1 << 21; m_real.size() % interval == 0) {
            // The values so far, and those to come before the next check, are copied at the end.
            requireHostBytes((m_real.size() + m_imaginary.size() + 4 * interval) * sizeof(double),
                             fmt::format("the table up to line {}", row.line));
        }
    }

    std::string& firstWith(DecimalMark mark) {
        return m_firstWith.at(static_cast<std::size_t>(mark));
    }

    void checkDecimalMarks() {
        const std::string& point = firstWith(DecimalMark::Point);
        const std::string& comma = firstWith(DecimalMark::Comma);
        const std::string& unsure = firstWith(DecimalMark::CommaOrThousands);
        const char* const fix = "save the file with decimal points and no thousands separators";
        if (!point.empty() && !(comma.empty() && unsure.empty())) {
            throw Error(fmt::format("{} has a point and {} a comma, so the decimal mark is "
                                    "ambiguous; {}",
                                    point, comma.empty() ? unsure : comma, fix));
        }
        // Spreadsheets separate cells with semicolons because the comma is their decimal mark.
        if (!unsure.empty() && comma.empty() && m_dialect.separator != ';') {
            throw Error(fmt::format("{} is ambiguous: its comma may mark decimals or thousands; {}",
                                    unsure, fix));
        }
    }

    [[nodiscard]] std::vector<std::string> notes() const {
        std::vector<std::string> notes;
        if (m_dialect.leadingRows > 0) {
            notes.push_back(fmt::format("skipped {} above line {}",
                                        counted(m_dialect.leadingRows, "title or header row"),
                                        m_firstLine));
        }
        if (m_dialect.leadingColumns > 0) {
            notes.push_back("skipped " +
                            counted(m_dialect.leadingColumns, "label or index column"));
        }
        if (m_missing > 0) {
            notes.push_back(fmt::format("read {} as NaN", counted(m_missing, "missing cell")));
        }
        return notes;
    }

    TextDialect m_dialect;
    bool m_ragged;
    std::vector<std::size_t> m_rowLengths;
    std::size_t m_firstLine = 0;
    std::size_t m_missing = 0;
    std::array<std::string, 4> m_firstWith;
    /// Deques grow without copying. The imaginary parts end at the last complex cell.
    std::deque<double> m_real;
    std::deque<double> m_imaginary;
};

} // namespace

LoadedMatrix readTextTable(QIODevice& file, const Progress& progress, bool ragged) {
    const TextDialect dialect = detectDialect(file);
    TextRows rows(file, dialect.separator);
    TableBuilder table(dialect, ragged);
    const qint64 size = file.size();
    TextRow row;
    for (std::size_t index = 0; rows.next(row); ++index) {
        progress.report(file.pos(), size);
        if (index >= dialect.leadingRows) {
            table.add(row);
        }
    }
    return table.finish();
}

} // namespace strideview
