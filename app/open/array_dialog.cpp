#include "app/open/array_dialog.h"

#include "app/look/widgets.h"
#include "app/open/index_boxes.h"
#include "app/style/theme.h"
#include "core/base/text.h"
#include "core/formats/array_part.h"
#include "core/formats/assembly.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>
#include <QTreeWidget>
#include <fmt/core.h>

namespace strideview {
namespace {

/// A longer list gets a field to filter it by.
constexpr std::size_t longestUnfiltered = 12;

bool loadable(const ArrayEntry& array) {
    return array.problem.empty();
}

std::vector<ArrayEntry> loadableFirst(std::vector<ArrayEntry> arrays) {
    const std::vector<ArrayEntry> all = arrays;
    const auto refused = std::not_fn(loadable);
    std::ranges::copy_if(all, std::ranges::remove_if(arrays, refused).begin(), refused);
    return arrays;
}

const char* titleFor(const std::vector<ArrayEntry>& arrays) {
    return arrays.size() > 1                  ? "Choose an array"
           : !axesToChoose(arrays[0]).empty() ? "Choose a part of the array"
           : arrays[0].untyped                ? "Confirm the element type"
                                              : "Choose the slice axis";
}

/// What the user should know before opening `shown`.
QString remarkOn(const ArrayEntry& shown, const std::vector<ArrayEntry>& arrays) {
    if (!loadable(shown)) {
        return asSentence(qtText(shown.problem)) + ".";
    }
    if (shown.untyped) {
        return "The elements are two bytes without a type (V2). That is how NumPy stores bfloat16, "
               "but the file does not say that they are.";
    }
    const auto refused = std::ranges::find_if(arrays, [](const ArrayEntry& array) {
        return !loadable(array) && array.role != ArrayRole::Description &&
               elementsOf(array.axes) > 0;
    });
    return refused == arrays.end()
               ? QString()
               : qtText(fmt::format("'{}' cannot be loaded: {}.", printable(refused->name),
                                    refused->problem));
}

} // namespace

ArrayDialog::ArrayDialog(const QString& fileName, std::vector<ArrayEntry> arrays,
                         const ReadOptions& current, QWidget* parent)
    : QDialog(parent),
      m_arrays(loadableFirst(std::move(arrays))),
      m_current(current),
      m_filter(named(new QLineEdit, "arrayFilter", "Show only the names that hold this text")),
      m_list(named(new QTreeWidget, "arrayList", "The arrays in the file")),
      m_index(new IndexBoxes),
      m_axis(named(new QComboBox, "sliceAxis", "The axis that holds the slices")),
      m_problem(makeLabel({}, "quiet")) {
    const bool several = m_arrays.size() > 1;
    setObjectName("arrayDialog");
    setWindowTitle(titleFor(m_arrays));
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(several ? 620 : 520);
    auto* title = new ElidedLabel("title");
    title->setText(several ? fileName
                           : fileName + qtText(" · " + m_arrays[0].shapeText() + " as stored"));
    m_filter->setPlaceholderText(qtText("Filter " + counted(m_arrays.size(), "name")));
    m_filter->setFocusPolicy(Qt::StrongFocus);
    m_problem->setObjectName("arrayProblem");
    m_problem->setWordWrap(true);
    m_problem->setAlignment(Qt::AlignTop);
    m_problem->setMinimumSize(480, 2 * fontMetrics().lineSpacing());

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Open | QDialogButtonBox::Cancel);
    m_open = buttons->button(QDialogButtonBox::Open);
    m_open->setObjectName("arrayOpen");
    auto* form = new QFormLayout(this);
    form->setContentsMargins(16, 14, 16, 14);
    form->setSpacing(10);
    form->addRow(title);
    form->addRow(m_filter);
    form->addRow(m_list);
    form->addRow("&Part", m_index);
    form->addRow("&Slices", m_axis);
    form->addRow(m_problem);
    form->addRow(buttons);
    const auto anyLoads = [this](const auto& holds) {
        return std::ranges::any_of(m_arrays,
                                   [&](const auto& a) { return loadable(a) && holds(a); });
    };
    form->setRowVisible(m_filter, m_arrays.size() > longestUnfiltered);
    form->setRowVisible(m_list, several);
    form->setRowVisible(m_index, anyLoads([](const auto& a) { return !axesToChoose(a).empty(); }));
    form->setRowVisible(m_axis, anyLoads([](const auto& a) { return a.axes.size() >= 3; }));
    form->setRowVisible(m_problem, !loadable(m_arrays.back()) ||
                                       anyLoads([](const auto& a) { return a.untyped; }));

