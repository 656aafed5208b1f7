#pragma once

#include <QWidget>

class QLineEdit;
class QPlainTextEdit;
class QSpinBox;
class QToolButton;

namespace strideview {

struct ProgramRequest;

/// The row with Run, Stop and the arguments. It also makes the page for the input and time limit.
class RunControls : public QWidget {
    Q_OBJECT

public:
    /// `gpuObstacle` says why there is no GPU; it is empty if there is one.
    explicit RunControls(const QString& gpuObstacle, QWidget* parent = nullptr);

    [[nodiscard]] QWidget* inputPage() const { return m_inputPage; }
    /// Sets the arguments, the input and the limits.
    void fill(ProgramRequest& request) const;
    /// A kernel without a main() has no arguments.
    void setKernel(bool kernel);
    void setRunning(bool running);
    /// Empties the arguments and the input.
    void clear();

signals:
    void runWanted(bool onGpu);
    void stopWanted();
    void edited();

private:
    QWidget* makeInputPage();

    QToolButton* m_stop;
    QLineEdit* m_arguments;
    QPlainTextEdit* m_input;
    QSpinBox* m_timeLimit;
    QWidget* m_inputPage;
};

} // namespace strideview
