#pragma once

#include "app/program/editor/code_editor.h"
#include "tests/support/files.h"
#include "tests/support/window_driver.h"

namespace strideview::test {

/// Only against a hang, where a test waits for the file system.
inline constexpr int filePatience = 60'000;

/// The window, with the moves of someone who works on a program.
class ProgramDriver : public WindowDriver {
public:
    using WindowDriver::WindowDriver;

    CodeEditor& editor() { return *find<CodeEditor>("editor"); }
    /// Clicks in the editor, and takes the caret to the start of a line with the keys.
    void goToLine(int line);
    void replaceLine(int line, const QString& text);
    void run() { press(Qt::Key_R, Qt::ControlModifier); }

    void showTab(const QString& name);
    QString findingsTab();
    /// "line 12 Title" for each row of the list.
    QStringList findings();
    void clickFinding(int row);
    /// The lines that have a sign in the gutter.
    QList<int> signedLines();
};

/// Forgets the drafts that windows of earlier tests left.
void removeDrafts();
int draftCount();

} // namespace strideview::test
