#pragma once

#include <QFrame>

class QLabel;
class QToolButton;

namespace strideview {

class GlyphButton;
class LiveController;
enum class Kernel : std::uint8_t;
struct Shape;

/// The rows below the pictures: the hovered and the selected cell, and the run with its buttons.
class LiveReadout : public QWidget {
    Q_OBJECT

public:
    explicit LiveReadout(LiveController& controller, QWidget* parent = nullptr);

    /// `shape` is the active picture's.
    void refresh(Kernel kernel, const Shape& shape);

signals:
    void runToggled();
    void copyWanted();

private:
    QLayout* makeTransport();
    [[nodiscard]] QString selectionText(const Shape& shape) const;
    [[nodiscard]] QString progressText(Kernel kernel) const;

    LiveController& m_controller;
    QLabel* m_hover;
    QLabel* m_selection;
    QToolButton* m_copy;
    GlyphButton* m_run = nullptr;
    QToolButton* m_step = nullptr;
    QLabel* m_progress;
    QLabel* m_rates;
};

} // namespace strideview
