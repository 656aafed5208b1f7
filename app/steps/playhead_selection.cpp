// The selected cell, and the thread that is followed.

#include "app/steps/playhead.h"

#include <algorithm>

namespace strideview {

void Playhead::select(std::optional<BytePlace> place) {
    m_frame.selection = place;
    m_frame.selectionLeads = true;
    m_frame.access.reset();
    emit selectionChanged();
    emit frameChanged();
}

void Playhead::moveSelection(int rows, int columns) {
    if (!m_plan || m_plan->bands().empty() || m_plan->bands().front().figures().empty()) {
        return;
    }
    const Figure* home = m_plan->figureOf(m_frame.selection.value_or(BytePlace()).block);
    const Figure& figure = home != nullptr ? *home : *m_plan->bands().front().figures().front();
    GridCell cell = m_plan->cellAt(figure, {figure.lead}).value();
    if (home != nullptr) {
        const auto stepped = [](std::size_t index, int by, std::size_t count) {
            return by < 0 && index == 0 ? 0
                                        : std::min(index + static_cast<std::size_t>(by), count - 1);
        };
        cell = m_plan->cellAt(figure, *m_frame.selection).value();
        cell.row = stepped(cell.row, rows, figure.grid.totalRows());
        cell.column = stepped(cell.column, columns, figure.columnsOf(cell.row));
    }
    if (const BytePlace place = figure.placeOf(cell); place.block != noBlock) {
        select(place);
    }
}

void Playhead::followThread(std::optional<std::uint64_t> thread) {
    if (m_frame.access) {
        m_frame.selection.reset();
    }
    m_frame.thread = thread;
    m_frame.access.reset();
    m_frame.selectionLeads = false;
    emit selectionChanged();
    emit frameChanged();
}

void Playhead::markAccesses(std::vector<std::size_t> accesses) {
    m_frame.marked = std::move(accesses);
    emit frameChanged();
}

void Playhead::pickAccess(std::size_t index) {
    if (!m_step.launch || index >= m_step.launch->accesses.size()) {
        return;
    }
    setPlaying(false);
    const Access& access = m_step.launch->accesses[index];
    const auto offset = static_cast<std::size_t>(access.offset);
    m_frame.thread = access.thread;
    m_frame.access = index;
    m_frame.selection.reset();
    m_frame.selectionLeads = true;
    if (access.block != noBlock && access.offset >= 0) {
        if (const BlockForm& form = m_plan->formOf(access.block); form.inCell(offset)) {
            m_frame.selection = {access.block, form.offsetOf(form.cellNear(offset))};
        }
    }
    emit selectionChanged();
    emit frameChanged();
}

} // namespace strideview
