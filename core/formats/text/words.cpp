#include "core/formats/text/words.h"

#include "core/base/error.h"
#include "core/formats/text/text_cell.h"

#include <algorithm>
#include <fmt/core.h>

namespace strideview {

TextWords::TextWords(QIODevice& file, Progress progress, std::size_t firstLine)
    : m_lines(file, std::move(progress)), m_firstLine(firstLine) {}

std::string_view TextWords::next() {
    const auto isBlank = [](char character) { return character == ' ' || character == '\t'; };
    m_word.clear();
    std::string_view& text = m_rest.text;
    while (true) {
        const auto* const start =
            m_word.empty() ? std::ranges::find_if_not(text, isBlank) : text.begin();
        const auto* const end = std::find_if(start, text.end(), isBlank);
        m_word.append(start, end);
        text = {end, text.end()};
        if (m_word.size() > TextLines::wholeBytes) {
            throw Error(quote() + " is not a number");
        }
        // A word may go on in the next part of a long line.
        if (!m_word.empty() && (!text.empty() || m_rest.ends)) {
            return m_word;
        }
        const LinePart* part = m_lines.next();
        if (part == nullptr) {
            return m_word;
        }
        if (part->line >= m_firstLine) {
            m_rest = *part;
        }
    }
}

double TextWords::numberIn(std::string_view text) const {
    const TextCell cell = parseCell(text);
    if (cell.kind != CellKind::Real && cell.kind != CellKind::Missing) {
        throw Error(quote() + (cell.kind == CellKind::Overflow ? " is too large for float64"
                                                               : " is not a number"));
    }
    return cell.real;
}

std::string TextWords::quote() const {
    return fmt::format("line {}: {}", m_rest.line, excerpt(m_word));
}

} // namespace strideview
