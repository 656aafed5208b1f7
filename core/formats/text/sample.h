#pragma once

#include "core/base/progress.h"
#include "core/formats/text/text_cell.h"

#include <span>
#include <vector>

class QIODevice;

namespace strideview {

struct SampleCell : TextCell {
    /// Cut short if it is long.
    std::string text{};

    [[nodiscard]] bool meansNumber() const { return isNumber() || formatted; }
    /// Text with a letter or a digit. A lone "+" or "..." is a sign of a misread table.
    [[nodiscard]] bool isWord() const;
};

struct SampleRow {
    std::size_t line = 0;
    bool quotedName = false;
    bool indented = false;
    /// Only the first cells of a very long row.
    std::vector<SampleCell> cells{};
    /// How many cells the row has, with and without the empty ones at its end.
    std::size_t length = 0;
    std::size_t width = 0;
    /// Among `cells`.
    std::size_t numbers = 0;

    /// An empty cell past the last.
    [[nodiscard]] const SampleCell& at(std::size_t column) const;
    /// The first column that is not empty.
    [[nodiscard]] std::size_t indent() const;
};

using SampleRows = std::span<const SampleRow>;

/// The first rows of a file that are not blank, by which the whole is judged.
struct TextSample {
    char separator = ',';
    /// The thousands separator, if a cell shows beyond doubt that there is one.
    char thousands = 0;
    std::vector<SampleRow> rows{};
};

/// Finds the separator. Throws an Error if no separator gives any numbers.
TextSample takeSample(QIODevice& file, const Progress& progress);

} // namespace strideview
