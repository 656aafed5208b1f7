#include "core/formats/text/row_lengths.h"

#include "core/base/text.h"

#include <fmt/core.h>

namespace strideview {

void RowLengths::add(std::size_t length, std::size_t line) {
    if (m_count == 0) {
        m_first = length;
        m_firstLine = line;
    }
    if (length != m_first || differ()) {
        if (!m_ragged) {
            refuseRaggedRows({line, length}, {m_firstLine, m_first});
        }
        m_lengths.resize(m_count, m_first);
        m_lengths.push_back(length);
    }
    ++m_count;
}

Matrix RowLengths::blank(ElementType type) const {
    return differ() ? Matrix::ragged(m_lengths, type)
                    : Matrix(Shape::matrix(m_count, m_first), type);
}

void refuseRaggedRows(RowWidth row, RowWidth first, std::string_view hint) {
    throw RaggedRows(fmt::format(
        "line {} has {}, but {} has {}; {}{}if the rows are meant to differ in length, --ragged "
        "loads them as a ragged list",
        row.line, counted(row.cells, "cell"),
        row.line == first.line ? "the first row" : fmt::format("line {}", first.line),
        grouped(first.cells), hint, hint.empty() ? "" : "; "));
}

} // namespace strideview
