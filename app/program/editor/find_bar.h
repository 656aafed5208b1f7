#pragma once

#include <QWidget>
#include <vector>

class QLabel;
class QLineEdit;
class QShortcut;
class QStackedWidget;
class QToolButton;

namespace strideview {

class CodeEditor;

/// Finds text in whichever CodeEditor of a stack is on show. The current match is the editor's
/// selection, and the others are tinted. The bar is hidden until it is opened.
class FindBar : public QWidget {
    Q_OBJECT

public:
    explicit FindBar(QStackedWidget& editors, QWidget* parent = nullptr);

    /// Takes the keys. A selection within one line becomes the text to find.
    void open();

protected:
    void changeEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    enum class Direction : std::uint8_t { Here, Next, Previous };

    void assemble();
    void watch(CodeEditor& editor);
    [[nodiscard]] CodeEditor& editor() const;
    void dismiss();
    void search();
    /// Goes round at the ends of the text.
    void selectMatch(Direction direction);
    void tintMatches();
    void showCount();

    QStackedWidget& m_editors;
    QLineEdit* m_field;
    QLabel* m_count;
    QToolButton* m_matchCase;
    QToolButton* m_wholeWord;
    QToolButton* m_previous;
    QToolButton* m_next;
    QShortcut* m_escapeInEditor;
    /// Where they start. Empty while the bar is closed.
    std::vector<int> m_matches;
};

} // namespace strideview
