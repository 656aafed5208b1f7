#pragma once

#include "core/formats/matrix_file.h"
#include "core/formats/text/text_cell.h"

#include <array>

namespace strideview {

/// The line counts from 1 and the column from 0.
struct CellPlace {
    std::size_t line;
    std::size_t column;

    /// `line 3, column 2: "abc"`
    [[nodiscard]] std::string quote(std::string_view text) const;
};

/// Collects the numbers of a text file, whose count is known only at its end.
class CellValues {
public:
    /// `thousands` is the separator to drop from numbers, or 0. With `decimalComma`, "1,234" needs
    /// no other cell to show what its comma means.
    explicit CellValues(char thousands = 0, bool decimalComma = false)
        : m_thousands(thousands), m_decimalComma(decimalComma) {}

    /// Throws an Error that names the place unless the text is a number or a missing value.
    void add(std::string_view text, CellPlace place);

    [[nodiscard]] ElementType type() const;
    /// Moves the values into a matrix of type() that has as many. Throws an Error if their decimal
    /// mark is ambiguous.
    LoadedMatrix finish(Matrix matrix);

private:
    void addUnusual(std::string_view text, CellPlace place);
    void push(double real);
    void checkDecimalMarks();
    std::string& firstWith(DecimalMark mark);

    /// Growing copies nothing, and finish() frees each block as the matrix takes its place.
    struct Block {
        std::vector<double> real;
        /// Ends at the last complex value.
        std::vector<double> imaginary;
    };

    char m_thousands;
    bool m_decimalComma;
    std::vector<Block> m_blocks{1};
    bool m_complex = false;
    std::size_t m_missing = 0;
    std::size_t m_grouped = 0;
    /// Quotations of the first cell with each decimal mark, and the first that lost digits.
    std::array<std::string, 4> m_firstWith;
    std::string m_firstRounded;
};

} // namespace strideview
