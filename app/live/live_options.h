#pragma once

#include "core/layout/layout.h"
#include "kernels/kernel.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QSlider;
class QSpinBox;

namespace strideview {

/// The part of the Live view's side panel that says what runs, and which slice is shown.
class LiveOptions : public QWidget {
    Q_OBJECT

public:
    explicit LiveOptions(QWidget* parent = nullptr);

    [[nodiscard]] Layout chosenLayout() const;
    [[nodiscard]] Kernel kernel() const;
    /// In degrees.
    [[nodiscard]] double angle() const;
    [[nodiscard]] std::size_t slice() const;
    void setSlice(std::size_t slice);
    /// Changes a layout or a kernel that cannot take ragged rows, and emits nothing.
    void suitRaggedRows();
    /// A user's own kernel has its layout chosen elsewhere.
    void setOwnKernel(bool own);
    /// Offers only what a session can use.
    void adaptTo(std::size_t slices, bool interopPossible);

signals:
    void jobChanged();
    void toleranceChanged(double fraction);
    void sliceChanged(int slice);
    void fullSpeedChanged(bool fullSpeed);
    void interopChanged(bool wanted);
    void angleChanged(double degrees);
    /// The user wants to write a kernel or, if it is not to be `fresh`, to open one.
    void ownKernelWanted(bool fresh);

private:
    void offerKernelOptions();

    QFormLayout* m_form;
    QComboBox* m_layout;
    QComboBox* m_kernel;
    QWidget* m_ownRow = nullptr;
    bool m_own = false;
    QComboBox* m_tolerance;
    QDoubleSpinBox* m_angle;
    QWidget* m_angleRow = nullptr;
    QSpinBox* m_slice;
    QSlider* m_sliceSlider;
    QWidget* m_sliceRow = nullptr;
    QCheckBox* m_fullSpeed;
    QCheckBox* m_interop;
};

} // namespace strideview
