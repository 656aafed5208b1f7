#include "app/live/live_options.h"

#include "app/look/widgets.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QSlider>
#include <QSpinBox>
#include <cmath>

namespace strideview {
namespace {

QWidget* sliderWithNumber(QSlider* slider, QAbstractSpinBox* number) {
    number->setFocusPolicy(Qt::StrongFocus);
    number->setFixedWidth(72);
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(slider, 1);
    layout->addWidget(number);
    return row;
}

template <class Values, class Explain>
void explainEntries(QComboBox& box, const Values& values, const Explain& explain) {
    for (int index = 0; index < box.count(); ++index) {
        box.setItemData(index, qtText(explain(values.at(index))), Qt::ToolTipRole);
    }
}

} // namespace

LiveOptions::LiveOptions(QWidget* parent)
    : QWidget(parent),
      m_form(new QFormLayout(this)),
      m_layout(makeChoice(allLayouts, "liveLayout", "The layout on the device")),
      m_kernel(makeChoice(allKernels, "liveKernel", "The kernel to run")),
      m_tolerance(named(new QComboBox, "tolerance",
                        "Run stops when the mean change per cell is this much of the value range")),
      m_angle(named(new QDoubleSpinBox, "liveAngle", "The angle in degrees, anticlockwise")),
      m_slice(named(new QSpinBox, "slice", "The slice that is shown, from 0 (Up, Down)")),
      m_sliceSlider(named(new QSlider(Qt::Horizontal), "sliceSlider", "Move through the slices")),
      m_fullSpeed(named(new QCheckBox("Full speed"), "fullSpeed",
                        "Do not slow the first sweeps down for the eye")),
      m_interop(named(new QCheckBox("CUDA–OpenGL interop"), "interop",
                      "Let the paint kernel write straight into the OpenGL texture")) {
    explainEntries(*m_layout, allLayouts, summaryOf);
    explainEntries(*m_kernel, allKernels, purposeOf);
    m_layout->setCurrentText(qtText(nameOf(Layout::Pitched)));
    m_kernel->setCurrentText(qtText(nameOf(Kernel::Relax)));
    m_interop->setChecked(true);
    for (int exponent = -3; exponent >= -9; --exponent) {
        m_tolerance->addItem(QString("1e%1 of the range").arg(exponent), std::pow(10, exponent));
    }
    m_tolerance->setCurrentText("1e-6 of the range");
    auto* turn = named(new QSlider(Qt::Horizontal), "angleSlider", "Turn the input");
    turn->setRange(-180, 180);
    turn->setPageStep(15);
    m_angle->setRange(-360, 360);
    m_angle->setSuffix("°");
    m_angle->setButtonSymbols(QAbstractSpinBox::NoButtons);
    m_angleRow = sliderWithNumber(turn, m_angle);
    m_sliceRow = sliderWithNumber(m_sliceSlider, m_slice);

    m_form->setContentsMargins(0, 0, 0, 0);
    m_form->setVerticalSpacing(4);
    m_form->addRow(makeLabel("Layout", "heading"), m_layout);
    m_form->addRow(makeLabel("Kernel", "heading"), m_kernel);
    m_ownRow = new QWidget;
    auto* own = new QHBoxLayout(m_ownRow);
    own->setContentsMargins(0, 0, 0, 0);
    own->setSpacing(4);
    for (const bool fresh : {false, true}) {
        QToolButton* button =
            fresh
                ? makeButton("New", "newKernel", "Write or paste a kernel of your own")
                : makeButton("Open…", "openKernel", "Run the kernel of a .cu file on this matrix");
        button->setProperty("role", "outlined");
        button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        own->addWidget(button);
        connect(button, &QToolButton::clicked, this,
                [this, fresh] { emit ownKernelWanted(fresh); });
    }
    m_form->addRow(makeLabel("Your own", "heading"), m_ownRow);
    m_form->addRow(makeLabel("Stop at", "heading"), m_tolerance);
    m_form->addRow(makeLabel("Angle", "heading"), m_angleRow);
    m_form->addRow(makeLabel("Slice", "heading"), m_sliceRow);
    m_form->addRow(m_fullSpeed);
    m_form->addRow(m_interop);
    adaptTo(1, false);
    offerKernelOptions();

    connect(m_layout, &QComboBox::currentIndexChanged, this, &LiveOptions::jobChanged);
    connect(m_kernel, &QComboBox::currentIndexChanged, this, &LiveOptions::offerKernelOptions);
    connect(m_kernel, &QComboBox::currentIndexChanged, this, &LiveOptions::jobChanged);
    connect(m_tolerance, &QComboBox::currentIndexChanged, this,
            [this] { emit toleranceChanged(m_tolerance->currentData().toDouble()); });
    connect(turn, &QSlider::valueChanged, m_angle, &QDoubleSpinBox::setValue);
    connect(m_angle, &QDoubleSpinBox::valueChanged, this, [this, turn](double degrees) {
        const QSignalBlocker quiet(turn);
        turn->setValue(qRound(std::remainder(degrees, 360)));
        emit angleChanged(degrees);
    });
    connect(m_sliceSlider, &QSlider::valueChanged, m_slice, &QSpinBox::setValue);
    connect(m_slice, &QSpinBox::valueChanged, m_sliceSlider, &QSlider::setValue);
    connect(m_slice, &QSpinBox::valueChanged, this, &LiveOptions::sliceChanged);
    connect(m_fullSpeed, &QCheckBox::toggled, this, &LiveOptions::fullSpeedChanged);
    connect(m_interop, &QCheckBox::toggled, this, &LiveOptions::interopChanged);
    m_angle->setValue(30);
}

Layout LiveOptions::chosenLayout() const {
    return allLayouts.at(static_cast<std::size_t>(m_layout->currentIndex()));
}

Kernel LiveOptions::kernel() const {
    return allKernels.at(static_cast<std::size_t>(m_kernel->currentIndex()));
}

double LiveOptions::angle() const {
    return m_angle->value();
}

std::size_t LiveOptions::slice() const {
    return static_cast<std::size_t>(m_slice->value());
}

void LiveOptions::setSlice(std::size_t slice) {
    m_slice->setValue(static_cast<int>(slice));
}

void LiveOptions::suitRaggedRows() {
    const QSignalBlocker quiet(this);
    if (!holdsRagged(chosenLayout())) {
        m_layout->setCurrentText(qtText(nameOf(Layout::JaggedSlab)));
    }
    if (kernel() != Kernel::Copy) {
        m_kernel->setCurrentText(qtText(nameOf(Kernel::RowBounds)));
    }
}

void LiveOptions::setOwnKernel(bool own) {
    m_own = own;
    offerKernelOptions();
}

void LiveOptions::offerKernelOptions() {
    for (QWidget* row : std::initializer_list<QWidget*>{m_layout, m_kernel, m_ownRow}) {
        m_form->setRowVisible(row, !m_own);
    }
    m_form->setRowVisible(m_tolerance, !m_own && sweeps(kernel()));
    m_form->setRowVisible(m_fullSpeed, m_own || sweeps(kernel()));
    m_form->setRowVisible(m_angleRow, !m_own && kernel() == Kernel::Rotate);
}

void LiveOptions::adaptTo(std::size_t slices, bool interopPossible) {
    m_slice->setMaximum(static_cast<int>(slices - 1));
    m_sliceSlider->setMaximum(m_slice->maximum());
    m_form->setRowVisible(m_sliceRow, slices > 1);
    m_form->setRowVisible(m_interop, interopPossible);
}

} // namespace strideview
