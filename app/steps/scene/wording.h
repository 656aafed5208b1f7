#pragma once

#include "app/steps/scene/plan.h"

#include <QString>

// The notes, the address arithmetic and the tooltips that go with a figure.

namespace strideview {

/// Returns the size of a figure's members and where they lie: "5 allocations of 12 B, on the heap".
QString figureNote(const Plan& plan, const Figure& figure);

/// Returns what a layout takes: "1 allocation: 60 B of data, 2,500 B of padding"
QString costOf(const Trace& trace, const Figure& figure);

/// A value as a cell shows it: fractions to about five characters, or four if `brief`, and whole
/// numbers to seven.
QString cellText(ElementType type, const std::byte* bytes, bool brief = false);

struct Arithmetic {
    /// "[2][1] is at d_rows[2] + 1"
    QString formula;
    /// "0x…00400 + 1·4 = 0x…00404"
    QString numbers;
};

/// Returns how code computes the address of a cell, which must not lie past the end of its row.
Arithmetic arithmeticOf(const Plan& plan, const Figure& figure, GridCell cell);

/// Returns the lines of the tooltip for the cell at `place`.
QString describeCell(const Plan& plan, BytePlace place, Moment moment);

} // namespace strideview
