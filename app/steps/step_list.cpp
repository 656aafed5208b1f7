#include "app/steps/step_list.h"

#include "app/look/widgets.h"
#include "app/steps/scene/cell_painter.h"
#include "app/steps/scene/scene_fonts.h"
#include "app/style/theme.h"

#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>

namespace strideview {
namespace {

constexpr int indent = 14;
constexpr int mostOpenedOnEntry = 12;

class RowSizer : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& /*option*/,
                                 const QModelIndex& /*index*/) const override {
        return {0, 23};
    }
};

} // namespace

StepList::StepList(Playhead& playhead, QWidget* parent) : QTreeView(parent), m_playhead(playhead) {
    setObjectName("stepList");
    setAccessibleName("Steps");
    setFocusPolicy(Qt::TabFocus);
    setHeaderHidden(true);
    setUniformRowHeights(true);
    setIndentation(indent + 4);
    setSelectionMode(NoSelection);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setItemDelegate(new RowSizer(this));
    setModel(&m_model);
    connect(&playhead, &Playhead::planChanged, this,
            [this] { m_model.setPlan(m_playhead.plan()); });
    connect(&playhead, &Playhead::moved, this, &StepList::follow);
    connect(this, &QTreeView::clicked, this,
            [this](const QModelIndex& index) { m_playhead.seek(m_model.positionOf(index)); });
}

QModelIndex StepList::markedItem() const {
    const QModelIndex item = m_model.itemOf(m_playhead.position());
    return item.parent().isValid() && !isExpanded(item.parent()) ? item.parent() : item;
}

void StepList::follow() {
    if (!m_playhead.plan()) {
        return;
    }
    if (const QModelIndex entry = m_model.entryOf(m_playhead.position().step); entry != m_entered) {
        if (m_openedOnEntry) {
            collapse(m_entered);
        }
        m_entered = entry;
        m_openedOnEntry = !isExpanded(entry) && m_model.rowCount(entry) <= mostOpenedOnEntry;
        if (m_openedOnEntry) {
            expand(entry);
        }
    }
    const QModelIndex marked = markedItem();
    selectionModel()->setCurrentIndex(marked, QItemSelectionModel::NoUpdate);
    scrollTo(indexBelow(marked).isValid() ? indexBelow(marked) : marked);
    scrollTo(marked);
    viewport()->update();
}

void StepList::drawRow(QPainter* painter, const QStyleOptionViewItem& option,
                       const QModelIndex& index) const {
    const Theme& theme = Theme::current();
    const QRectF row(0, option.rect.top(), viewport()->width() - 2, option.rect.height());
    const bool heading = m_model.isHeading(index);
    const bool marked = index == markedItem();
    const Position at = m_model.positionOf(index);
    const Position& now = m_playhead.position();
    const bool toCome = index != m_entered && std::pair(at.step, at.after().rowsDone) >
                                                  std::pair(now.step, now.after().rowsDone);
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(Qt::NoPen);
    if (marked) {
        painter->setBrush(theme.accentTint);
        painter->drawRoundedRect(row, 5, 5);
    }
    if (m_model.hasChildren(index)) {
        const QPolygonF closed({{-2, -4}, {3, 0}, {-2, 4}});
        painter->setBrush(theme.quietText);
        painter->drawPolygon(QTransform()
                                 .translate(8, row.center().y())
                                 .rotate(isExpanded(index) ? 90 : 0)
                                 .map(closed));
    }

    QRectF room = row.adjusted(heading                    ? 2
                               : index.parent().isValid() ? 2 * indent
                                                          : indent + 3,
                               0, -4, 0);
    if (const auto severity = m_model.severityOf(index)) {
        paintSeverityIcon(*painter, {room.right() - 8, room.center().y()}, *severity, theme);
        room.setRight(room.right() - 20);
    }
    QRectF used;
    painter->setFont(fontOf(CellLook::Fold));
    painter->setPen(theme.quietText);
    painter->drawText(room, Qt::AlignRight | Qt::AlignVCenter,
                      index.data(StepListModel::countRole).toString(), &used);
    room.setRight(room.right() - used.width() - 4);
    painter->setFont(fontOf(heading ? TextLook::Heading : TextLook::Formula));
    painter->setPen(toCome ? theme.faded(theme.quietText, 0.8) : theme.text);
    painter->drawText(room, Qt::AlignVCenter | Qt::TextSingleLine,
                      painter->fontMetrics().elidedText(index.data().toString(), Qt::ElideRight,
                                                        static_cast<int>(room.width())));
    painter->restore();
}

void StepList::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return && m_entered.isValid()) {
        setExpanded(m_entered, !isExpanded(m_entered));
    } else {
        event->ignore(); // the window steps with the same keys, wherever the focus is
    }
}

} // namespace strideview
