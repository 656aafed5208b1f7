#pragma once

#include "app/jobs/run_job.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QSpinBox;

namespace strideview {

/// Which layouts and which kernel the Steps view records.
class RunOptions : public QWidget {
    Q_OBJECT

public:
    explicit RunOptions(QWidget* parent = nullptr);

    [[nodiscard]] RunRequest request() const;

signals:
    void changed();

private:
    std::vector<std::pair<Layout, QCheckBox*>> m_layouts;
    QComboBox* m_kernel;
    QSpinBox* m_sweeps;
};

} // namespace strideview
