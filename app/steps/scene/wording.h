#pragma once

#include "app/steps/scene/plan.h"

#include <QString>

// The words and sums that go with a figure.

namespace strideview {

/// "d_a : float[5][3], pitch 512 B"
QString titleOf(const Trace& trace, BlockId block);

/// "5 blocks of 12 B"; empty unless the figure has a table.
QString familyNote(const Trace& trace, const Figure& figure);

/// "1 allocation: 60 B of data, 2,500 B of padding"
QString costOf(const Trace& trace, const Figure& figure);

/// What stands before a row of a single block: its offset, and its index if rows are left out.
QString rowLabel(const Figure& figure, std::size_t row, bool withIndex);

/// A value as a cell shows it: fractions to about five characters, whole numbers to seven.
QString cellText(ElementType type, const std::byte* bytes);

struct Arithmetic {
    /// "[2][1] is at d_rows[2] + 1"
    QString formula;
    /// "…00400 + 1·4 = …00404"
    QString numbers;
};

/// How a program finds a cell, whose block must exist.
Arithmetic arithmeticOf(const Plan& plan, const Figure& figure, GridCell cell);

/// Lines that tell all that is known of the cell at `place`.
QString describeCell(const Plan& plan, BytePlace place, Moment moment);

} // namespace strideview