    fillList();
    showArray();
    connect(m_filter, &QLineEdit::textChanged, this, &ArrayDialog::filterList);
    connect(m_list, &QTreeWidget::currentItemChanged, this, &ArrayDialog::showArray);
    connect(m_list, &QTreeWidget::itemDoubleClicked, m_open, &QPushButton::click);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

void ArrayDialog::fillList() {
    m_list->setHeaderLabels({"Name", "Shape", "Type"});
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_list->setTextElideMode(Qt::ElideMiddle); // the names of a model's weights differ at both ends
    m_list->setRootIsDecorated(false);
    m_list->setUniformRowHeights(true);
    m_list->setAllColumnsShowFocus(true);
    m_list->setFocusPolicy(Qt::StrongFocus);
    m_list->setToolTip({});
    QList<QTreeWidgetItem*> items;
    for (const ArrayEntry& entry : m_arrays) {
        auto* item = new QTreeWidgetItem(
            {qtText(printable(entry.name)), qtText(entry.shapeText()), qtText(entry.type)});
        item->setSizeHint(0, {0, fontMetrics().height() + 8});
        for (int column = 0; !loadable(entry) && column < m_list->columnCount(); ++column) {
            item->setForeground(column, Theme::current().cellBorder);
        }
        items << item;
    }
    m_list->addTopLevelItems(items);
    for (const int column : {1, 2}) {
        m_list->resizeColumnToContents(column);
        m_list->setColumnWidth(column, std::clamp(m_list->columnWidth(column) + 24, 110, 220));
    }
    auto start = std::ranges::find(m_arrays, m_current.variable, &ArrayEntry::name);
    if (start == m_arrays.end()) {
        start = std::ranges::find_if(
            m_arrays, [](const auto& a) { return loadable(a) && a.role == ArrayRole::Main; });
    }
    m_list->setCurrentItem(items.value(start - m_arrays.begin(), items.front()));
}

void ArrayDialog::filterList() {
    QTreeWidgetItem* firstShown = nullptr;
    for (int row = 0; row < m_list->topLevelItemCount(); ++row) {
        QTreeWidgetItem* item = m_list->topLevelItem(row);
        const bool shown = item->text(0).contains(m_filter->text(), Qt::CaseInsensitive);
        m_list->setRowHidden(row, {}, !shown);
        firstShown = firstShown == nullptr && shown ? item : firstShown;
    }
    if (firstShown != nullptr && m_list->currentItem()->isHidden()) {
        m_list->setCurrentItem(firstShown);
    }
    m_open->setEnabled(firstShown != nullptr && loadable(array()));
}

const ArrayEntry& ArrayDialog::array() const {
    return m_arrays.at(static_cast<std::size_t>(std::max(m_list->currentIndex().row(), 0)));
}

void ArrayDialog::showArray() {
    const ArrayEntry& entry = array();
    m_open->setEnabled(loadable(entry));
    m_open->setText(entry.untyped ? "&Open as bfloat16" : "&Open");
    m_problem->setText(remarkOn(entry, m_arrays));
    m_index->showArray(entry, m_current.index);
    QWidget* before = m_list;
    for (QWidget* box : m_index->boxes()) {
        setTabOrder(before, box);
        before = box;
    }
    setTabOrder(before, m_axis);
    showAxes();
}

void ArrayDialog::showAxes() {
    const ArrayEntry& entry = array();
    m_axis->clear();
    m_axis->setEnabled(loadable(entry) && entry.axes.size() >= 3);
    if (!m_axis->isEnabled()) {
        m_axis->addItem(loadable(entry) ? "One slice" : "");
        return;
    }
    const Shape shape = shapeOf(partOf(entry, m_index->index()));
    for (const char* place : {"First", "Middle", "Last"}) {
        std::vector<std::size_t> rest = shape.axes();
        const std::size_t slices = rest.at(static_cast<std::size_t>(m_axis->count()));
        rest.erase(rest.begin() + m_axis->count());
        m_axis->addItem(qtText(fmt::format("{} axis: {} of {} × {}", place,
                                           counted(slices, "slice"), rest[0], rest[1])));
    }
    const ElementType type = findNamed(allElementTypes, entry.type).value_or(ElementType::Float32);
    const std::size_t usual = seemsColour(shape, type) ? 2 : entry.sliceAxis;
    const bool asBefore = m_current.variable.empty() || entry.name == m_current.variable;
    m_axis->setCurrentIndex(
        static_cast<int>(asBefore ? m_current.sliceAxis.value_or(usual) : usual));
}

ReadOptions ArrayDialog::options() const {
    ReadOptions chosen{.variable = array().name,
                       .index = m_index->index(),
                       .bfloat16 = array().untyped || m_current.bfloat16};
    if (m_axis->isEnabled()) {
        chosen.sliceAxis = m_axis->currentIndex();
    }
    return chosen;
}

} // namespace strideview
