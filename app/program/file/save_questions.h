#pragma once

class QWidget;

// Saving, with the questions that keep edits and files from being lost. Each returns false if the
// user cancels, and throws an Error if the file cannot be written.

namespace strideview {

class ProgramFile;

bool saveProgram(ProgramFile& file, QWidget* parent);
bool saveProgramAs(ProgramFile& file, QWidget* parent);
/// True once nothing is unsaved, or the user has chosen to discard it.
bool settleEdits(ProgramFile& file, QWidget* parent);

} // namespace strideview
