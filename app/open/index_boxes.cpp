#include "app/open/index_boxes.h"

#include "app/look/widgets.h"
#include "core/formats/array_part.h"
#include "core/matrix/matrix.h"

#include <QHBoxLayout>
#include <QSpinBox>
#include <algorithm>

namespace strideview {

IndexBoxes::IndexBoxes() {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(4);
    setMinimumHeight(QSpinBox().sizeHint().height()); // so that the dialog keeps still
}

void IndexBoxes::showArray(const ArrayEntry& array, const std::vector<std::size_t>& index) {
    auto* row = static_cast<QHBoxLayout*>(layout());
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
    m_boxes.clear();
    setFocusProxy(nullptr);
    const std::vector<std::size_t> open = axesToChoose(array);
    if (open.empty() || !array.problem.empty()) {
        row->addWidget(makeLabel(array.problem.empty() ? "The whole array" : "", "quiet"), 1);
        return;
    }
    const ArrayPart part = partOf(array, std::vector<std::size_t>(open.size()));
    QString between = "[";
    QStringList ranges;
    for (std::size_t axis = 0; axis < array.axes.size(); ++axis) {
        between += axis > 0 ? ", " : "";
        if (std::ranges::count(open, axis) == 0) {
            between += part.places[axis] ? "0" : ":";
            continue;
        }
        const int last = static_cast<int>(std::min(array.axes[axis] - 1, maxAxisLength));
        auto* box = named(new QSpinBox, qPrintable(QString("index%1").arg(m_boxes.size())),
                          QString("The place along axis %1, from 0 to %2").arg(axis).arg(last));
        box->setFocusPolicy(Qt::StrongFocus);
        box->setRange(0, last);
        box->setMinimumWidth(64);
        if (index.size() == open.size()) {
            box->setValue(static_cast<int>(std::min(index[m_boxes.size()], maxAxisLength)));
        }
        row->addWidget(makeLabel(std::exchange(between, "")));
        row->addWidget(box);
        m_boxes.push_back(box);
        ranges << QString("0 to %1").arg(last);
    }
    row->addWidget(makeLabel(between + "]"));
    row->addWidget(makeLabel("  from " + ranges.join(", and "), "quiet"), 1);
    setFocusProxy(m_boxes.front());
}

std::vector<std::size_t> IndexBoxes::index() const {
    std::vector<std::size_t> places(m_boxes.size());
    std::ranges::transform(m_boxes, places.begin(), &QSpinBox::value);
    return places;
}

} // namespace strideview
