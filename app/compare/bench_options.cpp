#include "app/compare/bench_options.h"

#include "app/bench/sizes.h"
#include "app/look/widgets.h"
#include "core/base/error.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QLineEdit>

namespace strideview {

BenchOptions::BenchOptions(QWidget* parent)
    : QWidget(parent),
      m_form(new QFormLayout(this)),
      m_sweep(
          makeButton("Sweep of sizes", "compareSweep", "Measure random matrices of several sizes")),
      m_sizes(named(new QLineEdit, "sweepSizes",
                    "Sizes, such as 256, 100x200, 3000x32x32: squares, rows by columns, and "
                    "stacks. Return measures them.")),
      m_type(makeChoice(allElementTypes, "sweepType", "The element type of the sweep")),
      m_kernel(makeChoice(allKernels, "compareKernel", "The kernel to time")),
      m_measure(makeButton("Measure", "measure", "Start or stop measuring (Space)")),
      m_shownSize(named(new QComboBox, "shownSize",
                        "All sizes as lines, or one as bars (PageUp, PageDown, Escape)")),
      m_pinned(named(new QCheckBox("Pinned copies"), "sweepPinned",
                     "Draw uploads and downloads from pinned memory, not pageable")),
      m_tuned(named(new QCheckBox("Tuned kernels"), "sweepTuned",
                    "Draw the kernel's tuned form, in the layouts that have one")) {
    m_sizes->setProperty("role", "field");
    m_sizes->setFocusPolicy(Qt::StrongFocus);
    m_type->setCurrentText(qtText(nameOf(ElementType::Float32)));
    for (int index = 0; index < m_kernel->count(); ++index) {
        m_kernel->setItemData(index, qtText(purposeOf(allKernels.at(index))), Qt::ToolTipRole);
    }
    m_measure->setProperty("role", "primary");
    m_measure->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    m_shownSize->addItem("all sizes");
    m_shownSize->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QLabel* key = makeLabel("Times are medians, and a whisker spans the middle half of the "
                            "samples. Layouts tie (=) if their whiskers overlap or their medians "
                            "are within " +
                                QString::number(100 * tieMargin) +
                                "%. The dashed red line is the ceiling, measured in the same run.",
                            "quiet");
    key->setWordWrap(true);
    key->setStyleSheet("font-size: 12px;");

    m_form->setContentsMargins(0, 0, 0, 4);
    m_form->setVerticalSpacing(6);
    m_form->addRow(makeModes());
    m_form->addRow(m_sizes);
    m_form->addRow(makeLabel("Type", "heading"), m_type);
    m_form->addRow(makeLabel("Kernel", "heading"), m_kernel);
    m_form->addRow(makeCandidates());
    m_form->addRow(m_measure);
    m_form->addRow(makeLabel("Show", "heading"), m_shownSize);
    m_form->addRow(m_pinned);
    m_form->addRow(m_tuned);
    m_form->addRow(key);
    showRows();
    connectControls();
}

QWidget* BenchOptions::makeModes() {
    auto* modes = new QWidget;
    auto* row = new QHBoxLayout(modes);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(4);
    QToolButton* matrix =
        makeButton("This matrix", "compareMatrix", "Measure the matrix that is open");
    for (QToolButton* button : {matrix, m_sweep}) {
        button->setProperty("role", "outlined");
        button->setStyleSheet("padding: 4px;");
        button->setCheckable(true);
        button->setAutoExclusive(true);
        button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        row->addWidget(button);
    }
    matrix->setChecked(true);
    return modes;
}

QWidget* BenchOptions::makeCandidates() {
    auto* boxes = new QWidget;
    auto* grid = new QGridLayout(boxes);
    grid->setContentsMargins(0, 2, 0, 4);
    grid->setVerticalSpacing(4);
    grid->addWidget(makeLabel("Layouts", "heading"), 0, 0, 1, 2);
    for (const Candidate candidate : allCandidates) {
        const QString name = qtText(nameOf(candidate));
        auto* box =
            named(new QCheckBox(name), qPrintable("compare-" + name), qtText(summaryOf(candidate)));
        box->setAccessibleName(name);
        // The last two names are too long to share a line.
        const int place = static_cast<int>(m_candidates.size());
        if (place < 6) {
            grid->addWidget(box, 1 + place / 2, place % 2);
        } else {
            grid->addWidget(box, place - 2, 0, 1, 2);
        }
        connect(box, &QCheckBox::toggled, this, &BenchOptions::requestChanged);
        m_candidates.push_back(box);
    }
    return boxes;
}

void BenchOptions::connectControls() {
    connect(m_sweep, &QToolButton::toggled, this, [this] {
        showRows();
        emit requestChanged();
    });
    connect(m_sizes, &QLineEdit::editingFinished, this, &BenchOptions::requestChanged);
    connect(m_sizes, &QLineEdit::returnPressed, this, &BenchOptions::sizesEntered);
    connect(m_type, &QComboBox::currentIndexChanged, this, &BenchOptions::requestChanged);
    connect(m_kernel, &QComboBox::currentIndexChanged, this, &BenchOptions::requestChanged);
    connect(m_measure, &QToolButton::clicked, this, &BenchOptions::measurePressed);
    connect(m_shownSize, &QComboBox::currentIndexChanged, this, [this] {
        showRows();
        emit viewingChanged();
    });
    connect(m_pinned, &QCheckBox::toggled, this, &BenchOptions::viewingChanged);
    connect(m_tuned, &QCheckBox::toggled, this, &BenchOptions::viewingChanged);
}

void BenchOptions::showRows() {
    for (QWidget* row :
         std::initializer_list<QWidget*>{m_sizes, m_type, m_shownSize, m_pinned, m_tuned}) {
        m_form->setRowVisible(row, sweep());
    }
    m_pinned->setEnabled(!shownSize());
    m_tuned->setEnabled(!shownSize());
}

bool BenchOptions::sweep() const {
    return m_sweep->isChecked();
}

Kernel BenchOptions::kernel() const {
    return allKernels.at(static_cast<std::size_t>(m_kernel->currentIndex()));
}

void BenchOptions::suit(const Shape& shape, bool ragged) {
    const QSignalBlocker quiet(this);
    if (const Kernel usual = defaultKernel(shape, ragged);
        std::exchange(m_usualKernel, usual) != usual) {
        m_kernel->setCurrentText(qtText(nameOf(usual)));
    }
    if (const std::vector<Candidate> usual = defaultCandidates(shape, kernel());
        std::exchange(m_usualCandidates, usual) != usual) {
        for (std::size_t index = 0; index < allCandidates.size(); ++index) {
            m_candidates[index]->setChecked(std::ranges::count(usual, allCandidates[index]) > 0);
        }
    }
    m_candidates.back()->setVisible(kernel() == Kernel::Rotate);
}

BenchRequest BenchOptions::requestFor(const Source& source, DeviceChoice device) {
    BenchRequest request;
    if (sweep()) {
        if (!m_sizes->isModified()) {
            m_sizes->setText(device == DeviceChoice::Gpu ? "256, 512, 1024, 2048, 4096, 8192"
                                                         : "32, 64, 128, 256, 512, 1024");
        }
        request.sizes = parseSizes(m_sizes->text().toStdString());
        request.type = allElementTypes.at(static_cast<std::size_t>(m_type->currentIndex()));
        suit(std::ranges::max(request.sizes, {}, &Shape::slices), false);
    } else {
        request.matrix = source.matrix;
        request.name = source.name.toStdString();
        suit(source.matrix->shape(), source.matrix->isRagged());
    }
    request.kernel = kernel();
    for (std::size_t index = 0; index < allCandidates.size(); ++index) {
        if (m_candidates[index]->isChecked() && !m_candidates[index]->isHidden()) {
            request.candidates.push_back(allCandidates[index]);
        }
    }
    if (request.candidates.empty()) {
        throw Error("no layout is ticked");
    }
    return request;
}

void BenchOptions::offerSizes(const QStringList& sizes) {
    const QSignalBlocker quiet(this);
    // Entries that are already right stay, so that an open list is not disturbed.
    int right = 0;
    while (right < sizes.size() && m_shownSize->itemText(right + 1) == sizes[right]) {
        ++right;
    }
    if (m_shownSize->currentIndex() > right) {
        m_shownSize->setCurrentIndex(0);
    }
    while (m_shownSize->count() > right + 1) {
        m_shownSize->removeItem(right + 1);
    }
    m_shownSize->addItems(sizes.mid(right));
}

std::optional<std::size_t> BenchOptions::shownSize() const {
    const int entry = m_shownSize->currentIndex();
    return entry > 0 ? std::optional<std::size_t>(entry - 1) : std::nullopt;
}

void BenchOptions::showSize(std::optional<std::size_t> size) {
    m_shownSize->setCurrentIndex(
        std::min(size ? static_cast<int>(*size) + 1 : 0, m_shownSize->count() - 1));
}

SweepForms BenchOptions::forms() const {
    return {m_pinned->isChecked(), m_tuned->isChecked()};
}

void BenchOptions::setMeasureText(const QString& text) {
    m_measure->setText(text);
}

} // namespace strideview
