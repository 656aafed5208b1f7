#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace strideview {

enum class CellKind : std::uint8_t {
    Empty,
    /// NA, #N/A and the like.
    Missing,
    Real,
    Complex,
    /// A number that float64 cannot hold.
    Overflow,
    Text,
};

/// Which decimal mark a number was written with.
enum class DecimalMark : std::uint8_t {
    None,
    Point,
    Comma,
    /// "1,234" may as well be a thousand and more.
    CommaOrThousands,
};

struct TextCell {
    CellKind kind = CellKind::Text;
    /// NaN for an empty or a missing cell.
    double real = 0;
    double imaginary = 0;
    DecimalMark mark = DecimalMark::None;
    /// Text such as "$5", "(2)" or "3,000.25": meant as a number, so never taken for a label.
    bool formatted = false;

    [[nodiscard]] bool isNumber() const {
        return kind == CellKind::Real || kind == CellKind::Complex || kind == CellKind::Overflow;
    }
};

/// Reads "1.5", "1,5", "+2e-3", "1.0D3", "0.125-112", "inf", "TRUE", and "(1+2j)" or "1+2i" as
/// NumPy and MATLAB write them.
TextCell parseCell(std::string_view text);

/// The number without its thousands separators, if `mark` stands at every third digit before the
/// decimals, and nowhere else.
std::optional<std::string> ungrouped(std::string_view text, char mark);

/// Whether the text is several numbers, as Fortran writes negative ones into fields that are too
/// narrow: "0.15E+01-0.25E+01".
bool runsTogether(std::string_view text);

/// Whether the text is only digits, after any sign.
bool isWhole(std::string_view text);

/// Whether the text starts with one of a spreadsheet's errors, such as #DIV/0!.
bool startsWithSheetError(std::string_view text);

std::string_view trimmed(std::string_view text);

} // namespace strideview
