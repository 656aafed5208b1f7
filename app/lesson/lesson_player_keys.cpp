// The keys of a lesson. Clickers send PageDown and PageUp, or either pair of arrows.

#include "app/lesson/cell_keys.h"
#include "app/lesson/compare_page.h"
#include "app/lesson/lesson_player.h"
#include "app/steps/steps_canvas.h"

#include <QKeyEvent>

namespace strideview {

bool LessonPlayer::handlePictureKey(const QKeyEvent& event) {
    const int key = event.key();
    const QPoint direction(key == Qt::Key_Right  ? 1
                           : key == Qt::Key_Left ? -1
                                                 : 0,
                           key == Qt::Key_Down ? 1
                           : key == Qt::Key_Up ? -1
                                               : 0);
    if (direction.isNull() || event.modifiers() == Qt::NoModifier || !m_playhead.plan()) {
        return false;
    }
    if (event.modifiers().testFlag(Qt::ShiftModifier)) {
        const QRectF visible =
            m_canvas->sceneToWidget().inverted().mapRect(QRectF(m_canvas->rect()));
        if (const auto cell =
                cellTowards(*m_playhead.plan(), m_canvas->scene(), visible, direction)) {
            m_playhead.select(cell);
        }
        return true;
    }
    if (!event.modifiers().testFlag(Qt::ControlModifier)) {
        return false;
    }
    if (!m_session.asking()) {
        m_comparing = false;
        direction.x() + direction.y() > 0 ? m_playhead.next() : m_playhead.previous();
    }
    return true;
}

bool LessonPlayer::handleKey(const QKeyEvent& event) {
    const int key = event.key();
    if (handlePictureKey(event)) {
        return true;
    }
    if (const ResolvedSlide* told = m_session.told();
        told != nullptr && m_session.asking() && key >= Qt::Key_1 &&
        key - Qt::Key_1 < told->question->choices.size()) {
        m_session.setGuess(qsizetype{key - Qt::Key_1});
        return true;
    }
    const std::vector<Stage>& stages = m_session.lesson()->stages;
    switch (key) {
    case Qt::Key_Right:
    case Qt::Key_Down:
    case Qt::Key_PageDown:
    case Qt::Key_Space:
        m_session.next();
        break;
    case Qt::Key_Left:
    case Qt::Key_Up:
    case Qt::Key_PageUp:
    case Qt::Key_Backspace:
        m_session.previous();
        break;
    case Qt::Key_Home:
        m_session.goTo(0);
        break;
    case Qt::Key_End:
        m_session.goTo(stages.size() - 1, stages.back().slides.size() - 1);
        break;
    case Qt::Key_R:
        m_playhead.seek({});
        cue(true);
        break;
    case Qt::Key_C:
        toggleCompare();
        break;
    case Qt::Key_Escape:
        m_playhead.select(std::nullopt);
        break;
    default:
        return m_comparing ? m_compare->handleZoomKey(key) : m_canvas->handleZoomKey(key);
    }
    return true;
}

} // namespace strideview
