#include "app/program/results/findings_list.h"

#include "app/look/widgets.h"
#include "app/style/theme.h"
#include "core/base/text.h"

#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>

namespace strideview {
namespace {

constexpr int signRole = Qt::UserRole;
constexpr int placeRole = Qt::UserRole + 1;
constexpr int countRole = Qt::UserRole + 2;
constexpr int padding = 5;
constexpr int wrapped = Qt::TextWordWrap | Qt::TextExpandTabs;

QString placeText(const SourcePlace& place, const RunReport& report) {
    if (place.line == 0) {
        return {};
    }
    const bool inMainFile = !report.sources.empty() && place.file == report.sources.front().name;
    return (inMainFile ? "line " : qtText(place.file).section(u'/', -1) + u':') +
           QString::number(place.line);
}

class EntryPainter : public QStyledItemDelegate {
public:
    explicit EntryPainter(QListView& list) : QStyledItemDelegate(&list), m_list(list) {}

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& /*option*/,
                                 const QModelIndex& index) const override {
        const QRect room = textRoom({0, 0, m_list.viewport()->width(), 10'000}, index);
        const QRect text =
            m_list.fontMetrics().boundingRect(room, wrapped, index.data().toString());
        return {1, text.height() + 2 * padding};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const Theme& theme = Theme::current();
        const QRect row(0, option.rect.top(), m_list.viewport()->width(), option.rect.height());
        const auto sign = static_cast<Sign>(index.data(signRole).toInt());
        painter->save();
        if (option.state.testFlag(QStyle::State_Selected)) {
            painter->setRenderHint(QPainter::Antialiasing);
            painter->setPen(m_list.hasFocus() ? QPen(theme.accent) : QPen(Qt::NoPen));
            painter->setBrush(theme.accentTint);
            painter->drawRoundedRect(QRectF(row).adjusted(0.5, 0.5, -2.5, -0.5), 5, 5);
        }
        paintSign(*painter, sign, {13, row.top() + padding + option.fontMetrics.height() / 2.0});
        const QRect inner = row.adjusted(28, padding, -8, 0);
        painter->setPen(theme.quietText);
        painter->drawText(inner, Qt::AlignLeft, index.data(placeRole).toString());
        painter->drawText(inner, Qt::AlignRight, index.data(countRole).toString());
        // A note that has a line is about the program itself, and may well hold the cause.
        const bool aside = sign == Sign::Note && index.data(placeRole).toString().isEmpty();
        painter->setPen(aside ? theme.quietText : theme.text);
        painter->drawText(textRoom(row, index), wrapped, index.data().toString());
        painter->restore();
    }

private:
    /// What the place and the count leave of a row.
    [[nodiscard]] QRect textRoom(const QRect& row, const QModelIndex& index) const {
        const QFontMetrics metrics = m_list.fontMetrics();
        const auto widthOf = [&](int role, int least) {
            const QString text = index.data(role).toString();
            return text.isEmpty() ? 0 : std::max(metrics.horizontalAdvance(text), least) + 12;
        };
        return row.adjusted(28 + widthOf(placeRole, metrics.horizontalAdvance("line 00")), padding,
                            -8 - widthOf(countRole, 0), 0);
    }

    QListView& m_list;
};

} // namespace

FindingsList::FindingsList(QWidget* parent) : QListWidget(parent) {
    setObjectName("findings");
    setAccessibleName("Findings");
    setFocusPolicy(Qt::TabFocus);
    setFrameShape(NoFrame);
    setResizeMode(Adjust);
    setWordWrap(true); // so that rows are measured again when the width changes
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setItemDelegate(new EntryPainter(*this));
    connect(this, &QListWidget::pressed, this, [this](const QModelIndex& index) {
        emit picked(static_cast<std::size_t>(index.row()));
    });
    connect(this, &QListWidget::doubleClicked, this, &FindingsList::editWanted);
}

void FindingsList::setReport(const RunReport& report) {
    clear();
    for (const ReportEntry& entry : report.entries) {
        const QString place = placeText(entry.place, report);
        auto* item = new QListWidgetItem(entry.text);
        item->setData(signRole, static_cast<int>(entry.sign));
        item->setData(placeRole, place);
        item->setData(countRole, entry.count > 1 ? "× " + qtText(grouped(entry.count)) : QString());
        item->setData(Qt::AccessibleTextRole, (place + u' ' + entry.text).trimmed());
        addItem(item);
    }
    scrollToTop();
}

void FindingsList::select(std::optional<std::size_t> entry) {
    setCurrentRow(entry ? static_cast<int>(*entry) : -1, QItemSelectionModel::ClearAndSelect);
}

void FindingsList::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down) {
        const int row = currentRow() + (event->key() == Qt::Key_Up ? -1 : 1);
        if (row >= 0 && row < count()) {
            emit picked(static_cast<std::size_t>(row));
        }
    } else if (event->key() == Qt::Key_Return && currentRow() >= 0) {
        emit picked(static_cast<std::size_t>(currentRow()));
        emit editWanted();
    } else if (event == QKeySequence::Copy) {
        QListWidget::keyPressEvent(event);
    } else {
        event->ignore(); // the window steps with the other keys
    }
}

} // namespace strideview
