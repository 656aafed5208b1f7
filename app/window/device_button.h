#pragma once

#include "kernels/backend.h"

#include <QToolButton>

namespace strideview {

/// Names the device in use, and offers the other or says why there is none.
class DeviceButton : public QToolButton {
    Q_OBJECT

public:
    explicit DeviceButton(DeviceChoice wanted, QWidget* parent = nullptr);

    /// Never Auto.
    [[nodiscard]] DeviceChoice device() const { return m_device; }
    /// "No GPU: ..."; empty if there is one.
    [[nodiscard]] const QString& obstacle() const { return m_obstacle; }

signals:
    void changed();

private:
    DeviceChoice m_device = DeviceChoice::Simulated;
    QString m_obstacle;
};

} // namespace strideview
