#include "core/formats/text_dialect.h"

#include "core/base/error.h"
#include "core/formats/text_cell.h"
#include "core/formats/text_rows.h"

#include <algorithm>
#include <fmt/core.h>
#include <span>

namespace strideview {
namespace {

struct SampleRow {
    std::size_t line;
    std::vector<TextCell> cells;

    [[nodiscard]] std::size_t numbers() const {
        return static_cast<std::size_t>(std::ranges::count_if(cells, &TextCell::isNumber));
    }
    [[nodiscard]] std::size_t texts() const {
        return static_cast<std::size_t>(std::ranges::count(cells, CellKind::Text, &TextCell::kind));
    }
    [[nodiscard]] bool startsWith(CellKind kind) const { return cells.front().kind == kind; }
    /// Without empty cells at the end.
    [[nodiscard]] std::size_t width() const {
        std::size_t count = cells.size();
        while (count > 0 && cells[count - 1].kind == CellKind::Empty) {
            --count;
        }
        return count;
    }
};

using Rows = std::span<const SampleRow>;

struct Sample {
    char separator = ',';
    std::vector<SampleRow> rows;
    /// Cells that are numbers, less cells that are not, in rows that have a number.
    std::ptrdiff_t score = 0;
    std::size_t numbers = 0;
    std::string failure;
};

Sample takeSample(QIODevice& file, char separator) {
    constexpr std::size_t enoughRows = 200;
    constexpr std::size_t enoughNumbers = 100'000;
    Sample sample;
    sample.separator = separator;
    try {
        TextRows rows(file, separator);
        std::size_t bytes = 0;
        for (TextRow row; sample.rows.size() < enoughRows &&
                          (sample.rows.size() < 4 || bytes < 8 * enoughNumbers) &&
                          rows.next(row);) {
            SampleRow& parsed = sample.rows.emplace_back(SampleRow{row.line, {}});
            for (const std::string& cell : row.cells) {
                parsed.cells.push_back(parseCell(cell));
                bytes += cell.size() + 1;
            }
            if (const std::size_t numbers = parsed.numbers(); numbers > 0) {
                sample.numbers += numbers;
                sample.score += static_cast<std::ptrdiff_t>(numbers) -
                                static_cast<std::ptrdiff_t>(parsed.texts());
            }
        }
    } catch (const Error& error) {
        sample.failure = error.what(); // with the right separator, reading meets it again
    }
    return sample;
}

Sample bestSample(QIODevice& file) {
    Sample best = takeSample(file, ',');
    for (const char separator : {';', '\t', '|', ' '}) {
        Sample sample = takeSample(file, separator);
        // "1;2,5" also splits at the comma, into a label and a number: the most numbers win.
        if (sample.numbers > 0 && (best.numbers == 0 || std::pair(sample.score, sample.numbers) >
                                                            std::pair(best.score, best.numbers))) {
            best = std::move(sample);
        }
    }
    if (best.numbers == 0) {
        throw Error(!best.failure.empty() ? best.failure
                    : best.rows.empty()   ? "the file is empty, but for comments and blank lines"
                                        : fmt::format("no numbers were found: from line {} on, the "
                                                      "text is not numeric",
                                                      best.rows.front().line));
    }
    return best;
}

/// The number of cells that most rows with numbers have; of equals, the largest.
std::size_t usualWidth(Rows rows) {
    std::pair<std::ptrdiff_t, std::size_t> best;
    for (const SampleRow& row : rows) {
        const auto alike = [&](const SampleRow& other) {
            return other.numbers() > 0 && other.width() == row.width();
        };
        best = std::max(best, {std::ranges::count_if(rows, alike), row.width()});
    }
    return best.second;
}

bool isLabelColumn(Rows rows, std::size_t column) {
    const auto label = [column](const SampleRow& row) {
        return column + 1 < row.cells.size() && row.cells[column].kind == CellKind::Text;
    };
    const auto number = [column](const SampleRow& row) {
        return column < row.cells.size() &&
               (row.cells[column].isNumber() || row.cells[column].formatted);
    };
    return std::ranges::any_of(rows, label) && std::ranges::none_of(rows, number);
}

/// 0, 1, 2, ... or 1, 2, 3, ...
bool counts(const std::vector<double>& values) {
    for (std::size_t index = 0; index < values.size(); ++index) {
        if (values[index] != values.front() + static_cast<double>(index)) {
            return false;
        }
    }
    return !values.empty() && (values.front() == 0 || values.front() == 1);
}

bool firstColumnCounts(Rows rows) {
    std::vector<double> values;
    for (const SampleRow& row : rows) {
        values.push_back(row.cells.front().real);
    }
    return counts(values);
}

/// An empty corner above an index is how pandas and R write a table; the header may be numbers.
bool isNumberedHeader(const SampleRow& row, Rows below) {
    if (!row.startsWith(CellKind::Empty) || below.empty()) {
        return false;
    }
    if (isLabelColumn(below, 0)) {
        return true;
    }
    if (!firstColumnCounts(below)) {
        return false;
    }
    std::vector<double> names;
    for (const TextCell& cell : std::span(row.cells).first(row.width()).subspan(1)) {
        names.push_back(cell.real);
    }
    if (below.size() < 3 && !counts(names)) {
        throw Error(fmt::format("line {} starts with an empty cell, so it is either a header above "
                                "an index column or data with a missing value: remove the header "
                                "and the index, or write nan in that cell",
                                row.line));
    }
    return true;
}

bool isTitleOrHeader(const SampleRow& row, Rows below, std::size_t width) {
    if (row.numbers() == 0) {
        return row.texts() > 0;
    }
    // "Heights, 2024" is a title, unless it could be a labelled row that lacks its last values.
    return row.startsWith(CellKind::Text) && row.width() < width && !isLabelColumn(below, 0);
}

} // namespace

TextDialect detectDialect(QIODevice& file) {
    const Sample sample = bestSample(file);
    const std::size_t width = usualWidth(sample.rows);
    Rows data = sample.rows;
    const SampleRow* header = nullptr;
    while (data.size() > 1 && isTitleOrHeader(data.front(), data.subspan(1), width)) {
        header = &data.front();
        data = data.subspan(1);
    }
    if ((header == nullptr || header->width() + 1 < width) &&
        isNumberedHeader(data.front(), data.subspan(1))) {
        header = &data.front();
        data = data.subspan(1);
    }

    TextDialect dialect{sample.separator, sample.rows.size() - data.size(), 0,
                        data.front().width()};
    while (isLabelColumn(data, dialect.leadingColumns)) {
        ++dialect.leadingColumns;
    }
    if (header != nullptr && header->startsWith(CellKind::Empty) && header->width() == width &&
        firstColumnCounts(data)) {
        dialect.leadingColumns = 1;
    }
    // A separator at the end of every line adds no column; an empty last cell in some does.
    for (const SampleRow& row : data) {
        dialect.columns =
            std::max(dialect.columns, std::min(row.width(), data.front().cells.size()));
    }
    if (dialect.columns <= dialect.leadingColumns) {
        throw Error(fmt::format("line {} should be the first row of the table, but has no numbers",
                                data.front().line));
    }
    return dialect;
}

} // namespace strideview
