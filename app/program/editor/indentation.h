#pragma once

#include <QTextCursor>

// Edits that keep a program indented in the way it already is. Each is one step of Undo.

namespace strideview {

/// Starts a new line, one level deeper after an opening brace.
void breakLine(QTextCursor cursor);
/// Types a closing brace; at the start of a line, under the line that opened it.
void closeBrace(QTextCursor cursor);
/// Types one level, or adds one to each selected line.
void indent(QTextCursor cursor);
/// Takes one level from each line of the cursor.
void outdent(QTextCursor cursor);

} // namespace strideview
