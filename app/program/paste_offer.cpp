#include "app/program/paste_offer.h"

#include "app/look/widgets.h"

#include <QBoxLayout>
#include <QPlainTextEdit>

namespace strideview {
namespace {

/// Unlike toPlainText(), this keeps no-break spaces.
QString exactTextOf(const QPlainTextEdit& editor) {
    return editor.document()->toRawText().replace(QChar::ParagraphSeparator, u'\n');
}

QString sentenceOfHint(const PasteHint& hint) {
    const QString message = qtText(hint.message);
    return (hint.line == 0 ? message.first(1).toUpper() + message.sliced(1)
                           : QString("Line %1: %2").arg(hint.line).arg(message)) +
           u'.';
}

} // namespace

PasteOffer::PasteOffer(QPlainTextEdit& editor, PastedAs meaning, QWidget* parent)
    : QFrame(parent),
      m_editor(editor),
      m_meaning(meaning),
      m_text(makeLabel()),
      m_accept(makeButton({}, "acceptPasteOffer",
                          "Change the text in the editor. One Undo takes that back.")) {
    setObjectName("pasteOffer");
    setProperty("role", "caution");
    m_text->setObjectName("pasteHints");
    m_text->setWordWrap(true);
    m_text->setMinimumWidth(1); // a long name must not widen the window
    QToolButton* dismiss = makeButton("Dismiss", "dismissPasteOffer", "Leave the text as it is");
    auto* buttons = new QHBoxLayout;
    for (QToolButton* button : {m_accept, dismiss}) {
        button->setProperty("role", "outlined");
        buttons->addWidget(button);
    }
    buttons->addStretch();
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(14, 8, 10, 9);
    column->setSpacing(7);
    column->addWidget(m_text);
    column->addLayout(buttons);
    hide();

    connect(m_accept, &QToolButton::clicked, this, &PasteOffer::accept);
    connect(dismiss, &QToolButton::clicked, this, &PasteOffer::withdraw);
    // Highlighting the text also counts as a change of the document.
    connect(editor.document(), &QTextDocument::contentsChanged, this, [this] {
        if (!m_considered.isEmpty() && exactTextOf(m_editor) != m_considered) {
            withdraw();
        }
    });
}

void PasteOffer::consider(ProgramRequest request, std::vector<Diagnostic> diagnostics) {
    withdraw();
    const QString text = exactTextOf(m_editor);
    if (diagnostics.empty() || (request.text != text && request.text != m_editor.toPlainText())) {
        return;
    }
    m_considered = request.text = text;
    request.stop = std::make_shared<std::atomic<bool>>(false); // the run's own may be set later
    m_job.start(
        "Looking at the pasted code",
        [request = std::move(request), diagnostics = std::move(diagnostics),
         meaning = m_meaning](const Progress& progress) {
            return adviseOnPaste(request, diagnostics, meaning, progress);
        },
        [this](PasteAdvice advice) { present(std::move(advice)); });
}

void PasteOffer::withdraw() {
    m_job.cancel();
    m_considered.clear();
    hide();
}

void PasteOffer::present(PasteAdvice advice) {
    // With nothing to offer, the hints would only repeat what the list of errors says.
    if (!advice.source) {
        return;
    }
    QStringList sentences;
    for (const PasteHint& hint : advice.hints) {
        // This one names a command, which is no help in the window.
        if (hint.kind != "bare-kernels") {
            sentences << sentenceOfHint(hint);
        }
    }
    m_text->setText(sentences.join(u'\n'));
    m_accept->setText(advice.addsMain ? "Make it a program" : "Clean it up");
    m_offered = std::move(*advice.source);
    show();
}

void PasteOffer::accept() {
    QTextCursor cursor(m_editor.document());
    cursor.beginEditBlock();
    cursor.select(QTextCursor::Document);
    cursor.insertText(m_offered);
    cursor.endEditBlock();
    m_editor.moveCursor(QTextCursor::Start);
    m_editor.setFocus();
    emit accepted();
}

} // namespace strideview
