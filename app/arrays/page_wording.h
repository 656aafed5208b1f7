#pragma once

#include "app/arrays/page_contents.h"

namespace strideview {

/// Says in one line what a cell holds, and what the launch has done to it.
QString readOutOf(const PageState& state, const StepContents& contents, PaneCell cell);

/// Says what a launch has written of an array, for a cell of it that the launch has not written.
QString writtenInstead(const StepContents& contents, const WholeArray& array);

/// Finds what a text names: "dC[3][13]", "As[2][5]", "bodies[7].mass", "block 1, 0" or
/// "thread 5, 3". One index counts from the start. Indices without a name are those of the selected
/// grid. Throws an Error that says what there is.
PaneCell cellNamed(const QString& text, const PageState& state, const StepContents& contents);

/// The array that a command acts on: the selected one, or else the step's result.
std::optional<WholeArray> chosenArray(const PageState& state, const StepContents& contents);

/// "value", "writing block"
QString nameOf(ColourBy colourBy);
QString nameOf(Rendering rendering);

} // namespace strideview
