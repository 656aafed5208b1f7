#pragma once

#include "app/steps/costs/costs_drawing.h"
#include "app/steps/costs/costs_table.h"

namespace strideview {

inline constexpr double costsRowHeight = 21;

/// The headings of the columns, as one row.
CostsDrawing drawCostsHeadings(const CostsTable& table, double width);

/// Draws `count` rows from `first` on, each costsRowHeight tall.
CostsDrawing drawCostsRows(const CostsTable& table, double width, std::size_t first,
                           std::size_t count, std::optional<std::size_t> picked);

/// The verdict and, under it, `comparison`, the totals, and what the counts are and leave out.
CostsDrawing drawCostsSummary(const CostsTable& table, double width, const QString& comparison);
/// A shorter form, without the verdict and the totals.
CostsDrawing drawCostsCaveats(const CostsTable& table, double width, const QString& comparison);

} // namespace strideview
