#pragma once

#include "app/jobs/background_job.h"
#include "core/program/pasted/advice.h"

#include <QFrame>

class QLabel;
class QPlainTextEdit;
class QToolButton;

namespace strideview {

/// Stands above an editor whose pasted text has not compiled. It names the causes, and offers to
/// clean the text or to make a program of it. It hides itself at the next edit.
class PasteOffer : public QFrame {
    Q_OBJECT

public:
    PasteOffer(QPlainTextEdit& editor, PastedAs meaning, QWidget* parent = nullptr);

    /// Looks into a failed build, off the GUI thread, and appears if it has something to say. Of
    /// the request, the path, the text and the device matter. If the editor's text is no longer
    /// that of the request, or there are no diagnostics, it only withdraws the offer before.
    void consider(ProgramRequest request, std::vector<Diagnostic> diagnostics);
    void withdraw();
    void setMeaning(PastedAs meaning) { m_meaning = meaning; }

    [[nodiscard]] const BackgroundJob& job() const { return m_job; }

signals:
    /// The editor now holds the offered text. One undo brings the old one back.
    void accepted();

private:
    void present(PasteAdvice advice);
    void accept();

    QPlainTextEdit& m_editor;
    PastedAs m_meaning;
    QLabel* m_text;
    QToolButton* m_accept;
    /// The text that the offer is about, and the one that is offered in its place.
    QString m_considered;
    QString m_offered;
    BackgroundJob m_job;
};

} // namespace strideview
