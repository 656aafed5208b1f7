#pragma once

#include "core/base/progress.h"
#include "core/formats/arrays.h"

class QIODevice;

namespace strideview {

/// How a variable's values are written.
enum class OctaveForm : std::uint8_t {
    ByRow,
    /// As arrays of integers or of more than two axes are.
    ByColumn,
    /// Those on the diagonal only.
    Diagonal,
    /// A row, a column and a value for each entry.
    Sparse,
    /// The first, the limit and the step.
    Range,
};

struct OctaveVariable {
    ArrayEntry entry;
    OctaveForm form = OctaveForm::ByRow;
    bool complex = false;
    /// Of a sparse matrix.
    std::size_t entries = 0;
    /// Of a range.
    double start = 0;
    double limit = 0;
    double step = 0;
    /// Where its values start, counted from 1.
    std::size_t line = 0;
    /// How many numbers it holds. For a cell array, those of all its cells.
    std::size_t numbers = 0;
};

/// Reads the comments that describe each variable of an Octave text file.
std::vector<OctaveVariable> listOctaveVariables(QIODevice& file, const Progress& progress);

} // namespace strideview
