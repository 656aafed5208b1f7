#pragma once

#include "app/jobs/run_job.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QLabel;
class QSpinBox;

namespace strideview {

/// Which layouts and which kernel the Steps view records.
class RunOptions : public QWidget {
    Q_OBJECT

public:
    explicit RunOptions(QWidget* parent = nullptr);

    [[nodiscard]] RunRequest request() const;
    /// Turns off what cannot hold a ragged list while `matrix` is one, and brings the earlier
    /// choices back after it. Does not emit changed().
    void suit(const Matrix& matrix);

signals:
    void changed();

private:
    QCheckBox* addLayout(Layout layout);
    void choose(const RunRequest& request);
    void showKernelControls();

    std::vector<std::pair<Layout, QCheckBox*>> m_layouts;
    QComboBox* m_kernel;
    QLabel* m_argumentName;
    QSpinBox* m_sweeps;
    QDoubleSpinBox* m_angle;
    /// Set while the matrix is ragged.
    std::optional<RunRequest> m_beforeRagged;
};

} // namespace strideview
