#pragma once

#include "app/live/frames/frame_batch.h"

#include <QFrame>

class QLabel;
class QToolButton;

namespace strideview {

/// Stands above the result of a user's own kernel. It says how that differs from the reference, and
/// leads from a cell to the reason for its value.
class MismatchBar : public QFrame {
    Q_OBJECT

public:
    explicit MismatchBar(QWidget* parent = nullptr);

    void follow(const Readings& readings, bool hasReference, bool inColour, bool selected);

signals:
    void referenceWanted();
    void jumpWanted(strideview::Jump jump);
    void whyWanted();

private:
    QToolButton* addButton(const QString& text, const char* name, const QString& description);

    QLabel* m_sign;
    QLabel* m_summary;
    QToolButton* m_open;
    QToolButton* m_worst;
    QToolButton* m_next;
    QToolButton* m_why;
};

} // namespace strideview
