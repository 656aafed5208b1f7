#include "app/program/results/costs_views.h"

#include "app/steps/costs/table_drawing.h"

#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>
#include <cmath>

namespace strideview {

CostsDrawingView::CostsDrawingView(const char* objectName) {
    setObjectName(objectName);
    hide();
}

void CostsDrawingView::setDraw(Draw draw) {
    m_draw = std::move(draw);
    redraw();
    setVisible(static_cast<bool>(m_draw));
}

void CostsDrawingView::redraw() {
    // A hidden widget has no width of its own yet, but will be as wide as its parent.
    const int room =
        isVisible() || parentWidget() == nullptr ? width() : parentWidget()->contentsRect().width();
    m_drawing = m_draw ? m_draw(room) : CostsDrawing{{0, 0}};
    QStringList words;
    for (const CostsText& text : m_drawing.texts) {
        if (text.look != CostsTextLook::Ruler) {
            words << text.text;
        }
    }
    setAccessibleName(words.join(u' '));
    setFixedHeight(static_cast<int>(std::ceil(m_drawing.size.height())));
    update();
}

void CostsDrawingView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintCostsDrawing(painter, m_drawing, Theme::current());
}

void CostsDrawingView::resizeEvent(QResizeEvent* /*event*/) {
    if (m_draw && m_drawing.size.width() != width()) {
        redraw();
    }
}

CostsRowsView::CostsRowsView(const CostsTable& table) : m_table(table) {
    setObjectName("costsRows");
    setAccessibleName("What each access costs");
    setFocusPolicy(Qt::TabFocus);
    setFrameShape(NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    viewport()->setCursor(Qt::PointingHandCursor);
}

int CostsRowsView::heightFor(std::size_t rows) {
    return static_cast<int>(static_cast<double>(rows + 1) * costsRowHeight);
}

void CostsRowsView::refresh(std::optional<std::size_t> picked) {
    m_picked = picked;
    const int inSight = std::max(static_cast<int>(viewport()->height() / costsRowHeight) - 1, 1);
    QScrollBar& bar = *verticalScrollBar();
    bar.setRange(0, std::max(static_cast<int>(m_table.rows.size()) - inSight, 0));
    bar.setPageStep(inSight);
    setAccessibleDescription({});
    if (picked) {
        const auto index = static_cast<int>(*picked);
        bar.setValue(std::clamp(bar.value(), index + 1 - inSight, index));
        const CostsRow& row = m_table.rows.at(*picked);
        setAccessibleDescription(
            QString("Line %1, %2: %3, at least %4, %5 of lanes")
                .arg(row.line, row.access, row.takes, row.least, row.activeLanes));
    }
    viewport()->update();
}

void CostsRowsView::paintEvent(QPaintEvent* /*event*/) {
    const QScrollBar& bar = *verticalScrollBar();
    CostsDrawing drawing = drawCostsHeadings(m_table, viewport()->width());
    drawing.append(drawCostsRows(m_table, viewport()->width(),
                                 static_cast<std::size_t>(bar.value()),
                                 static_cast<std::size_t>(bar.pageStep()), m_picked));
    QPainter painter(viewport());
    paintCostsDrawing(painter, drawing, Theme::current());
    if (hasFocus()) {
        painter.setPen(Theme::current().accent);
        painter.drawLine(0, 0, 0, viewport()->height());
    }
}

void CostsRowsView::resizeEvent(QResizeEvent* /*event*/) {
    refresh(m_picked);
}

void CostsRowsView::mousePressEvent(QMouseEvent* event) {
    const int inSight = static_cast<int>(event->position().y() / costsRowHeight) - 1;
    const int index = inSight + verticalScrollBar()->value();
    if (event->button() == Qt::LeftButton && inSight >= 0 &&
        inSight < verticalScrollBar()->pageStep() && index < std::ssize(m_table.rows)) {
        const auto row = static_cast<std::size_t>(index);
        emit pickWanted(m_picked == row ? std::nullopt : std::optional(row));
    }
}

void CostsRowsView::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Down && !m_table.rows.empty()) {
        emit pickWanted(m_picked ? std::min(*m_picked + 1, m_table.rows.size() - 1) : 0);
    } else if (event->key() == Qt::Key_Up && m_picked) {
        emit pickWanted(std::max<std::size_t>(*m_picked, 1) - 1);
    } else if (event->key() == Qt::Key_Escape && m_picked) {
        emit pickWanted(std::nullopt);
    } else {
        event->ignore(); // the window steps with the other keys
    }
}

} // namespace strideview
