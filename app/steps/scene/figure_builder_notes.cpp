// What a finding adds to a figure, and the lines under it.

#include "app/steps/scene/figure_builder.h"
#include "app/steps/scene/pointers.h"
#include "app/steps/scene/scene_fonts.h"
#include "app/steps/scene/wording.h"

#include <algorithm>

namespace strideview {

using namespace metrics;

void FigureBuilder::addTouchedPadding(const Strip& strip) {
    const BytePlace row = m_figure.placeOf({strip.rows.first, 0});
    if (m_figure.paddingBytes() == 0 || row.block == noBlock) {
        return;
    }
    const BlockForm& form = m_figure.form();
    const std::size_t start = row.offset / form.pitchBytes * form.pitchBytes;
    SceneCell cell{.rect = {strip.rect.topRight(), QSizeF(m_frame.paddingWidth, cellHeight)},
                   .look = CellLook::Padding,
                   .opacity = m_opacity,
                   .place = {row.block, start + form.widthBytes()}};
    m_context.highlights.mark(cell, cell.place.offset, start + form.pitchBytes);
    if (cell.blamed || cell.touch != Touch::None) {
        m_context.scene.cells.push_back(std::move(cell));
    }
}

QRectF FigureBuilder::edgeOf(BlockId block, bool first) const {
    QRectF edge;
    for (const SceneCell& cell : std::span(m_context.scene.cells).subspan(m_firstCell)) {
        const bool standsForOthers = cell.look == CellLook::Fold && !m_figure.straysInRows(block);
        if (cell.place.block != block || cell.look == CellLook::OutOfBounds || standsForOthers) {
            continue;
        }
        if (cell.rect.top() == edge.top()) {
            edge |= cell.rect;
        } else if (!first || edge.isNull()) {
            edge = cell.rect;
        }
    }
    return edge;
}

void FigureBuilder::addOverrun(const Overrun& overrun) {
    const Trace& trace = m_context.plan.trace();
    m_alarms.emplace_back(QString::fromStdString(overrunText(trace, overrun)), TextLook::Alarm);
    const double gap = overrun.gapBytes > 0 ? blockGap : 0;
    const bool table = m_figure.isTable(overrun.block);
    const bool inRows = m_figure.straysInRows(overrun.block);
    const QRectF edge = inRows && !table ? m_frame.body.adjusted(0, 0, m_frame.paddingWidth, 0)
                                         : edgeOf(overrun.block, overrun.before);
    if (edge.isNull()) {
        return;
    }
    QRectF rect;
    if (inRows) {
        const double height =
            static_cast<double>(overrun.rows(m_figure.rowBytes(overrun.block))) * cellHeight -
            (table ? m_frame.gap / 2 : 0);
        rect = {edge.left(), overrun.before ? edge.top() - height : edge.bottom() + gap,
                edge.width(), height - gap};
    } else {
        const double right = m_figure.paddingBytes() > 0
                                 ? m_frame.body.right() + m_frame.paddingWidth
                                 : edge.right();
        rect = {overrun.before ? edge.left() - strayWidth : right + gap, edge.top(),
                strayWidth - gap, edge.height()};
    }
    // As part of the block, it is inside the outline of a copy that reaches it.
    const std::size_t offset =
        overrun.before ? tooLarge : trace.block(overrun.block).allocation.bytes;
    SceneCell cell{.rect = rect, .look = CellLook::OutOfBounds, .place = {overrun.block, offset}};
    m_context.highlights.markOverrun(cell, overrun);
    m_context.scene.cells.push_back(std::move(cell));
}

void FigureBuilder::noteMisplacedAddresses() {
    const auto cells = std::span(m_context.scene.cells).subspan(m_firstCell);
    const auto first = std::ranges::find(cells, CellLook::MisplacedAddress, &SceneCell::look);
    if (first == cells.end()) {
        return;
    }
    const Trace& trace = m_context.plan.trace();
    const Moment moment = m_context.state.position.after();
    const BytePlace slot = m_context.reader.pointerCopiedTo(first->place);
    const BytePlace target = placeAt(
        trace, addressIn(trace.read(slot.block, slot.offset, sizeof(Address), {moment.step, 0})),
        moment.step);
    const char* what = target.block == noBlock                ? "Addresses"
                       : trace.block(target.block).onDevice() ? "Device addresses"
                                                              : "Host addresses";
    const Part& part = m_context.plan.formOf(first->place.block).partAt(first->place.offset);
    const QString type = QString::fromStdString(std::string(cudaNameOf(part.scalar)));
    m_alarms.emplace_back(QString("%1, where %2 values belong").arg(what, type), TextLook::Alarm);
    const Contents value = trace.read(first->place.block, first->place.offset, part.bytes, moment);
    m_alarms.emplace_back(
        QString("As %1: %2, …").arg(type, cellText(part.scalar, value.bytes.data())),
        TextLook::Numbers);
}

void FigureBuilder::addFooter() {
    const Plan& plan = m_context.plan;
    const bool strays =
        std::ranges::any_of(m_context.highlights.overruns(), [&](const Overrun& overrun) {
            return !overrun.before && plan.bandOf(overrun.block) == plan.bandOf(m_figure.lead);
        });
    QRectF line(m_frame.left, strays ? m_frame.footerTop : m_frame.nearFooterTop,
                plan.ofProgram() ? m_frame.room : m_frame.width, lineHeight);
    std::vector<std::pair<QString, TextLook>> lines = m_alarms;
    double opacity = 1;
    if (const double own = m_selected ? opacityOfRows({m_selected->row}) : 0;
        own > 0 && m_figure.placeOf(*m_selected).block != noBlock) {
        const Arithmetic arithmetic = arithmeticOf(plan, m_figure, *m_selected);
        // The cell is in plain sight, so its subscripts are what can be spared.
        const bool fits = textWidth(arithmetic.formula, fontOf(TextLook::Formula)) <= line.width();
        const bool sum = arithmetic.formula.contains('+');
        lines = {{fits || !sum ? arithmetic.formula : arithmetic.formula.section(" is at ", -1),
                  TextLook::Formula},
                 {arithmetic.numbers, TextLook::Numbers}};
        opacity = own;
    } else if (lines.empty()) {
        const auto& freedAt = plan.trace().block(m_figure.lead).freedAt;
        const bool ended = plan.ofProgram() && m_figure.blockCount == 1 && freedAt &&
                           *freedAt <= m_context.state.position.step;
        const QString note = figureNote(plan, m_figure) +
                             (ended ? QString("; gone since step %1").arg(*freedAt + 1) : "");
        const double start =
            plan.ofProgram() && !m_figure.hasTable() ? m_frame.left : m_frame.body.left();
        line.setLeft(std::max(
            m_frame.left, std::min(start, line.right() - textWidth(note, fontOf(TextLook::Note)))));
        lines = {{note, TextLook::Note}};
        opacity = m_opacity;
    }
    for (const auto& [text, look] :
         std::span(lines).first(std::min<std::size_t>(lines.size(), 2))) {
        addText(line, text, look, Qt::AlignLeft, opacity);
        line.translate(0, lineHeight);
    }
}

} // namespace strideview
