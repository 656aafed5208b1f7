#include "app/program/editor/find_bar.h"

#include "app/look/widgets.h"
#include "app/program/editor/code_editor.h"
#include "app/program/editor/text_search.h"
#include "app/style/theme.h"
#include "core/base/text.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QScrollBar>
#include <QShortcut>
#include <QStackedWidget>

namespace strideview {
namespace {

/// More than fit on a screen. Tinting starts at the top of what is in sight.
constexpr qsizetype mostTintedMatches = 2000;

QTextCursor rangeIn(const CodeEditor& editor, int start, qsizetype length) {
    QTextCursor cursor(editor.document());
    cursor.setPosition(start);
    cursor.setPosition(start + static_cast<int>(length), QTextCursor::KeepAnchor);
    return cursor;
}

} // namespace

FindBar::FindBar(QStackedWidget& editors, QWidget* parent)
    : QWidget(parent),
      m_editors(editors),
      m_field(named(new QLineEdit, "findText", "The text to find")),
      m_count(makeLabel({}, "quiet")),
      m_matchCase(makeButton("Aa", "findMatchCase", "Match upper and lower case")),
      m_wholeWord(makeButton("Word", "findWholeWord", "Match whole names only")),
      m_previous(makeButton("↑", "findPrevious", "Previous match (Shift+Return or Shift+F3)")),
      m_next(makeButton("↓", "findNext", "Next match (Return or F3)")),
      m_escapeInEditor(new QShortcut(Qt::Key_Escape, &editors)) {
    assemble();
    hide();

    const auto searchAnew = [this] {
        search();
        selectMatch(Direction::Here);
    };
    connect(m_field, &QLineEdit::textEdited, this, searchAnew);
    connect(m_matchCase, &QToolButton::toggled, this, searchAnew);
    connect(m_wholeWord, &QToolButton::toggled, this, searchAnew);
    const auto addMove = [&](QToolButton* button, const char* keys, Direction direction) {
        connect(button, &QToolButton::clicked, this, [this, direction] { selectMatch(direction); });
        connect(new QShortcut(QKeySequence(keys), &editors), &QShortcut::activated, this,
                [this, direction] {
                    if (isHidden()) {
                        open();
                    }
                    selectMatch(direction);
                });
    };
    addMove(m_next, "F3", Direction::Next);
    addMove(m_previous, "Shift+F3", Direction::Previous);
    connect(new QShortcut(QKeySequence("Ctrl+F"), &editors), &QShortcut::activated, this,
            &FindBar::open);
    m_escapeInEditor->setContext(Qt::WidgetWithChildrenShortcut);
    m_escapeInEditor->setEnabled(false);
    connect(m_escapeInEditor, &QShortcut::activated, this, &FindBar::dismiss);
    connect(&editors, &QStackedWidget::currentChanged, this, [this](int index) {
        if (index >= 0) {
            watch(editor());
            search();
        }
    });
    watch(editor());
}

void FindBar::assemble() {
    m_field->setProperty("role", "field");
    m_field->setPlaceholderText("find");
    m_field->setFocusPolicy(Qt::StrongFocus);
    m_field->setAcceptDrops(false);
    m_count->setObjectName("findCount");
    m_count->setAlignment(Qt::AlignCenter);
    m_count->setMinimumWidth(m_count->fontMetrics().horizontalAdvance("No matches") + 12);
    auto* close = makeButton("×", "findClose", "Close Find (Escape)");
    connect(close, &QToolButton::clicked, this, &FindBar::dismiss);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 2, 6, 4);
    row->setSpacing(0);
    row->addWidget(m_field, 1);
    row->addWidget(m_count);
    for (QToolButton* button : {m_previous, m_next, m_matchCase, m_wholeWord, close}) {
        button->setProperty("role", "compact");
        row->addWidget(button);
    }
    m_matchCase->setCheckable(true);
    m_wholeWord->setCheckable(true);
}

void FindBar::watch(CodeEditor& editor) {
    connect(&editor, &CodeEditor::textChanged, this, &FindBar::search, Qt::UniqueConnection);
    connect(&editor, &CodeEditor::selectionChanged, this, &FindBar::showCount,
            Qt::UniqueConnection);
    connect(editor.verticalScrollBar(), &QScrollBar::valueChanged, this, &FindBar::tintMatches,
            Qt::UniqueConnection);
}

