// The keys of ArraysView.

#include "app/arrays/page_wording.h"
#include "app/inside/array_canvas.h"
#include "app/inside/arrays_view.h"
#include "app/inside/compare_bar.h"
#include "app/inside/page_header.h"
#include "app/inside/replay_notice.h"

#include <QKeyEvent>

namespace strideview {

bool ArraysView::handleKey(const QKeyEvent& event) {
    if (!m_state.plan || (event.modifiers() & (Qt::ControlModifier | Qt::AltModifier)) != 0) {
        return false;
    }
    const int key = event.key();
    const bool shifted = event.modifiers().testFlag(Qt::ShiftModifier);
    const int rows = key == Qt::Key_Down ? 1 : key == Qt::Key_Up ? -1 : 0;
    const int columns = key == Qt::Key_Right ? 1 : key == Qt::Key_Left ? -1 : 0;
    if (shifted && rows + columns != 0) {
        moveSelection(rows, columns);
        return true;
    }
    switch (key) {
    case Qt::Key_Escape:
        return goBack();
    case Qt::Key_BracketLeft:
    case Qt::Key_BracketRight:
        selectNeighbourPane(key == Qt::Key_BracketLeft ? -1 : 1);
        return true;
    case Qt::Key_Plus:
    case Qt::Key_Equal:
    case Qt::Key_Minus:
        m_canvas->zoomPane(chosenPane(), key == Qt::Key_Minus ? 1 / 1.5 : 1.5);
        return true;
    default:
        // A key that is meant for the block must not leave the launch while the block is on its
        // way.
        return ((m_walk.viewer() || m_replays.running()) && handleBlockKey(key)) ||
               handleLetter(key, shifted);
    }
}

bool ArraysView::handleBlockKey(int key) {
    switch (key) {
    case Qt::Key_Right:
    case Qt::Key_Down:
        m_walk.stepLine(1);
        break;
    case Qt::Key_Left:
    case Qt::Key_Up:
        m_walk.stepLine(-1);
        break;
    case Qt::Key_PageDown:
    case Qt::Key_PageUp:
        m_walk.stepBarrier(key == Qt::Key_PageDown ? 1 : -1);
        break;
    case Qt::Key_Home:
    case Qt::Key_End:
        m_walk.seek(key == Qt::Key_Home ? 0 : tooLarge);
        break;
    case Qt::Key_Space:
        m_walk.setPlaying(!m_walk.playing());
        break;
    case Qt::Key_D:
        cycleVariable();
        break;
    case Qt::Key_T: {
        const BlockFocus& focus = m_walk.focus();
        if (!focus.faults.empty()) {
            const bool atFirst = focus.faults.front().thread == focus.thread;
            m_walk.follow((atFirst ? focus.faults.back() : focus.faults.front()).thread);
        }
        break;
    }
    default:
        return false;
    }
    return true;
}

bool ArraysView::handleLetter(int key, bool shifted) {
    switch (key) {
    case Qt::Key_B:
        enterSelectedBlock();
        break;
    case Qt::Key_C:
        compareWithLikely();
        break;
    case Qt::Key_F:
    case Qt::Key_0:
        m_canvas->fit();
        break;
    case Qt::Key_G:
        m_header->openGoTo();
        break;
    case Qt::Key_H:
        toggleAllArrays();
        break;
    case Qt::Key_I:
        cycleRendering();
        break;
    case Qt::Key_K:
        cycleColouring();
        break;
    case Qt::Key_N:
        goToWrongCell(shifted ? -1 : 1);
        break;
    case Qt::Key_U:
        toggleUnrolled();
        break;
    case Qt::Key_V:
        emit viewAsWanted(chosen() ? chosen()->id() : noBlock);
        break;
    case Qt::Key_W:
        askAboutSelection();
        break;
    case Qt::Key_X:
        explainFirstNaN();
        break;
    case Qt::Key_Z:
        toggleEnlarged(m_state.enlarged.value_or(chosenPane()));
        break;
    default:
        return false;
    }
    return true;
}

bool ArraysView::goBack() {
    if (m_replays.running()) {
        m_replays.cancel();
    } else if (m_notice->isVisible()) {
        m_notice->clear();
    } else if (m_state.enlarged) {
        toggleEnlarged(*m_state.enlarged);
    } else if (explaining()) {
        closeWhy();
    } else if (m_state.block) {
        leaveBlock();
    } else {
        select(std::nullopt);
    }
    m_canvas->readOut(std::nullopt);
    return true;
}

PaneId ArraysView::chosenPane() const {
    if (m_state.selection) {
        return m_state.selection->pane;
    }
    const std::optional<WholeArray> array = chosen();
    return m_state.enlarged.value_or(array ? PaneId::of(*array) : PaneId());
}

void ArraysView::moveSelection(int rows, int columns) {
    PaneCell cell{chosenPane()};
    if (!m_state.selection && m_walk.viewer()) {
        m_state.selection = {{PaneKind::Threads}, m_walk.focus().thread};
    }
    if (m_state.selection) {
        cell = *m_state.selection;
    }
    const Pane* pane = m_canvas->page().pane(cell.pane);
    if (pane == nullptr) {
        return;
    }
    std::optional<SheetPoint> point =
        m_state.selection ? pane->sheet.pointOf(cell.cell) : std::nullopt;
    // The gaps between slices and between the rows on a line are stepped over.
    while (point && pane->sheet.bounds().contains(*point)) {
        point = {point->x + static_cast<std::size_t>(columns),
                 point->y + static_cast<std::size_t>(rows)};
        if (const std::optional<std::size_t> found = pane->sheet.cellAt(*point)) {
            cell.cell = *found;
            break;
        }
    }
    select(cell);
    m_canvas->readOut(cell);
    if (cell.pane.kind == PaneKind::Threads) {
        m_walk.follow(static_cast<std::uint32_t>(cell.cell));
    }
}

void ArraysView::selectNeighbourPane(int direction) {
    const std::vector<Pane>& panes = m_canvas->page().panes;
    if (panes.empty()) {
        return;
    }
    const auto count = static_cast<std::ptrdiff_t>(panes.size());
    const std::ptrdiff_t from =
        m_state.selection
            ? std::ranges::find(panes, m_state.selection->pane, &Pane::id) - panes.begin()
        : direction > 0 ? -1
                        : 0;
    PaneCell cell{panes[static_cast<std::size_t>((from + direction + count) % count)].id};
    cell.cell = cell.pane.kind == PaneKind::Threads  ? m_walk.focus().thread
                : cell.pane.kind == PaneKind::Blocks ? m_state.block.value_or(0)
                                                     : 0;
    select(cell);
    m_canvas->readOut(cell);
}

void ArraysView::compareWithLikely() {
    const std::optional<WholeArray> array = chosen();
    const std::vector<WholeArray> references =
        array ? referencesFor(*array) : std::vector<WholeArray>();
    if (!m_compare->active() && !references.empty() &&
        isLikelyReference(*array, references.front())) {
        m_compare->compare(*array, references.front());
    } else if (array) {
        m_header->showCompareMenu();
    }
}

void ArraysView::enterSelectedBlock() {
    const std::shared_ptr<const Launch> launch = m_canvas->contents()->launch;
    if (!launch || launch->blockThreads() == 0) {
        return;
    }
    const PaneCell cell = m_state.selection.value_or(PaneCell());
    BlockVisit where{cell.pane.kind == PaneKind::Blocks ? cell.cell : m_state.block.value_or(0)};
    if (const std::optional<WholeArray> array = WholeArray::of(*m_state.plan, cell.pane.array())) {
        const BytePlace place = array->placeOf(cell.cell);
        const auto use =
            place.block == noBlock ? std::nullopt : UseReader(*m_state.plan, *launch).at(place);
        if (use && use->writer) {
            where = {*use->writer / launch->blockThreads(),
                     static_cast<std::uint32_t>(*use->writer % launch->blockThreads())};
        }
    }
    visit(where);
}

void ArraysView::askAboutSelection() {
    if (!m_state.selection) {
        return;
    }
    if (m_state.selection->pane.kind == PaneKind::Blocks) {
        activate(*m_state.selection);
    } else if (explaining() && m_asked == m_state.selection) {
        m_why->setFocus();
    } else {
        explain(*m_state.selection);
    }
}

void ArraysView::cycleColouring() {
    const auto contents = m_canvas->contents();
    auto index = static_cast<std::size_t>(
        std::ranges::find(allColourings, colouringOf(m_state, *contents)) - allColourings.begin());
    do {
        index = (index + 1) % allColourings.size();
    } while (!canColour(*contents, allColourings[index]));
    setColouring(allColourings[index]);
}

void ArraysView::cycleRendering() {
    if (const std::optional<WholeArray> array = chosen()) {
        auto index = static_cast<std::size_t>(renderingOf(m_state, *array, *m_canvas->contents()));
        do {
            index = (index + 1) % allRenderings.size();
        } while (!canRender(*array, allRenderings[index]));
        setRendering(*array, allRenderings[index]);
    }
}

void ArraysView::cycleVariable() {
    if (!m_walk.viewer()) {
        return;
    }
    const std::vector<std::uint32_t>& all = m_walk.viewer()->variables();
    const auto shown = std::ranges::find(all, m_walk.focus().variable);
    const auto next = shown == all.end() ? all.begin() : std::next(shown);
    m_walk.showVariable(next == all.end() ? noIndex : *next);
}

} // namespace strideview
