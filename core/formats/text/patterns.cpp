#include "core/formats/text/patterns.h"

#include <algorithm>

namespace strideview {

Names::Names(const SampleRow& row) {
    bool falling = true;
    double last = 0;
    for (const SampleCell& cell : row.cells) {
        if (!cell.meansNumber()) {
            continue;
        }
        const bool whole = isWhole(cell.text);
        const bool isFirst = count++ == 0;
        first = isFirst ? cell.real : first;
        rising = rising && (isFirst || cell.real > last);
        falling = falling && (isFirst || cell.real < last);
        consecutive = consecutive && whole && (isFirst || cell.real == last + 1);
        years = years && whole && cell.real >= 1800 && cell.real <= 2200;
        last = cell.real;
    }
    consecutive = consecutive && count > 0;
    years = years && count >= 2 && (rising || falling);
}

bool Names::resembles(const Names& next) const {
    return years ? next.years : next.consecutive;
}

bool isLabelColumn(SampleRows rows, std::size_t column, std::size_t firstColumn) {
    std::size_t words = 0;
    std::size_t numbers = 0;
    for (const SampleRow& row : rows) {
        words += row.numbers > 0 && row.at(column).isWord() ? 1 : 0;
        numbers += row.at(column).meansNumber() ? 1 : 0;
    }
    return words > 0 && (numbers == 0 || (column == firstColumn && words >= 3 * numbers));
}

bool isWholeColumn(SampleRows rows, std::size_t column) {
    return std::ranges::all_of(rows, [column](const SampleRow& row) {
        return row.numbers == 0 || isWhole(row.at(column).text);
    });
}

bool columnCounts(SampleRows rows, std::size_t column) {
    const double first = rows.front().at(column).real;
    double expected = first;
    for (const SampleRow& row : rows) {
        if (row.numbers > 0 && row.at(column).real != expected++) {
            return false;
        }
    }
    return (first == 0 || first == 1) && isWholeColumn(rows, column);
}

bool allFloats(SampleRows rows, std::size_t firstColumn) {
    bool any = false;
    for (const SampleRow& row : rows) {
        for (std::size_t column = firstColumn; column < row.cells.size(); ++column) {
            if (isWhole(row.cells[column].text)) {
                return false;
            }
            any = any ||
                  (row.cells[column].isNumber() && row.cells[column].mark != DecimalMark::None);
        }
    }
    return any;
}

bool mayBeDecimalCommas(SampleRows rows, bool oneName) {
    const auto halves = [](const SampleRow& row) {
        return row.length == 2 && isWhole(row.at(0).text) && isWhole(row.at(1).text) &&
               !row.at(1).text.starts_with('-');
    };
    const auto oddAsIntegers = [](const SampleRow& row) {
        return row.at(0).text == "-0" || (row.at(1).text.size() > 1 && row.at(1).text[0] == '0');
    };
    return std::ranges::all_of(rows, halves) &&
           (oneName || std::ranges::any_of(rows, oddAsIntegers));
}

bool mayBeThousandsCommas(SampleRows rows) {
    return std::ranges::all_of(rows, [](const SampleRow& row) {
        return row.length == 2 && ungrouped(row.at(0).text + ',' + row.at(1).text, ',');
    });
}

bool mayBeThousandsPoints(SampleRows rows) {
    bool anyWhole = false;
    bool anyPoint = false;
    for (const SampleRow& row : rows) {
        for (const SampleCell& cell : row.cells) {
            anyWhole = anyWhole || isWhole(cell.text);
            if (cell.isNumber() && cell.mark != DecimalMark::None) {
                anyPoint = true;
                if (!ungrouped(cell.text, '.')) {
                    return false;
                }
            }
        }
    }
    return anyWhole && anyPoint;
}

} // namespace strideview
