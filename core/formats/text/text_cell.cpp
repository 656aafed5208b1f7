#include "core/formats/text/text_cell.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace strideview {
namespace {

using namespace std::string_view_literals;

bool isDigit(char character) {
    return character >= '0' && character <= '9';
}

std::string_view withoutSign(std::string_view text) {
    return text.substr(text.starts_with('-') || text.starts_with('+') ? 1 : 0);
}

/// Takes a signed number off the front of `text`. One that is too large sets `overflow`.
std::optional<double> takeReal(std::string_view& text, bool& overflow) {
    std::string_view rest = text;
    const bool negative = rest.starts_with('-');
    if (negative || rest.starts_with('+')) {
        rest = trimmed(rest.substr(1));
    }
    double value = 0;
    const auto [end, error] = std::from_chars(rest.begin(), rest.end(), value);
    if (error == std::errc::invalid_argument || rest.starts_with('-')) {
        return std::nullopt;
    }
    if (error == std::errc::result_out_of_range) {
        const std::string_view digits(rest.begin(), end);
        const bool tiny = digits.find("e-") != std::string_view::npos ||
                          digits.find("E-") != std::string_view::npos || digits.starts_with("0.0");
        overflow = overflow || !tiny;
    }
    text = trimmed({end, rest.end()});
    return negative ? -value : value;
}

bool isImaginaryUnit(std::string_view text) {
    return text == "j" || text == "i" || text == "J" || text == "im";
}

TextCell parseNumber(std::string_view text) {
    const bool bracketed = text.starts_with('(') && text.ends_with(')');
    if (bracketed) {
        text = trimmed(text.substr(1, text.size() - 2));
    }
    bool overflow = false;
    const std::optional<double> first = takeReal(text, overflow);
    TextCell cell;
    // A real number in brackets is an accountant's negative one, so it stays text.
    if (first && text.empty() && !bracketed) {
        cell = {CellKind::Real, *first};
    } else if (first && isImaginaryUnit(text)) {
        cell = {CellKind::Complex, 0, *first};
    } else if (first && (text.starts_with('+') || text.starts_with('-'))) {
        text.remove_prefix(text.starts_with("+-") ? 1 : 0);
        if (const auto second = takeReal(text, overflow); second && isImaginaryUnit(text)) {
            cell = {CellKind::Complex, *first, *second};
        }
    }
    return overflow && cell.isNumber() ? TextCell{CellKind::Overflow} : cell;
}

bool mayBeThousands(std::string_view text) {
    text = withoutSign(text);
    const std::size_t comma = text.find(',');
    return comma >= 1 && comma <= 3 && text.size() == comma + 4 && !text.starts_with('0') &&
           text.find_first_not_of("0123456789,") == std::string_view::npos;
}

bool looksFormatted(std::string_view text) {
    text.remove_prefix(text.starts_with('-') ? 1 : 0);
    text.remove_suffix(text.ends_with('-') ? 1 : 0);
    // 31.01.2024 is a date, which may be a label.
    const std::size_t first = text.find('.');
    const bool date = first != std::string_view::npos && text.find('.', first + 1) - first <= 3;
    return !date && std::ranges::any_of(text, isDigit) &&
           text.find_first_not_of("0123456789.,' ()%$€£¥") == std::string_view::npos;
}

/// Fortran leaves out the E before an exponent of three digits, as in 0.1250000-112. A range such
/// as 2.5-100 has too few decimals to pass for that.
bool hasBareExponent(std::string_view text) {
    text = withoutSign(text);
    const std::size_t point = text.find('.');
    if (point > 1 || text.size() < point + 8) {
        return false;
    }
    const std::string_view exponent = text.substr(text.size() - 4);
    return (point == 0 || isDigit(text[0])) && isDigit(text[point + 1]) &&
           isWhole(text.substr(point + 1, text.size() - point - 5)) && !isDigit(exponent[0]) &&
           isWhole(exponent) && exponent[1] != '0';
}

std::optional<TextCell> parseWord(std::string_view text) {
    constexpr std::array missing{"NA"sv,   "N/A"sv,  "n/a"sv,  "<NA>"sv,
                                 "null"sv, "NULL"sv, "None"sv, "***"sv};
    if (std::ranges::count(missing, text) > 0 || startsWithSheetError(text)) {
        return TextCell{CellKind::Missing, NAN};
    }
    constexpr std::array truths{"false"sv, "true"sv, "False"sv, "True"sv, "FALSE"sv, "TRUE"sv};
    if (const auto* found = std::ranges::find(truths, text); found != truths.end()) {
        return TextCell{CellKind::Real, static_cast<double>((found - truths.begin()) % 2)};
    }
    return std::nullopt;
}

} // namespace

