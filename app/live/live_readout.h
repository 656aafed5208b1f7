#pragma once

#include <QFrame>
#include <optional>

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

    /// `shape` is the active picture's. A user's own kernel has a name, which is empty before its
    /// first run, in place of `kernel`.
    void refresh(Kernel kernel, const std::optional<QString>& ownName, const Shape& shape);

signals:
    void runToggled();
    void copyWanted();

private:
    QLayout* makeTransport();
    [[nodiscard]] QString selectionText(const Shape& shape) const;
    [[nodiscard]] QString progressText(Kernel kernel) const;
    [[nodiscard]] QString ownProgressText(const QString& name) const;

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
