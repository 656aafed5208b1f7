#pragma once

#include <cstddef>

class QIODevice;

namespace strideview {

/// Where the numbers are in a text file.
struct TextDialect {
    /// A space stands for any run of white space.
    char separator = ',';
    /// Titles and headers above the numbers, not counting comments and empty rows.
    std::size_t leadingRows = 0;
    /// Labels or an index before the numbers in each row.
    std::size_t leadingColumns = 0;
    /// In each row, those included.
    std::size_t columns = 0;
};

/// Judges by the first rows. Throws an Error if they hold no numbers, or can be read in two ways.
TextDialect detectDialect(QIODevice& file);

} // namespace strideview
