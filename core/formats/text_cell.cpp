#include "core/formats/text_cell.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <optional>
#include <string>

namespace strideview {
namespace {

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
    text.remove_prefix(text.starts_with('-') || text.starts_with('+') ? 1 : 0);
    const std::size_t comma = text.find(',');
    return comma >= 1 && comma <= 3 && text.size() == comma + 4 && !text.starts_with('0') &&
           text.find_first_not_of("0123456789,") == std::string_view::npos;
}

bool looksFormatted(std::string_view text) {
    text.remove_prefix(text.starts_with('-') ? 1 : 0);
    text.remove_suffix(text.ends_with('-') ? 1 : 0);
    return text.find_first_of("0123456789") != std::string_view::npos &&
           text.find_first_not_of("0123456789.,' ()%$€£¥") == std::string_view::npos;
}

} // namespace

bool startsWithSheetError(std::string_view text) {
    constexpr std::array errors{"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"};
    return std::ranges::any_of(errors,
                               [text](const char* error) { return text.starts_with(error); });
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
    constexpr std::array missing{"NA", "N/A", "n/a", "null", "NULL", "None", "***", "[]"};
    if (std::ranges::find(missing, text) != missing.end() || startsWithSheetError(text)) {
        return {CellKind::Missing, NAN};
    }

    std::string pointed(text);
    std::ranges::replace(pointed, ',', '.');
    TextCell cell = parseNumber(pointed);
    cell.mark = mayBeThousands(text) ? DecimalMark::CommaOrThousands : DecimalMark::Comma;
    cell.formatted = looksFormatted(text);
    return cell;
}

} // namespace strideview
