#include "core/formats/text/bracketed_array.h"

#include "core/formats/text/cell_values.h"
#include "core/formats/text/lines.h"
#include "core/formats/text/row_lengths.h"

#include <QRegularExpression>
#include <algorithm>
#include <cctype>
#include <fmt/core.h>

namespace strideview {
namespace {

/// How many opening brackets come before the array's, as in `float a[2][3] = {`.
std::optional<std::size_t> bracketsBeforeArray(QIODevice& file) {
    static const QRegularExpression start(
        R"(\A((?:\s|(?:[#%`]|//)[^\r\n]*+|[^\r\n\[{=]*+(?<=:)(?=[\r\n]))*+)" // comments, captions
        R"((?:[\w \t\[\]:<>,*]*+=\s*+)?(?:[\w.]++\()?))"                     // a = np.array(
        R"((?!\[\s*\d+,?\][ \t]+[^\s\[]))"                                   // not R's [1,] label
        R"([\[{]\s*+(?:[\[{(]|(?:[-+]?[\d.][-+\d.ejf]*+|-?inf|nan|true|false|null|none)[\s,;\]}]))",
        QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch match = start.match(peekText(file));
    if (!match.hasMatch()) {
        return std::nullopt;
    }
    return match.captured(1).count('[') + match.captured(1).count('{');
}

class ArrayParser {
public:
    ArrayParser(std::size_t bracketsBefore, bool ragged)
        : m_bracketsToSkip(bracketsBefore), m_rows(ragged) {}

    void add(const LinePart& part) {
        m_line = part.line;
        m_inComment = m_inComment && !part.starts;
        m_inTail = m_inTail && !part.starts;
        for (const char character : part.text) {
            if (m_started) {
                add(character);
            } else if ((character == '[' || character == '{') && m_bracketsToSkip-- == 0) {
                m_started = true;
                open();
            }
        }
        if (part.ends) {
            endWord();
        }
    }

    LoadedMatrix finish() {
        if (m_depth > 0) {
            fail("a bracket is never closed; the text may be cut off");
        }
        const bool stack = m_slices > 1 || m_numberDepth == 3;
        if (stack && (m_rows.differ() || m_rows.count() != m_slices * m_sliceRows)) {
            fail("the slices of a stack must all have the same rows");
        }
        LoadedMatrix loaded = m_values.finish(
            stack ? Matrix(Shape::stack(m_slices, m_sliceRows, m_rows.first()), m_values.type())
                  : m_rows.blank(m_values.type()));
        if (m_numberDepth == 1 && m_rows.count() == 1 && m_lastNumberLine > m_rowLine) {
            loaded.notes.emplace_back("read the lines within one pair of brackets as one row; if "
                                      "they are rows, end each with a semicolon");
        }
        return loaded;
    }

private:
    void add(char character) {
        if (m_inComment) {
            return;
        }
        switch (character) {
        case '[':
        case '{':
            endValue();
            open();
            break;
        case ']':
        case '}':
            endValue();
            close();
            break;
        case ';':
            endValue();
            if (m_column > 0) {
                endRow();
            }
            break;
        case ',':
            endValue();
            break;
        case ' ':
        case '\t':
            endWord();
            break;
        default:
            addToWord(character);
        }
    }

    void addToWord(char character) {
        if (character == '#' || character == '/' || character == '`' || character == '%') {
            m_inComment = m_word.empty();
        }
        // What follows the array, such as ", dtype=float32)".
        m_inTail = m_inTail ||
                   (m_depth == 0 && m_word.empty() &&
                    (character == ')' || std::isalpha(static_cast<unsigned char>(character)) != 0));
        if (!m_inComment && !m_inTail) {
            m_word += character;
        }
        if (m_word.size() > TextLines::wholeBytes) {
            fail(excerpt(m_word) + " is too long for a number");
        }
    }

    /// NumPy pads a complex number between its parts, so a word waits for the next one.
    void endWord() {
        if (m_word.empty()) {
            return;
        }
        const bool imaginary = m_word.ends_with('j') && (m_word[0] == '+' || m_word[0] == '-');
        if (!imaginary || m_value.ends_with('j')) {
            flushValue();
        }
        m_value += m_word;
        m_word.clear();
        m_lastNumberLine = m_line;
    }

    void endValue() {
        endWord();
        flushValue();
    }

    void flushValue() {
        if (m_value.empty()) {
            return;
        }
        if (m_value.ends_with('f') && m_value.find('.') != std::string::npos) {
            m_value.pop_back(); // C's 1.5f
        }
        m_values.add(m_value, {m_lastNumberLine, m_column});
        m_numberDepth = m_numberDepth == 0 ? m_depth : m_numberDepth;
        if (m_depth == 0 || m_depth != m_numberDepth) {
            fail(excerpt(m_value) + " is not within as many brackets as the first number");
        }
        m_rowLine = m_column++ == 0 ? m_lastNumberLine : m_rowLine;
        m_value.clear();
    }

    void open() {
        if (m_inTail) {
            fail("a second array starts here; keep one");
        }
        if (m_column > 0) {
            fail("a list holds both numbers and lists");
        }
        if (++m_depth > 3) {
            fail("the array has more than three axes; save a part of it that has three");
        }
        m_innermost = true;
        m_rowsAtOpening = m_rows.count();
    }

    void close() {
        if (m_depth-- == 0) {
            fail("a bracket is closed that was never opened");
        }
        if (m_innermost && (m_column > 0 || m_rows.count() == m_rowsAtOpening)) {
            m_rowLine = m_column == 0 ? m_line : m_rowLine;
            endRow();
        } else if (!m_innermost && m_rows.count() > m_slices * m_sliceRows) {
            m_sliceRows = m_slices == 0 ? m_rows.count() : m_sliceRows;
            if (m_rows.count() != ++m_slices * m_sliceRows) {
                fail("the slices of a stack must all have the same rows");
            }
        }
        m_innermost = false;
    }

    void endRow() {
        m_rows.add(m_column, m_rowLine);
        m_column = 0;
    }

    [[noreturn]] void fail(std::string_view cause) const {
        throw Error(fmt::format("line {}: {}", m_line, cause));
    }

    std::size_t m_bracketsToSkip;
    RowLengths m_rows;
    CellValues m_values;
    bool m_started = false;
    bool m_inComment = false;
    bool m_inTail = false;
    /// The open list holds no lists so far.
    bool m_innermost = false;
    std::string m_word;
    std::string m_value;
    std::size_t m_line = 0;
    std::size_t m_rowLine = 0;
    std::size_t m_lastNumberLine = 0;
    std::size_t m_column = 0;
    std::size_t m_depth = 0;
    std::size_t m_numberDepth = 0;
    std::size_t m_rowsAtOpening = 0;
    std::size_t m_slices = 0;
    std::size_t m_sliceRows = 0;
};

} // namespace

std::optional<LoadedMatrix> readBracketedArray(QIODevice& file, const Progress& progress,
                                               bool ragged) {
    const std::optional<std::size_t> bracketsBefore = bracketsBeforeArray(file);
    if (!bracketsBefore) {
        return std::nullopt;
    }
    ArrayParser parser(*bracketsBefore, ragged);
    TextLines lines(file, progress);
    while (const LinePart* part = lines.next()) {
        parser.add(*part);
    }
    return parser.finish();
}

} // namespace strideview
