#pragma once

#include <QFrame>

class QLabel;
class QToolButton;

namespace strideview {

/// A strip that stays for as long as what it says is true, with buttons that deal with it.
class NoticeBar : public QFrame {
public:
    /// The name goes to its text.
    explicit NoticeBar(const char* objectName, QWidget* parent = nullptr);

    QToolButton* addButton(const QString& text, const char* objectName, const QString& description);
    /// Empty hides it.
    void setText(const QString& text);

private:
    QLabel* m_text;
};

} // namespace strideview
