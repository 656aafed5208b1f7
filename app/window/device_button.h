#pragma once

#include "app/jobs/background_job.h"
#include "core/device/gpu.h"
#include "kernels/backend.h"

#include <QToolButton>

namespace strideview {

/// Names the device in use, and offers the other. The driver takes a while to start, so the window
/// begins on the simulated device and moves to the GPU once that has answered.
class DeviceButton : public QToolButton {
    Q_OBJECT

public:
    explicit DeviceButton(DeviceChoice wanted, QWidget* parent = nullptr);

    /// Never Auto.
    [[nodiscard]] DeviceChoice device() const { return m_device; }
    [[nodiscard]] bool surveying() const { return m_survey.running(); }
    /// Why no GPU can be used; empty if one can, or while that is not known.
    [[nodiscard]] const QString& obstacle() const { return m_obstacle; }

signals:
    void changed();

private:
    void offer(const GpuSurvey& survey);
    void choose(DeviceChoice device);

    DeviceChoice m_wanted;
    DeviceChoice m_device = DeviceChoice::Simulated;
    QString m_obstacle;
    QAction* m_gpu;
    QAction* m_simulated;
    BackgroundJob m_survey;
};

} // namespace strideview
