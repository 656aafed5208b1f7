// How the picture scrolls to what a step, a finding or a thread is about.

#include "app/steps/scene/close_up.h"
#include "app/steps/scene/scene_builder.h"
#include "app/steps/steps_canvas.h"

namespace strideview {

void StepsCanvas::reveal(double top, double bottom) {
    const double above = top * m_zoom + m_offset.y();
    const double below = bottom * m_zoom + m_offset.y() - stage().height();
    panBy({0, -std::min(above, std::max(below, 0.0))});
}

void StepsCanvas::setZoomRange(double least, double most) {
    if (const std::pair range(least, most); std::exchange(m_zoomRange, range) != range) {
        layOut();
    }
}

void StepsCanvas::frameBands(std::vector<std::size_t> bands) {
    m_framed = std::move(bands);
    m_zoomedByUser = m_zoomedByUser && m_framed.empty();
    if (m_geometry && !m_framed.empty()) {
        zoomToBands(m_framed);
        const QRectF span = m_geometry->spanOf(m_framed, stage().height() / m_zoom);
        reveal(span.top(), span.bottom());
        follow();
    }
}

void StepsCanvas::setCloseUp(bool closeUp) {
    m_closeUp = closeUp;
    layOut();
}

void StepsCanvas::closeIn() {
    constexpr QMarginsF air(12, 4, 16, 6);
    const auto [least, most] = m_zoomRange.value_or(std::pair(1.0, 1.0));
    const QRectF span = m_geometry->spanOf(m_framed, stage().height() / least);
    FrameState state = m_playhead.settledFrame();
    state.selection.reset(); // its lines of arithmetic must not move the picture
    const QRectF wanted = closeUpOf(
        buildScene(*m_playhead.plan(), *m_geometry, m_playhead.step(), state, span), span);
    const QRectF area = wanted.isNull() ? span : wanted + air;
    m_zoom = std::min({stage().width() / area.width(), stage().height() / area.height(), most});
    m_offset = {stage().width() / 2 - area.center().x() * m_zoom, -area.top() * m_zoom};
    panBy({});
}

/// All of the picture where that costs little size, so that it stands still from step to step.
void StepsCanvas::zoomToBands(const std::vector<std::size_t>& bands) {
    if (!m_zoomRange || m_zoomedByUser) {
        return;
    }
    const double most = std::min(m_zoomRange->second, stage().width() / m_geometry->size().width());
    const double least = std::min(m_zoomRange->first, most);
    const QRectF span = m_geometry->spanOf(bands, stage().height() / least);
    const double all = stage().height() / m_geometry->size().height();
    const double part = std::min(stage().height() / span.height(), most);
    m_zoom = std::clamp(all >= std::max(0.7 * part, least) ? all : part, least, most);
    panBy({});
}

void StepsCanvas::followProgram() {
    const Plan& plan = *m_playhead.plan();
    const FrameState& frame = m_playhead.frame();
    std::vector<std::size_t> wanted = wantedBands(plan, m_playhead.frameStep(), frame);
    if (!frame.selectionLeads) {
        wanted = m_framed.empty() ? wanted : m_framed;
        if (!wanted.empty()) {
            zoomToBands(wanted);
        }
    }
    if (wanted.empty() || (frame.selectionLeads && !frame.selection && !frame.access)) {
        return;
    }
    const double room = stage().height() / m_zoom;
    const BandFrame& first = m_geometry->bands()[wanted.front()];
    if (!frame.selectionLeads) {
        const QRectF span = m_geometry->spanOf(wanted, room);
        reveal(span.top(), span.bottom());
        if (span.height() <= room + 0.01) {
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
    if (m_geometry && m_closeUp && !m_framed.empty() && !m_zoomedByUser) {
        closeIn();
        return;
    }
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
