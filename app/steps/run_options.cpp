#include "app/steps/run_options.h"

#include "app/look/widgets.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QLabel>
#include <QSpinBox>

namespace strideview {

RunOptions::RunOptions(QWidget* parent)
    : QWidget(parent),
      m_kernel(makeChoice(allKernels, "kernel", "The kernel to launch")),
      m_argumentName(makeLabel({}, "heading")),
      m_sweeps(named(new QSpinBox, "sweeps", "How many sweeps are made")),
      m_angle(named(new QDoubleSpinBox, "angle", "Degrees that rotate turns anticlockwise")) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(5);
    column->addWidget(makeLabel("Layouts", "heading"));
    // In the order in which they are recorded and drawn.
    auto* shortNames = new QHBoxLayout;
    for (const Layout layout : {Layout::Flat, Layout::Jagged, Layout::Pitched}) {
        shortNames->addWidget(addLayout(layout));
    }
    column->addLayout(shortNames);
    auto* longNames = new QGridLayout;
    int place = 0;
    for (const Layout layout :
         {Layout::Stacked, Layout::StackedPitched, Layout::JaggedSlab, Layout::StackedTexture}) {
        longNames->addWidget(addLayout(layout), place / 2, place % 2);
        ++place;
    }
    column->addLayout(longNames);

    m_sweeps->setRange(1, 100'000);
    m_angle->setRange(-360, 360);
    m_angle->setDecimals(1);
    m_angle->setSingleStep(15);
    m_angle->setSuffix("°");
    m_angle->setValue(30);
    auto* kernelRows = new QGridLayout;
    kernelRows->setHorizontalSpacing(10);
    kernelRows->setColumnStretch(1, 1);
    kernelRows->addWidget(makeLabel("Kernel", "heading"), 0, 0);
    kernelRows->addWidget(m_kernel, 0, 1);
    kernelRows->addWidget(m_argumentName, 1, 0);
    for (QAbstractSpinBox* box : std::array<QAbstractSpinBox*, 2>{m_sweeps, m_angle}) {
        box->setKeyboardTracking(false);
        box->setFocusPolicy(Qt::StrongFocus);
        kernelRows->addWidget(box, 1, 1);
    }
    column->addSpacing(2);
    column->addLayout(kernelRows);
    showKernelControls();
    connect(m_sweeps, &QSpinBox::valueChanged, this, &RunOptions::changed);
    connect(m_angle, &QDoubleSpinBox::valueChanged, this, &RunOptions::changed);
    connect(m_kernel, &QComboBox::currentIndexChanged, this, [this] {
        showKernelControls();
        emit changed();
    });
}

QCheckBox* RunOptions::addLayout(Layout layout) {
    const std::string name(nameOf(layout));
    auto* box = named(new QCheckBox(qtText(name)), name.c_str(), qtText(summaryOf(layout)));
    box->setChecked(layout == Layout::Jagged || layout == Layout::Pitched);
    m_layouts.emplace_back(layout, box);
    connect(box, &QCheckBox::toggled, this, &RunOptions::changed);
    return box;
}

void RunOptions::showKernelControls() {
    const Kernel kernel = request().kernel;
    m_argumentName->setText(sweeps(kernel) ? "Sweeps" : "Angle");
    m_argumentName->setVisible(sweeps(kernel) || kernel == Kernel::Rotate);
    m_sweeps->setVisible(sweeps(kernel));
    m_angle->setVisible(kernel == Kernel::Rotate);
}

RunRequest RunOptions::request() const {
    RunRequest request;
    for (const auto& [layout, box] : m_layouts) {
        if (box->isChecked()) {
            request.layouts.push_back(layout);
        }
    }
    request.kernel = allKernels.at(static_cast<std::size_t>(m_kernel->currentIndex()));
    request.iterations = sweeps(request.kernel) ? static_cast<std::size_t>(m_sweeps->value()) : 1;
    request.keepResult = false;
    request.angle = request.kernel == Kernel::Rotate ? m_angle->value() : 0;
    return request;
}

void RunOptions::suit(const Matrix& matrix) {
    if (matrix.isRagged() == m_beforeRagged.has_value()) {
        return;
    }
    for (const auto& [layout, box] : m_layouts) {
        const bool possible = !matrix.isRagged() || holdsRagged(layout);
        box->setEnabled(possible);
        box->setToolTip(possible ? qtText(summaryOf(layout))
                                 : asSentence(qtText(obstacleTo(layout, Kernel::Copy, matrix))));
    }
    if (m_beforeRagged) {
        choose(*std::exchange(m_beforeRagged, std::nullopt));
        return;
    }
    RunRequest wanted = m_beforeRagged.emplace(request());
    std::erase_if(wanted.layouts, [](Layout layout) { return !holdsRagged(layout); });
    if (wanted.layouts.empty()) {
        wanted.layouts = {Layout::Jagged};
    }
    if (!obstacleTo(Layout::JaggedSlab, wanted.kernel, matrix).empty()) {
        wanted.kernel = Kernel::Copy;
    }
    choose(wanted);
}

void RunOptions::choose(const RunRequest& request) {
    const QSignalBlocker quiet(this);
    for (const auto& [layout, box] : m_layouts) {
        box->setChecked(std::ranges::count(request.layouts, layout) > 0);
    }
    m_kernel->setCurrentText(qtText(nameOf(request.kernel)));
}

} // namespace strideview
