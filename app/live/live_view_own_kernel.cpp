// The part of LiveView that shows a user's own kernel.

#include "app/live/compare_options.h"
#include "app/live/live_options.h"
#include "app/live/live_view.h"
#include "app/live/mismatch_bar.h"
#include "app/look/widgets.h"

namespace strideview {

void LiveView::connectOwnKernel() {
    connect(m_options, &LiveOptions::ownKernelWanted, this, &LiveView::ownKernelWanted);
    connect(m_mismatches, &MismatchBar::referenceWanted, m_compare, &CompareOptions::chooseFile);
    connect(m_mismatches, &MismatchBar::jumpWanted, this, &LiveView::seekMismatch);
    connect(m_mismatches, &MismatchBar::whyWanted, this, &LiveView::askWhy);
}

void LiveView::setOwnKernel(bool own) {
    if (!own && !m_ownName) {
        return;
    }
    if (own != m_ownName.has_value()) {
        m_viewing.charts = !own; // The source takes their room.
    }
    m_ownName = own ? std::optional(QString()) : std::nullopt;
    m_options->setOwnKernel(own);
    m_controller.setSession(nullptr);
    arrange();
    invalidate();
}

void LiveView::showOwnSession(std::shared_ptr<LiveSession> session) {
    job().cancel();
    adoptSource();
    m_ownName = qtText(session->ownRun()->plan().entry.name);
    begin(std::move(session));
}

void LiveView::askWhy() {
    const Readings& readings = m_controller.readings();
    if (!m_ownName || m_controller.run().launches() == 0) {
        return;
    }
    if (!m_controller.selected() && m_viewing.reference && readings.mismatches &&
        readings.mismatches->count > 0) {
        goTo(readings.shapeCompared.cellAt(readings.mismatches->worst));
    }
    if (const std::optional<CellIndex> cell = m_controller.selected()) {
        emit whyWanted(*cell);
    }
}

} // namespace strideview