bool startsWithSheetError(std::string_view text) {
    if (!text.starts_with('#')) {
        return text.starts_with("Err:5");
    }
    // Spreadsheets translate most of their errors, but keep the form of #VALUE! and #NAME?.
    const std::string_view word = text.substr(0, text.find_first_of(",;|\t "));
    return word == "#N/A" || word == "#NV" ||
           (word.size() > 3 && (word.ends_with('!') || word.ends_with('?')) &&
            word.find_first_not_of("#/0ABCDEFGHIJKLMNOPQRSTUVWXYZ") == word.size() - 1);
}

bool runsTogether(std::string_view text) {
    const std::size_t point = text.find('.');
    const std::size_t exponent = text.find_first_of("ED", point);
    return exponent != std::string_view::npos && text.size() > exponent + 4 &&
           text[exponent + 4] == '-' && text.find('.', exponent) != std::string_view::npos &&
           text.find_first_not_of("0123456789.+-ED") == std::string_view::npos;
}

bool isWhole(std::string_view text) {
    text = withoutSign(text);
    return !text.empty() && std::ranges::all_of(text, isDigit);
}

std::optional<std::string> ungrouped(std::string_view text, char mark) {
    std::string_view rest = withoutSign(text);
    const auto takeDigits = [&rest] {
        const auto count = std::ranges::find_if_not(rest, isDigit) - rest.begin();
        rest.remove_prefix(static_cast<std::size_t>(count));
        return count;
    };
    bool valid = !rest.starts_with('0');
    const auto first = takeDigits();
    valid = valid && first >= 1 && first <= 3 && rest.starts_with(mark);
    while (valid && rest.starts_with(mark)) {
        rest.remove_prefix(1);
        valid = takeDigits() == 3;
    }
    if (rest.starts_with('.') || rest.starts_with(',')) {
        rest.remove_prefix(1);
        takeDigits();
    }
    if (!valid || !rest.empty()) {
        return std::nullopt;
    }
    std::string plain(text);
    std::erase(plain, mark);
    return plain;
}

std::string_view trimmed(std::string_view text) {
    const auto blank = [](char character) { return character == ' ' || character == '\t'; };
    while (!text.empty() && blank(text.front())) {
        text.remove_prefix(1);
    }
    while (!text.empty() && blank(text.back())) {
        text.remove_suffix(1);
    }
    return text;
}

TextCell parseCell(std::string_view text) {
    text = trimmed(text);
    if (text.empty()) {
        return {CellKind::Empty, NAN};
    }
    if (TextCell cell = parseNumber(text); cell.isNumber()) {
        cell.mark =
            text.find('.') != std::string_view::npos ? DecimalMark::Point : DecimalMark::None;
        return cell;
    }
    if (const std::optional<TextCell> word = parseWord(text)) {
        return *word;
    }

    TextCell cell;
    std::string plain(text);
    if (text.find(',') != std::string_view::npos) {
        std::ranges::replace(plain, ',', '.');
        cell = text.ends_with(',') ? cell : parseNumber(plain);
        cell.mark = mayBeThousands(text) ? DecimalMark::CommaOrThousands : DecimalMark::Comma;
    } else if (text.find('.') != std::string_view::npos) {
        // Fortran's exponent. Without a point, "3D1" is more likely a name.
        std::ranges::replace_if(plain, [](char c) { return c == 'D' || c == 'd'; }, 'e');
        if (hasBareExponent(text)) {
            plain.insert(plain.size() - 4, 1, 'e');
        }
        cell = parseNumber(plain);
        cell.mark = DecimalMark::Point;
    }
    cell.formatted = !cell.isNumber() && (looksFormatted(text) || runsTogether(text));
    return cell;
}

} // namespace strideview
