// The part of LiveView that arranges the pictures, and moves among their cells.

#include "app/live/compare_options.h"
#include "app/live/live_charts.h"
#include "app/live/live_options.h"
#include "app/live/live_pane.h"
#include "app/live/live_readout.h"
#include "app/live/live_toolbar.h"
#include "app/live/live_view.h"
#include "app/live/look_options.h"
#include "app/look/widgets.h"
#include "app/open/changed_file_offer.h"
#include "core/base/error.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QKeyEvent>

namespace strideview {
namespace {

std::size_t stepped(std::size_t index, int step, std::size_t count) {
    return std::min(step < 0 ? index - std::min<std::size_t>(index, 1) : index + step, count - 1);
}

} // namespace

void LiveView::connectViewing() {
    for (const Subject subject : allSubjects) {
        if (subject != Subject::Result) {
            m_controller.addCanvas(subject, canvas(subject));
        }
        connect(&canvas(subject), &LiveCanvas::picked, this,
                [this, subject](std::optional<CellIndex> cell) {
                    activate(subject);
                    m_controller.select(cell);
                });
        connect(&pane(subject), &LivePane::nonFiniteWanted, this, [this, subject] {
            activate(subject);
            m_controller.seek({subject, Jump::Next});
        });
    }
    connect(&m_controller, &LiveController::found, this, &LiveView::goTo);
    connect(m_options, &LiveOptions::sliceChanged, this, &LiveView::showSlice);
    connect(m_toolbar, &LiveToolbar::arrangementChanged, this, &LiveView::arrange);
    connect(m_toolbar, &LiveToolbar::fitWanted, &canvas(), &LiveCanvas::fit);
    connect(m_toolbar, &LiveToolbar::cellWanted, this, &LiveView::goToTyped);
    connect(m_readout, &LiveReadout::copyWanted, this, &LiveView::copyValue);
    connect(m_look, &LookOptions::changed, this, &LiveView::arrange);
    connect(m_look, &LookOptions::complained, this, &LiveView::complain);
    connect(m_compare, &CompareOptions::changed, this, &LiveView::arrange);
    connect(m_compare, &CompareOptions::complained, this, &LiveView::complain);
    connect(m_compare, &CompareOptions::noted, this, &View::noted);
    connect(m_compare, &CompareOptions::fileChanged, m_changedReference, &ChangedFileOffer::watch);
    connect(m_changedReference, &ChangedFileOffer::accepted, m_compare, &CompareOptions::open);
    connect(m_compare, &CompareOptions::jumpWanted, this, &LiveView::seekMismatch);
    connect(m_compare, &CompareOptions::referenceChanged, this, [this] {
        if (m_viewing.reference || m_toolbar->single() == Subject::Reference) {
            m_toolbar->setSingle(m_viewing.reference ? std::nullopt
                                                     : std::optional(Subject::Result));
        }
        adaptOptions();
        arrange();
    });
}

void LiveView::arrange() {
    const std::optional<Subject> single = m_toolbar->single();
    if (single) {
        m_viewing.shown = {*single};
    } else if (m_viewing.reference) {
        m_viewing.shown = {Subject::Result, Subject::Reference, Subject::Difference};
    } else {
        m_viewing.shown = {Subject::Input, Subject::Result, Subject::Difference};
    }
    const bool hadFocus = hasFocus();
    // Panes are hidden first and shown last, so that the window never has to widen in between.
    for (const Subject subject : allSubjects) {
        if (!m_viewing.shows(subject)) {
            pane(subject).hide();
        }
    }
    m_middle->setDirection(single ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
    m_middle->setSpacing(single ? 12 : 0);
    m_charts->setInRow(!single);
    m_charts->setVisible(m_viewing.charts);
    for (const Subject subject : m_viewing.shown) {
        pane(subject).show();
    }
    if (!m_viewing.shows(m_viewing.active)) {
        m_viewing.active = single.value_or(Subject::Result);
    }
    setFocusProxy(&canvas(m_viewing.active));
    if (hadFocus) {
        setFocus();
    }
    m_controller.setViewing(m_viewing);
}

void LiveView::activate(Subject subject) {
    if (std::exchange(m_viewing.active, subject) != subject) {
        arrange();
    }
}

void LiveView::showSlice(int slice) {
    canvas().setSlice(static_cast<std::size_t>(slice));
    if (const std::optional<CellIndex> cell = m_controller.selected()) {
        m_controller.select(CellIndex{static_cast<std::size_t>(slice), cell->row, cell->column});
    }
}

void LiveView::goTo(CellIndex cell) {
    m_options->setSlice(cell.slice);
    m_controller.select(cell);
    canvas(m_viewing.active).reveal(cell, true);
}

void LiveView::goToTyped(const QString& text) {
    try {
        goTo(parseCell(text, canvas(m_viewing.active).frame().shape, m_options->slice()));
        complain({});
    } catch (const Error& error) {
        complain(error.what());
    }
}

void LiveView::seekMismatch(Jump jump) {
    if (m_viewing.compares()) {
        m_controller.seek({Subject::Difference, jump});
    }
}

void LiveView::moveSelection(int rows, int columns) {
    const LiveFrame& frame = canvas(m_viewing.active).frame();
    CellIndex cell{frame.viewport.slice, frame.rows.begin, frame.columns.begin};
    if (const std::optional<CellIndex>& from = m_controller.selected()) {
        cell = {from->slice, stepped(from->row, rows, frame.shape.rows),
                stepped(from->column, columns, frame.shape.columns)};
    }
    m_controller.select(cell);
    canvas(m_viewing.active).reveal(cell, false);
}

void LiveView::copyValue() {
    const auto& values = m_controller.readings().selected;
    // Before the first launch, the result's cell is listed as the input's.
    const auto value =
        values.find(m_viewing.active == Subject::Result && m_controller.run().launches() == 0
                        ? Subject::Input
                        : m_viewing.active);
    const QString text = value != values.end() ? qtText(value->second)
                                               : qtText(m_controller.readings().hoveredValue);
    if (!text.isEmpty()) {
        QApplication::clipboard()->setText(text);
    }
}

bool LiveView::handleKey(const QKeyEvent& event) {
    const int key = event.key();
    const int rows = int{key == Qt::Key_Down} - int{key == Qt::Key_Up};
    const int columns = int{key == Qt::Key_Right} - int{key == Qt::Key_Left};
    if (event.matches(QKeySequence::Copy)) {
        copyValue();
    } else if (event.matches(QKeySequence::Save)) {
        m_toolbar->offerFormats();
    } else if (event.modifiers().testFlag(Qt::ShiftModifier) && (rows != 0 || columns != 0)) {
        moveSelection(rows, columns);
    } else if (rows != 0) {
        m_options->setSlice(stepped(m_options->slice(), -rows, maxAxisLength));
    } else if (key == Qt::Key_Space) {
        toggleRunning();
    } else if (key == Qt::Key_Right || key == Qt::Key_PageDown) {
        m_controller.stepOnce();
    } else if (key == Qt::Key_Home) {
        m_controller.reset();
    } else {
        return canvas(m_viewing.active).handleZoomKey(key) ||
               (!event.modifiers().testFlag(Qt::ControlModifier) && handleCellKey(key));
    }
    return true;
}

bool LiveView::handleCellKey(int key) {
    if (key >= Qt::Key_1 && key <= Qt::Key_5) {
        m_toolbar->press(key - Qt::Key_1);
        return true;
    }
    switch (key) {
    case Qt::Key_Escape:
        m_controller.select(std::nullopt);
        setFocus();
        return true;
    case Qt::Key_G:
        m_toolbar->askForCell();
        return true;
    case Qt::Key_P: {
        const auto next = std::ranges::find(m_viewing.shown, m_viewing.active) + 1;
        activate(next == m_viewing.shown.end() ? m_viewing.shown.front() : *next);
        return true;
    }
    case Qt::Key_X:
        m_controller.seek(
            {m_viewing.active == Subject::Difference ? Subject::Result : m_viewing.active,
             Jump::Next});
        return true;
    case Qt::Key_M:
        seekMismatch(Jump::First);
        return true;
    case Qt::Key_N:
        seekMismatch(Jump::Next);
        return true;
    case Qt::Key_Y:
        askWhy();
        return true;
    case Qt::Key_W:
        seekMismatch(Jump::Worst);
        return true;
    default:
        return false;
    }
}

} // namespace strideview
