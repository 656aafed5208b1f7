// How the picture scrolls to what a step, a finding or a thread is about.

#include "app/steps/scene/scene_builder.h"
#include "app/steps/steps_canvas.h"

namespace strideview {

void StepsCanvas::reveal(double top, double bottom) {
    const double above = top * m_zoom + m_offset.y();
    const double below = bottom * m_zoom + m_offset.y() - stage().height();
    panBy({0, -std::min(above, std::max(below, 0.0))});
}

void StepsCanvas::followProgram() {
    const Plan& plan = *m_playhead.plan();
    const FrameState& frame = m_playhead.frame();
    const std::vector<std::size_t> wanted = wantedBands(plan, m_playhead.frameStep(), frame);
    if (wanted.empty() || (frame.selectionLeads && !frame.selection && !frame.access)) {
        return;
    }
    const double room = stage().height() / m_zoom;
    const BandFrame& first = m_geometry->bands()[wanted.front()];
    if (!frame.selectionLeads) {
        double top = first.top;
        double bottom = first.bottom;
        for (const std::size_t index : wanted) {
            const BandFrame& band = m_geometry->bands()[index];
            if (std::max(bottom, band.bottom) - std::min(top, band.top) <= room) {
                top = std::min(top, band.top);
                bottom = std::max(bottom, band.bottom);
            }
        }
        reveal(top, bottom);
        if (bottom - top <= room) {
            return;
        }
    }
    // Of a band that is too tall, and for a selection, the marked cells are what counts.
    const Scene scene = buildScene(plan, *m_geometry, m_playhead.frameStep(), frame,
                                   {0, first.top, 1, first.bottom - first.top});
    QRectF marked;
    for (const SceneCell& cell : scene.cells) {
        const bool outside = cell.look == CellLook::OutOfBounds;
        if (cell.rect.top() >= first.top && cell.rect.top() < first.bottom &&
            (frame.selectionLeads ? cell.selected : cell.blamed || outside)) {
            marked |= cell.rect;
        }
    }
    if (!marked.isNull()) {
        const bool footerFits = first.bottom - marked.top() <= room;
        const bool withFooter = footerFits && (frame.access || !frame.selectionLeads);
        reveal(marked.top() - 4, withFooter ? first.bottom : marked.bottom() + 4);
    }
}

void StepsCanvas::follow() {
    if (m_geometry && m_playhead.plan()->ofProgram()) {
        followProgram();
        return;
    }
    const auto index =
        m_geometry ? activeBand(*m_playhead.plan(), m_playhead.frameStep()) : std::nullopt;
    if (!index) {
        return;
    }
    const std::vector<BandFrame>& bands = m_geometry->bands();
    const double top = bands[*index].top * m_zoom + m_offset.y();
    const double bottom = bands[*index].bottom * m_zoom + m_offset.y();
    const double room = stage().height();
    const bool inView =
        bottom - top > room ? top < room && bottom > 0 : top > -1 && bottom < room + 1;
    if (!inView) {
        // Bands come in pairs: show as much of the first as leaves the active one in view.
        const double pageTop = bands[*index - *index % 2].top * m_zoom + m_offset.y();
        panBy({0, -std::clamp(bottom - room, pageTop, top)});
    }
}

} // namespace strideview
