#pragma once

#include "core/base/progress.h"

#include <cstddef>
#include <string>
#include <vector>

class QIODevice;

namespace strideview {

/// Where the numbers are in a text file. Columns count from 0.
struct TextDialect {
    /// A space stands for any run of white space.
    char separator = ',';
    /// Titles and headers above the numbers, not counting comments and empty rows.
    std::size_t leadingRows = 0;
    /// Empty ones before the table.
    std::size_t leadingColumns = 0;
    /// In each row, with every column that is skipped but the empty ones at the end.
    std::size_t columns = 0;
    /// Labels or an index, in order.
    std::vector<std::size_t> labelColumns{};
    /// The thousands separator, or 0.
    char thousands = 0;
    /// For the user: what could have been read in another way, and how to have that.
    std::vector<std::string> doubts{};
};

/// Judges by the first rows. Throws an Error if they hold no numbers, or if neither of two ways to
/// read them is the likelier.
TextDialect detectDialect(QIODevice& file, const Progress& progress = {}, bool ragged = false);

} // namespace strideview
