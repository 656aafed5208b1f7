#include "app/steps/launch/thread_picker.h"

#include "app/look/widgets.h"

#include <QBoxLayout>
#include <QEvent>
#include <QLineEdit>
#include <QSpinBox>

namespace strideview {
namespace {

/// A click selects the number, so that what is typed next replaces it.
class IndexBox : public QSpinBox {
public:
    IndexBox() { lineEdit()->installEventFilter(this); }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override {
        if (event->type() == QEvent::MouseButtonRelease && !lineEdit()->hasSelectedText()) {
            selectAll();
        }
        return QSpinBox::eventFilter(watched, event);
    }
};

void showIndex(const std::array<QSpinBox*, 3>& boxes, const std::array<std::uint32_t, 3>& extents,
               const std::array<std::uint32_t, 3>& index) {
    constexpr std::uint32_t largest = std::numeric_limits<int>::max();
    for (std::size_t axis = 0; axis < boxes.size(); ++axis) {
        const QSignalBlocker quiet(boxes[axis]);
        boxes[axis]->setMaximum(static_cast<int>(std::clamp(extents[axis], 1U, largest) - 1));
        boxes[axis]->setValue(static_cast<int>(std::min(index[axis], largest)));
        boxes[axis]->setVisible(axis == 0 || extents[axis] > 1);
    }
}

} // namespace

ThreadPicker::ThreadPicker(QWidget* parent) : QWidget(parent) {
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(4);
    for (const auto& [name, boxes] :
         {std::pair("blockIdx", &m_block), std::pair("threadIdx", &m_thread)}) {
        layout->addSpacing(8);
        layout->addWidget(makeLabel(name, "quiet"));
        for (std::size_t axis = 0; axis < boxes->size(); ++axis) {
            const QChar letter("xyz"[axis]);
            const QString whole = QString("%1.%2").arg(name, letter);
            QSpinBox* box =
                named(new IndexBox, qPrintable(whole), whole + " of the thread to follow");
            box->setPrefix(QString(letter) + " ");
            box->setFocusPolicy(Qt::StrongFocus);
            connect(box, &QSpinBox::valueChanged, this, &ThreadPicker::picked);
            layout->addWidget(box);
            (*boxes)[axis] = box;
        }
    }
}

void ThreadPicker::showThread(const Launch& launch, std::uint64_t thread) {
    const ThreadIndex shown = threadIndexOf(launch, thread);
    showIndex(m_block, launch.grid, shown.block);
    showIndex(m_thread, launch.block, shown.thread);
}

ThreadIndex ThreadPicker::index() const {
    ThreadIndex chosen;
    for (std::size_t axis = 0; axis < m_block.size(); ++axis) {
        chosen.block[axis] = static_cast<std::uint32_t>(m_block[axis]->value());
        chosen.thread[axis] = static_cast<std::uint32_t>(m_thread[axis]->value());
    }
    return chosen;
}

} // namespace strideview
