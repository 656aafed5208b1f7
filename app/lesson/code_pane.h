#pragma once

#include "app/lesson/type_scale.h"

#include <QWidget>
#include <set>

class QBoxLayout;
class QPlainTextEdit;

namespace strideview {

class CodeEditor;
class LessonSession;
class Playhead;

/// A stage's program with its current line, and what it has printed so far. In a window it is a
/// column; on the wall, a strip of a few lines.
class CodePane : public QWidget {
public:
    CodePane();

    /// `onSlide` is false at a step that the lecturer has gone to on their own.
    void showStep(const LessonSession& session, const Playhead& playhead, bool onSlide,
                  TypeScale scale);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void showSource(const LessonSession& session);
    /// Those that differ from the stage before, if that is broken.
    const std::set<int>& mendedLines(const LessonSession& session);
    void showOutput(const QString& output, TypeScale scale);
    void scrollToLine();

    QBoxLayout* m_layout;
    CodeEditor* m_editor;
    QWidget* m_outputCard;
    QPlainTextEdit* m_output;
    QString m_source;
    /// The two programs that m_mendedLines is about.
    std::pair<QString, QString> m_mend;
    std::set<int> m_mendedLines;
    int m_line = 0;
    bool m_strip = false;
};

} // namespace strideview
