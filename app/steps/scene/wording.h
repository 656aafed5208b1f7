#pragma once

#include "app/steps/scene/plan.h"

#include <QString>

// The words and sums that go with a figure.

namespace strideview {

/// "5 blocks of 12 B", and for a program where they live. Empty for a lone block of the layouts.
QString figureNote(const Plan& plan, const Figure& figure);

/// "1 allocation: 60 B of data, 2,500 B of padding"
QString costOf(const Trace& trace, const Figure& figure);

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