CodeEditor& FindBar::editor() const {
    return *static_cast<CodeEditor*>(m_editors.currentWidget());
}

void FindBar::open() {
    const QString selected = editor().textCursor().selectedText();
    if (!selected.isEmpty() && !selected.contains(QChar::ParagraphSeparator)) {
        m_field->setText(selected);
    }
    show();
    m_escapeInEditor->setEnabled(true);
    m_field->setFocus();
    m_field->selectAll();
    search();
}

void FindBar::dismiss() {
    editor().setFocus();
    hide();
    m_escapeInEditor->setEnabled(false);
    m_matches.clear();
    for (CodeEditor* each : m_editors.findChildren<CodeEditor*>()) {
        each->setExtraSelections({});
    }
}

void FindBar::search() {
    if (isHidden()) {
        return;
    }
    m_matches = matchesIn(editor().document()->toRawText(),
                          {m_field->text(), m_matchCase->isChecked(), m_wholeWord->isChecked()});
    m_previous->setEnabled(!m_matches.empty());
    m_next->setEnabled(!m_matches.empty());
    tintMatches();
    showCount();
}

void FindBar::selectMatch(Direction direction) {
    QTextCursor cursor = editor().textCursor();
    if (m_matches.empty()) {
        // What matched a letter ago is no match now.
        cursor.setPosition(cursor.selectionStart());
        editor().setTextCursor(cursor);
        return;
    }
    const bool passSelected = direction == Direction::Next && cursor.hasSelection();
    auto match =
        std::ranges::lower_bound(m_matches, cursor.selectionStart() + (passSelected ? 1 : 0));
    if (direction == Direction::Previous) {
        match = std::prev(match == m_matches.begin() ? m_matches.end() : match);
    } else if (match == m_matches.end()) {
        match = m_matches.begin();
    }
    cursor = rangeIn(editor(), *match, m_field->text().size());
    editor().reveal(cursor.blockNumber() + 1);
    editor().setTextCursor(cursor);
}

void FindBar::tintMatches() {
    if (isHidden()) {
        return;
    }
    QTextCharFormat tint;
    tint.setBackground(Theme::current().movedTint);
    const qsizetype length = m_field->text().size();
    const int top = editor().cursorForPosition({0, 0}).position();
    // The editor scrolls during an edit, before the matches have been brought up to date.
    const int end = editor().document()->characterCount();
    QList<QTextEdit::ExtraSelection> tinted;
    for (auto match = std::ranges::lower_bound(m_matches, top - length);
         match != m_matches.end() && *match + length < end && tinted.size() < mostTintedMatches;
         ++match) {
        tinted.append({rangeIn(editor(), *match, length), tint});
    }
    editor().setExtraSelections(tinted);
}

void FindBar::showCount() {
    if (m_matches.empty()) {
        m_count->setText(m_field->text().isEmpty() ? "" : "No matches");
        return;
    }
    const QTextCursor cursor = editor().textCursor();
    const auto match = std::ranges::lower_bound(m_matches, cursor.selectionStart());
    const QString total = qtText(grouped(m_matches.size()));
    if (match != m_matches.end() && *match == cursor.selectionStart() &&
        cursor.selectionEnd() == *match + m_field->text().size()) {
        const auto number = static_cast<std::size_t>(match - m_matches.begin()) + 1;
        m_count->setText(qtText(grouped(number)) + " of " + total);
    } else {
        m_count->setText(total + (m_matches.size() == 1 ? " match" : " matches"));
    }
}

void FindBar::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::StyleChange) {
        tintMatches();
    }
    QWidget::changeEvent(event);
}

void FindBar::keyPressEvent(QKeyEvent* event) {
    switch (event->key()) {
    case Qt::Key_Escape:
        dismiss();
        break;
    case Qt::Key_Return:
    case Qt::Key_Enter:
        selectMatch(event->modifiers().testFlag(Qt::ShiftModifier) ? Direction::Previous
                                                                   : Direction::Next);
        break;
    case Qt::Key_Down:
        selectMatch(Direction::Next);
        break;
    case Qt::Key_Up:
        selectMatch(Direction::Previous);
        break;
    default:
        QWidget::keyPressEvent(event);
    }
}

} // namespace strideview
