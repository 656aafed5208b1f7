#pragma once

#include <QWidget>

class QLineEdit;
class QPlainTextEdit;
class QSpinBox;
class QToolButton;

namespace strideview {

struct ProgramRequest;

/// The row with Run, Stop and the arguments. It also makes the page for the input, the build's
/// options and the time limit.
class RunControls : public QWidget {
    Q_OBJECT

public:
    /// `gpuObstacle` says why there is no GPU; it is empty if there is one.
    explicit RunControls(const QString& gpuObstacle, QWidget* parent = nullptr);

    [[nodiscard]] QWidget* inputPage() const { return m_inputPage; }
    /// Sets the arguments, the input and the limits.
    void fill(ProgramRequest& request) const;
    /// The program's other files and nvcc's options, as they are typed.
    [[nodiscard]] QString buildOptions() const;
    void setBuildOptions(const QString& options);
    /// A kernel without a main() has no arguments.
    void setKernel(bool kernel);
    void setRunning(bool running);
    /// Empties the arguments, the input and the options.
    void clear();

signals:
    void runWanted(bool onGpu);
    void stopWanted();
    void edited();
    void buildOptionsEdited();

private:
    QWidget* makeInputPage();

    QToolButton* m_stop;
    QLineEdit* m_arguments;
    QPlainTextEdit* m_input;
    QLineEdit* m_buildOptions;
    QSpinBox* m_timeLimit;
    QWidget* m_inputPage;
};

} // namespace strideview
