#pragma once

#include "core/formats/text/sample.h"

// What the numbers in a sample look like: the evidence for telling names and indexes from data.

namespace strideview {

/// The numbers of a row, taken as the names of columns.
struct Names {
    explicit Names(const SampleRow& row);

    std::size_t count = 0;
    double first = 0;
    bool rising = true;
    /// Whole numbers that go up by one.
    bool consecutive = true;
    /// Two or more, in either order.
    bool years = true;

    /// 0, 1, 2, ... or 1, 2, 3, ...
    [[nodiscard]] bool counts() const { return consecutive && (first == 0 || first == 1); }
    /// Whether data that goes on with `next` would look like this anyway.
    [[nodiscard]] bool resembles(const Names& next) const;
};

/// Words and no numbers. The table's first column may have a few labels such as "911".
bool isLabelColumn(SampleRows rows, std::size_t column, std::size_t firstColumn);

bool isWholeColumn(SampleRows rows, std::size_t column);

/// 0, 1, 2, ... or 1, 2, 3, ...
bool columnCounts(SampleRows rows, std::size_t column);

/// Every number from this column on has a decimal mark or an exponent, as programs write floats.
bool allFloats(SampleRows rows, std::size_t firstColumn);

/// Two columns of whole numbers that look more like the two halves of numbers such as 1,05.
bool mayBeDecimalCommas(SampleRows rows, bool oneName);

/// Two columns that in every row could be one number such as 1,250.75.
bool mayBeThousandsCommas(SampleRows rows);

/// Some numbers are whole, and all the others could be thousands such as 12.500.
bool mayBeThousandsPoints(SampleRows rows);

} // namespace strideview
