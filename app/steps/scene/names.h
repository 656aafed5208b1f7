#pragma once

#include "app/steps/scene/plan.h"

#include <QString>

// What allocations, cells and the targets of pointers are called in the picture.

namespace strideview {

/// Replaces the middle of a text with an ellipsis if it is longer than `characters`.
QString shortened(const std::string& text, qsizetype characters);

/// Turns "cube[1][2]" into "cube[][]", which is the same for all allocations that a loop makes.
std::string withoutIndices(const std::string& name);

/// Returns an allocation's name, type and shape: "d_a : float[5][3], pitch 512 B".
QString titleOf(const Plan& plan, BlockId block);

/// Returns the label of a pointer variable, "d_a : float*", or only its name if the type is long.
QString variableLabel(const Plan& plan, BlockId variable);

/// Names the cell at an offset, "points[2].x", or a byte outside every cell, "points + 40 B".
QString cellName(const Plan& plan, BlockId block, std::int64_t offset);

/// What a pointer in the allocation `from` points to: "rows[2]", "&data[12]" or "#3". `withSide`
/// adds the side where it is not the pointer's own: "host rows[2]".
QString targetName(const Plan& plan, BlockId from, BytePlace target, bool withSide);

/// Returns the label before a row that has no slot. `withIndex` puts the row's index before its
/// offset, which helps where some rows are folded away.
QString rowLabel(const Plan& plan, const Figure& figure, std::size_t row, bool withIndex);
/// Returns "[2]" for a slot of a table, and the field's name for one of a struct.
QString slotLabel(const BlockForm& table, std::size_t slot);
/// Returns the column's index or, in an array of structs, the name of its field.
QString columnLabel(const Figure& figure, std::size_t column);

} // namespace strideview
