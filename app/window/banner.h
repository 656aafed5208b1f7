#pragma once

#include <QFrame>

class QLabel;

namespace strideview {

/// A message across the top of the window. It blocks nothing, and stays until it is dismissed or
/// out of date.
class Banner : public QFrame {
    Q_OBJECT

public:
    explicit Banner(QWidget* parent = nullptr);

    void showProblem(const QString& message);
    /// Added to the notices already shown; never hides a problem.
    void showNotice(const QString& message);

private:
    void display(const char* role, const QString& text);

    QLabel* m_text;
};

} // namespace strideview
