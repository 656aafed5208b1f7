#include "core/formats/text/text_dialect.h"

#include "core/base/error.h"
#include "core/formats/text/patterns.h"

#include <algorithm>
#include <fmt/core.h>
#include <map>

namespace strideview {
namespace {

/// The width of the rows that hold the most numbers; of equals, the largest.
std::size_t usualWidth(SampleRows rows) {
    std::map<std::size_t, std::size_t, std::greater<>> numbers;
    for (const SampleRow& row : rows) {
        numbers[row.width] += row.numbers;
    }
    return std::ranges::max_element(numbers, {}, [](const auto& pair) { return pair.second; })
        ->first;
}

/// Narrows a sample down to its data, from the top and then from the left.
class Detector {
public:
    Detector(const TextSample& sample, bool ragged)
        : m_sample(sample), m_ragged(ragged), m_data(sample.rows), m_width(usualWidth(m_data)) {
        m_dialect.separator = sample.separator;
        m_dialect.thousands = sample.thousands;
    }

    TextDialect detect() {
        findNumberColumns();
        skipTitles();
        findMargin();
        if (!hasFullHeader() && m_data.size() > 1 && isNumberedHeader()) {
            m_header = &m_data.front();
            m_data = m_data.subspan(1);
        }
        m_dialect.leadingRows = m_sample.rows.size() - m_data.size();
        findWidth();
        findLabels();
        doubtNumbers();
        if (m_dialect.columns <= m_first + m_dialect.labelColumns.size()) {
            throw Error(
                fmt::format("line {} should be the first row of the table, but has no numbers",
                            m_data.front().line));
        }
        m_dialect.leadingColumns = m_first;
        return m_dialect;
    }

private:
    void findNumberColumns() {
        std::vector<std::ptrdiff_t> lead;
        for (const SampleRow& row : m_data) {
            if (row.numbers == 0 || row.width != m_width) {
                continue;
            }
            lead.resize(std::max(lead.size(), row.cells.size()));
            for (std::size_t column = 0; column < row.cells.size(); ++column) {
                lead[column] += row.cells[column].meansNumber() ? 1 : 0;
                lead[column] -= row.cells[column].isWord() ? 1 : 0;
            }
        }
        for (const std::ptrdiff_t numbersLessWords : lead) {
            m_holdsLabels.push_back(numbersLessWords < 0);
        }
    }

    /// Words where the table has no labels.
    [[nodiscard]] std::size_t strayWords(const SampleRow& row) const {
        std::size_t count = 0;
        for (std::size_t column = 0; column < row.cells.size(); ++column) {
            const bool label = column < m_holdsLabels.size() && m_holdsLabels[column];
            count += row.cells[column].isWord() && !label ? 1 : 0;
        }
        return count;
    }

    /// It may lack a name for the index.
    [[nodiscard]] bool hasFullHeader() const {
        return m_header != nullptr && m_header->width + 1 >= m_width &&
               (m_header->width > 1 || m_width == 1);
    }

    [[nodiscard]] bool isTitle(const SampleRow& row) const {
        const std::size_t stray = strayWords(row);
        if (row.numbers > 0) {
            // One word among a full row of numbers is more likely a slip.
            const bool sentence = row.at(row.indent()).isWord() || m_dialect.separator == ' ';
            const bool twoWords =
                m_dialect.separator == ' ' && row.at(0).isWord() && row.at(1).isWord();
            return ((stray >= 2 || twoWords) && stray >= row.numbers) ||
                   (stray > 0 && sentence && row.width != m_width &&
                    (!m_ragged || row.numbers == 1));
        }
        const auto has = [&row](CellKind kind) {
            return std::ranges::count(row.cells, kind, &TextCell::kind) > 0;
        };
        if (stray > 0 || !has(CellKind::Text) || row.at(0).text == "[]") {
            return stray > 0;
        }
        // A label without values is data if it says "NA", or has its empty cells below a header.
        const bool labelOnly = row.at(row.indent()).isWord() && (row.length >= m_width || m_ragged);
        return !labelOnly || !(has(CellKind::Missing) || hasFullHeader());
    }

    void skipTitles() {
        const SampleRows rows = m_data;
        bool undecided = false;
        for (std::size_t index = 0; index + 1 < rows.size(); ++index) {
            const SampleRow& row = rows[index];
            const std::size_t stray = strayWords(row);
            if (isTitle(row) && (!undecided || stray > 0)) {
                m_header = stray > 0 || !hasFullHeader() ? &row : m_header;
                m_data = rows.subspan(index + 1);
                undecided = false;
            } else if (row.at(row.indent()).isWord() && (row.width < m_width || stray > 0)) {
                undecided = true; // "Samples,100" is no data if a header follows
            } else {
                break;
            }
        }
    }

    /// A spreadsheet's table need not start in its first column.
    void findMargin() {
        if (m_data.size() < 2) {
            return;
        }
        m_first = hasFullHeader() ? m_header->indent() : m_width;
        for (const SampleRow& row : m_data) {
            m_first = row.numbers > 0 ? std::min(m_first, row.indent()) : m_first;
        }
    }

