#include "app/look/pan_zoom_widget.h"

#include <QApplication>
#include <QMouseEvent>
#include <cmath>

namespace strideview {
namespace {

constexpr double zoomStep = 1.25;

} // namespace

PanZoomWidget::PanZoomWidget(QWidget* parent) : QWidget(parent) {
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumSize(240, 160);
}

bool PanZoomWidget::handleZoomKey(int key) {
    if (key == Qt::Key_Plus || key == Qt::Key_Equal) {
        zoomBy(zoomStep);
    } else if (key == Qt::Key_Minus) {
        zoomBy(1 / zoomStep);
    } else if (key == Qt::Key_F || key == Qt::Key_0) {
        fit();
    } else {
        return false;
    }
    return true;
}

void PanZoomWidget::mousePressEvent(QMouseEvent* event) {
    m_held = event->position();
    m_dragging = false;
}

void PanZoomWidget::mouseMoveEvent(QMouseEvent* event) {
    if (!m_held) {
        return;
    }
    const QPointF distance = event->position() - *m_held;
    m_dragging = m_dragging || distance.manhattanLength() >= QApplication::startDragDistance();
    if (m_dragging) {
        setCursor(Qt::ClosedHandCursor);
        m_held = event->position();
        panBy(distance);
    }
}

void PanZoomWidget::mouseReleaseEvent(QMouseEvent* event) {
    if (m_held && !m_dragging && event->button() == Qt::LeftButton) {
        clicked(event->position());
    }
    m_held.reset();
    unsetCursor();
}

void PanZoomWidget::wheelEvent(QWheelEvent* event) {
    const QPointF notches = QPointF(event->angleDelta()) / QWheelEvent::DefaultDeltasPerStep;
    if (wheelScrolls() && !event->modifiers().testFlag(Qt::ControlModifier)) {
        panBy(notches * 60);
    } else {
        zoomAt(event->position(), std::pow(zoomStep, notches.y()));
    }
}

} // namespace strideview
