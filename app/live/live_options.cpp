#include "app/live/live_options.h"

#include "app/look/widgets.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QSpinBox>
#include <cmath>

namespace strideview {

LiveOptions::LiveOptions(QWidget* parent)
    : QWidget(parent),
      m_layout(makeChoice(allLayouts, "liveLayout", "The layout on the device")),
      m_kernel(makeChoice(allKernels, "liveKernel", "The kernel to run")),
      m_slice(named(new QSpinBox, "slice", "The slice that is shown")),
      m_interop(named(new QCheckBox("CUDA–OpenGL interop"), "interop",
                      "Let the paint kernel write straight into the OpenGL texture")) {
    m_layout->setCurrentText(qtText(nameOf(Layout::Pitched)));
    m_kernel->setCurrentText(qtText(nameOf(Kernel::Relax)));
    m_slice->setFocusPolicy(Qt::StrongFocus);
    m_interop->setChecked(true);
    auto* tolerance =
        named(new QComboBox, "tolerance",
              "Run stops when the mean change per cell is this much of the value range");
    for (int exponent = -3; exponent >= -9; --exponent) {
        tolerance->addItem(QString("1e%1 of the range").arg(exponent), std::pow(10, exponent));
    }
    tolerance->setCurrentText("1e-6 of the range");
    auto* fullSpeed = named(new QCheckBox("Full speed"), "fullSpeed",
                            "Do not slow the first sweeps down for the eye");

    auto* form = new QFormLayout(this);
    form->setContentsMargins(0, 0, 0, 0);
    form->addRow(makeLabel("Layout", "heading"), m_layout);
    form->addRow(makeLabel("Kernel", "heading"), m_kernel);
    form->addRow(makeLabel("Stop at", "heading"), tolerance);
    form->addRow(makeLabel("Slice", "heading"), m_slice);
    form->addRow(fullSpeed);
    form->addRow(m_interop);
    adaptTo(1, false);

    connect(m_layout, &QComboBox::currentIndexChanged, this, &LiveOptions::jobChanged);
    connect(m_kernel, &QComboBox::currentIndexChanged, this, [=, this] {
        tolerance->setEnabled(kernel() == Kernel::Relax);
        fullSpeed->setEnabled(kernel() == Kernel::Relax);
        emit jobChanged();
    });
    connect(tolerance, &QComboBox::currentIndexChanged, this,
            [=, this] { emit toleranceChanged(tolerance->currentData().toDouble()); });
    connect(m_slice, &QSpinBox::valueChanged, this, &LiveOptions::sliceChanged);
    connect(fullSpeed, &QCheckBox::toggled, this, &LiveOptions::fullSpeedChanged);
    connect(m_interop, &QCheckBox::toggled, this, &LiveOptions::interopChanged);
}

Layout LiveOptions::chosenLayout() const {
    return allLayouts.at(static_cast<std::size_t>(m_layout->currentIndex()));
}

Kernel LiveOptions::kernel() const {
    return allKernels.at(static_cast<std::size_t>(m_kernel->currentIndex()));
}

void LiveOptions::adaptTo(std::size_t slices, bool interopPossible) {
    auto* form = static_cast<QFormLayout*>(layout());
    m_slice->setMaximum(static_cast<int>(slices - 1));
    form->setRowVisible(m_slice, slices > 1);
    form->setRowVisible(m_interop, interopPossible);
}

} // namespace strideview