    /// Whether the first row that is left names the columns by numbers. Says so if it may.
    bool isNumberedHeader() {
        const SampleRow& row = m_data.front();
        const SampleRows below = m_data.subspan(1);
        const Names names(row);
        if (row.at(m_first).kind == CellKind::Empty) {
            return isHeaderWithEmptyCorner(names);
        }
        if (strayWords(row) > 0) {
            return names.years || (row.at(m_first).isWord() && names.count >= 2 && names.rising &&
                                   (names.counts() || !Names(below.front()).rising));
        }
        if (!names.counts() && !names.years) {
            return false;
        }
        if (row.width + 1 == m_width && row.indented && !m_ragged &&
            (columnCounts(below, m_first) || isLabelColumn(below, m_first, m_first))) {
            return true; // as pandas prints a table
        }
        if (row.width != m_width || names.resembles(Names(below.front()))) {
            return false;
        }
        const bool floats = allFloats(below, m_first);
        const bool labelled = row.at(m_first).isWord();
        if ((names.years && labelled) ||
            (floats && names.first != 1 && names.count >= 2 && below.size() >= 2)) {
            doubt("took the numbers in line {} for a header; if they are data, write the first "
                  "as {}.0",
                  row.line, names.first);
            return true;
        }
        if (names.years || floats || (names.first == 0 && names.count >= 3)) {
            doubtHeader();
        }
        return false;
    }

    /// An empty corner above an index is how pandas and R write a table.
    bool isHeaderWithEmptyCorner(const Names& names) {
        const SampleRows below = m_data.subspan(1);
        const bool typical = names.counts() || names.years;
        if (isLabelColumn(below, m_first, m_first) ||
            (typical && names.count >= 2 && names.first != 1 && isWholeColumn(below, m_first))) {
            return true;
        }
        if (!columnCounts(below, m_first)) {
            if (names.rising && names.count >= 2) {
                doubtHeader();
            }
            return false;
        }
        if (below.size() < 3 && !typical) {
            throw Error(
                fmt::format("line {} starts with an empty cell, so it is either a header above an "
                            "index column or data with a missing value: remove the header and the "
                            "index, or write nan in that cell",
                            m_data.front().line));
        }
        return true;
    }

    /// A separator at the end of every line adds no column; an empty last cell in some does.
    void findWidth() {
        const std::size_t length = m_data.front().length;
        m_dialect.columns = hasFullHeader() ? std::min(m_header->width, length) : 0;
        for (const SampleRow& row : m_data) {
            m_dialect.columns =
                std::max(m_dialect.columns, m_ragged ? row.width : std::min(row.width, length));
        }
    }

    [[nodiscard]] bool hasIndex() const {
        if (m_dialect.columns < m_first + 2) {
            return false;
        }
        if (m_header == nullptr) {
            return m_data.size() > 1 && std::ranges::all_of(m_data, &SampleRow::quotedName) &&
                   columnCounts(m_data, m_first);
        }
        if (m_header->width + 1 == m_width) {
            // R, and pandas when it prints, leave out the index's name.
            return (m_data.front().quotedName && isWholeColumn(m_data, m_first)) ||
                   (m_header->indented && !m_data.front().indented && m_dialect.separator == ' ' &&
                    columnCounts(m_data, m_first));
        }
        const std::string& corner = m_header->at(m_first).text;
        return m_header->width >= m_width && (corner.empty() || corner == "Unnamed: 0") &&
               m_header->indent() <= m_first + 1 && isWholeColumn(m_data, m_first);
    }

    void findLabels() {
        std::vector<std::size_t>& labels = m_dialect.labelColumns;
        // In a lone row or a ragged list, a word after a number is more likely a slip.
        const bool anywhere = !m_ragged && (m_data.size() > 1 || hasFullHeader());
        const std::size_t seen = std::min(m_dialect.columns, m_holdsLabels.size());
        for (std::size_t column = m_first; column < seen; ++column) {
            if ((column == m_first && hasIndex()) ||
                ((anywhere || column == m_first + labels.size()) &&
                 isLabelColumn(m_data, column, m_first))) {
                labels.push_back(column);
            }
        }
        if (labels.empty() && m_data.size() >= 3 && m_dialect.columns > m_first + 1 &&
            columnCounts(m_data, m_first) && (hasFullHeader() || allFloats(m_data, m_first + 1))) {
            doubt("kept column {}, which counts the rows; if it is an index, remove it, or leave "
                  "its cell in a header empty",
                  m_first + 1);
        }
    }

    void doubtNumbers() {
        if (m_dialect.separator == ',' &&
            mayBeDecimalCommas(m_data, m_header != nullptr && m_header->length == 1)) {
            doubt("read line {} as two numbers; if the comma marks decimals, end every line with "
                  "a semicolon",
                  m_data.front().line);
        }
        if (m_dialect.separator == ',' && !hasFullHeader() && mayBeThousandsCommas(m_data)) {
            doubt("read line {} as two numbers; if the comma separates thousands, remove it",
                  m_data.front().line);
        }
        if (m_dialect.separator == ';' && m_dialect.thousands == 0 &&
            mayBeThousandsPoints(m_data)) {
            doubt("read points as decimal marks; if they separate thousands, save the file "
                  "without them");
        }
    }

    void doubtHeader() {
        doubt("read line {} as data, though it may be a header of numbers; if it is, start it "
              "with #",
              m_data.front().line);
    }

    template <class... Values>
    void doubt(fmt::format_string<Values...> text, Values&&... values) {
        m_dialect.doubts.push_back(fmt::format(text, std::forward<Values>(values)...));
    }

    const TextSample& m_sample;
    bool m_ragged;
    SampleRows m_data;
    std::size_t m_width;
    std::vector<bool> m_holdsLabels;
    /// The last row above the data, if any.
    const SampleRow* m_header = nullptr;
    /// The table's first column.
    std::size_t m_first = 0;
    TextDialect m_dialect;
};

} // namespace

TextDialect detectDialect(QIODevice& file, const Progress& progress, bool ragged) {
    return Detector(takeSample(file, progress), ragged).detect();
}

} // namespace strideview
