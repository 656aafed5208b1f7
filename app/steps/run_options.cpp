#include "app/steps/run_options.h"

#include "app/look/widgets.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QSpinBox>

namespace strideview {

RunOptions::RunOptions(QWidget* parent)
    : QWidget(parent),
      m_kernel(makeChoice(allKernels, "kernel", "The kernel to launch")),
      m_sweeps(named(new QSpinBox, "sweeps", "How many times relax is launched")) {
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setVerticalSpacing(5);
    grid->addWidget(makeLabel("Layouts", "heading"), 0, 0, 1, 3);
    // In the order in which they are recorded and drawn.
    for (const Layout layout :
         {Layout::Flat, Layout::Jagged, Layout::Pitched, Layout::Stacked, Layout::StackedPitched}) {
        const std::string name(nameOf(layout));
        auto* box = named(new QCheckBox(qtText(name)), name.c_str(), qtText(summaryOf(layout)));
        box->setChecked(layout == Layout::Jagged || layout == Layout::Pitched);
        const auto place = static_cast<int>(m_layouts.size());
        grid->addWidget(box, 1 + place / 3, place % 3, 1, layout == Layout::StackedPitched ? 2 : 1);
        m_layouts.emplace_back(layout, box);
        connect(box, &QCheckBox::toggled, this, &RunOptions::changed);
    }

    m_sweeps->setRange(1, 100'000);
    m_sweeps->setPrefix("× ");
    m_sweeps->setKeyboardTracking(false);
    m_sweeps->setFocusPolicy(Qt::StrongFocus);
    m_sweeps->hide();
    auto* kernelRow = new QHBoxLayout;
    kernelRow->setSpacing(10);
    kernelRow->addWidget(makeLabel("Kernel", "heading"));
    kernelRow->addWidget(m_kernel, 1);
    kernelRow->addWidget(m_sweeps);
    grid->setRowMinimumHeight(3, 2);
    grid->addLayout(kernelRow, 4, 0, 1, 3);
    connect(m_sweeps, &QSpinBox::valueChanged, this, &RunOptions::changed);
    connect(m_kernel, &QComboBox::currentIndexChanged, this, [this] {
        m_sweeps->setVisible(request().kernel == Kernel::Relax);
        emit changed();
    });
}

RunRequest RunOptions::request() const {
    RunRequest request;
    for (const auto& [layout, box] : m_layouts) {
        if (box->isChecked()) {
            request.layouts.push_back(layout);
        }
    }
    request.kernel = allKernels.at(static_cast<std::size_t>(m_kernel->currentIndex()));
    request.iterations =
        request.kernel == Kernel::Relax ? static_cast<std::size_t>(m_sweeps->value()) : 1;
    request.keepResult = false;
    return request;
}

} // namespace strideview
