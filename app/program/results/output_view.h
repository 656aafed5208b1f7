#pragma once

#include <QAbstractScrollArea>
#include <memory>

namespace strideview {

class Transcript;

/// What a program printed: the current step's part tinted, and what comes later faint. It draws
/// only the lines in sight, so the amount of output costs nothing.
class OutputView : public QAbstractScrollArea {
    Q_OBJECT

public:
    explicit OutputView(QWidget* parent = nullptr);

    /// Null before any run.
    void setTranscript(std::shared_ptr<const Transcript> transcript);
    /// Scrolls to the end of what had been printed by then.
    void setStep(std::size_t step);

    /// The tinted part.
    [[nodiscard]] QString stepText() const;
    /// Says what the looks of the text mean at this step.
    [[nodiscard]] QString hint() const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    [[nodiscard]] int lineAt(QPoint point) const;
    void paintLine(QPainter& painter, int line, int top) const;
    void follow();
    void copy() const;

    std::shared_ptr<const Transcript> m_transcript;
    std::size_t m_step = 0;
    /// The lines where the drag began and where it is.
    std::optional<std::pair<int, int>> m_selection;
};

} // namespace strideview
