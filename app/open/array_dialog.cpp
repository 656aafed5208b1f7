#include "app/open/array_dialog.h"

#include "app/look/widgets.h"
#include "app/style/theme.h"
#include "core/base/text.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QHeaderView>
#include <QPushButton>
#include <QTreeWidget>
#include <fmt/core.h>

namespace strideview {
namespace {

std::vector<ArrayEntry> loadableFirst(std::vector<ArrayEntry> arrays) {
    const std::vector<ArrayEntry> all = arrays;
    const auto refused = [](const ArrayEntry& array) { return !array.problem.empty(); };
    std::ranges::copy_if(all, std::ranges::remove_if(arrays, refused).begin(), refused);
    return arrays;
}

} // namespace

ArrayDialog::ArrayDialog(const QString& fileName, std::vector<ArrayEntry> arrays,
                         const ReadOptions& current, QWidget* parent)
    : QDialog(parent),
      m_arrays(loadableFirst(std::move(arrays))),
      m_list(named(new QTreeWidget, "arrayList", "The arrays in the file")),
      m_axis(named(new QComboBox, "sliceAxis", "The axis that holds the slices")),
      m_problem(new ElidedLabel("quiet")) {
    const bool several = m_arrays.size() > 1;
    setObjectName("arrayDialog");
    setWindowTitle(several ? "Choose an array" : "Choose the slice axis");
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(520);
    auto* title = new ElidedLabel("title");
    title->setText(several ? fileName
                           : fileName + qtText(" · " + m_arrays[0].shapeText() + " as stored"));
    m_problem->setObjectName("arrayProblem");

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Open | QDialogButtonBox::Cancel);
    m_open = buttons->button(QDialogButtonBox::Open);
    m_open->setObjectName("arrayOpen");
    auto* form = new QFormLayout(this);
    form->setContentsMargins(16, 14, 16, 14);
    form->setSpacing(10);
    form->addRow(title);
    form->addRow(m_list);
    form->addRow("&Slices", m_axis);
    form->addRow(m_problem);
    form->addRow(buttons);
    form->setRowVisible(m_list, several);
    form->setRowVisible(m_problem, !m_arrays.back().problem.empty());
    const auto isStack = [](const auto& a) { return a.problem.empty() && a.axes.size() == 3; };
    form->setRowVisible(m_axis, std::ranges::any_of(m_arrays, isStack));

    fillList(current.variable);
    showArray();
    connect(m_list, &QTreeWidget::currentItemChanged, this, &ArrayDialog::showArray);
    connect(m_list, &QTreeWidget::itemDoubleClicked, m_open, &QPushButton::click);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

void ArrayDialog::fillList(const std::string& current) {
    m_list->setHeaderLabels({"Name", "Shape", "Type"});
    m_list->header()->setSectionResizeMode(QHeaderView::Stretch);
    m_list->setRootIsDecorated(false);
    m_list->setUniformRowHeights(true);
    m_list->setAllColumnsShowFocus(true);
    m_list->setFocusPolicy(Qt::StrongFocus);
    m_list->setToolTip({});
    for (const ArrayEntry& entry : m_arrays) {
        auto* item = new QTreeWidgetItem(
            m_list, {qtText(printable(entry.name)), qtText(entry.shapeText()), qtText(entry.type)});
        item->setSizeHint(0, {0, fontMetrics().height() + 8});
        for (int column = 0; !entry.problem.empty() && column < m_list->columnCount(); ++column) {
            item->setForeground(column, Theme::current().cellBorder);
        }
        if (m_list->currentItem() == nullptr || entry.name == current) {
            m_list->setCurrentItem(item);
        }
    }
}

const ArrayEntry& ArrayDialog::array() const {
    return m_arrays.at(static_cast<std::size_t>(std::max(m_list->currentIndex().row(), 0)));
}

void ArrayDialog::showArray() {
    const ArrayEntry& entry = array();
    const bool loads = entry.problem.empty();
    m_open->setEnabled(loads);
    m_problem->setText(loads ? QString() : asSentence(qtText(entry.problem)) + ".");
    m_axis->clear();
    m_axis->setEnabled(loads && entry.axes.size() == 3);
    if (!m_axis->isEnabled()) {
        m_axis->addItem(loads ? "One slice" : "");
        return;
    }
    for (const char* place : {"First", "Middle", "Last"}) {
        std::vector<std::size_t> rest = entry.axes;
        const std::size_t slices = rest.at(static_cast<std::size_t>(m_axis->count()));
        rest.erase(rest.begin() + m_axis->count());
        m_axis->addItem(qtText(fmt::format("{} axis: {} of {} × {}", place,
                                           counted(slices, "slice"), rest[0], rest[1])));
    }
    m_axis->setCurrentIndex(static_cast<int>(entry.sliceAxis));
}

ReadOptions ArrayDialog::options() const {
    ReadOptions chosen{array().name};
    if (m_axis->isEnabled()) {
        chosen.sliceAxis = m_axis->currentIndex();
    }
    return chosen;
}

} // namespace strideview
