#pragma once

#include "core/layout/layout.h"
#include "kernels/kernel.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QSpinBox;

namespace strideview {

/// The Live view's side panel.
class LiveOptions : public QWidget {
    Q_OBJECT

public:
    explicit LiveOptions(QWidget* parent = nullptr);

    [[nodiscard]] Layout chosenLayout() const;
    [[nodiscard]] Kernel kernel() const;
    /// Offers only what a session can use.
    void adaptTo(std::size_t slices, bool interopPossible);

signals:
    void jobChanged();
    void toleranceChanged(double fraction);
    void sliceChanged(int slice);
    void fullSpeedChanged(bool fullSpeed);
    void interopChanged(bool wanted);

private:
    QComboBox* m_layout;
    QComboBox* m_kernel;
    QSpinBox* m_slice;
    QCheckBox* m_interop;
};

} // namespace strideview
