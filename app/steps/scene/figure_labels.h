#pragma once

#include "app/steps/scene/figure_layout.h"

namespace strideview {

/// Returns the text of a fold, such as "… 95 more rows", in the longest form that fits `width`.
/// It is empty if the fold hides only fields of a struct that point to nothing.
QString foldLabel(const Figure& figure, const GridLine& line, double width);

/// Returns the text of a closed slice, which lies in the allocation `block`.
QString sliceLabel(const Plan& plan, const Figure& figure, std::size_t slice, BlockId block,
                   double width);

/// Adds the offset or the name before a line. A figure with a table has none, because its slots
/// are labelled instead.
void addRowLabel(const SceneContext& context, const FigureLayout& layout, const GridLine& line,
                 double opacity);

/// Adds the index or the field name above each column on show.
void addColumnIndices(const SceneContext& context, const FigureLayout& layout);

/// Adds an allocation's name and type to the band's line of titles.
void addTitle(const SceneContext& context, const FigureLayout& layout, BlockId block, double left,
              double opacity);

} // namespace strideview
