#include "app/steps/scene/figure_footer.h"

#include "app/steps/scene/pointers.h"
#include "app/steps/scene/wording.h"

#include <algorithm>

namespace strideview {
namespace {

using FooterLines = std::vector<std::pair<QString, TextLook>>;

FooterLines arithmeticLines(const Plan& plan, const Figure& figure, GridCell cell, double width) {
    const Arithmetic arithmetic = arithmeticOf(plan, figure, cell);
    // A formula that is too long loses the subscripts at its start, since the reader can see which
    // cell is selected.
    const bool fits = textWidth(arithmetic.formula, fontOf(TextLook::Formula)) <= width;
    const bool isSum = arithmetic.formula.contains('+');
    return {{fits || !isSum ? arithmetic.formula : arithmetic.formula.section(" is at ", -1),
             TextLook::Formula},
            {arithmetic.numbers, TextLook::Numbers}};
}

/// Explains a cell into which a copy has put an address, and gives the number that it reads as.
void describeMisplacedAddress(const SceneContext& context, BytePlace place, FooterLines& lines) {
    const Trace& trace = context.plan.trace();
    const Moment moment = context.state.position.after();
    const BytePlace slot = context.reader.pointerCopiedTo(place);
    const BytePlace target = placeAt(
        trace, addressIn(trace.read(slot.block, slot.offset, sizeof(Address), {moment.step, 0})),
        moment.step);
    const char* what = target.block == noBlock                ? "Addresses"
                       : trace.block(target.block).onDevice() ? "Device addresses"
                                                              : "Host addresses";
    const Part& part = context.plan.formOf(place.block).partAt(place.offset);
    const QString type = QString::fromStdString(std::string(cudaNameOf(part.scalar)));
    lines.emplace_back(QString("%1, where %2 values belong").arg(what, type), TextLook::Alarm);
    const Contents value = trace.read(place.block, place.offset, part.bytes, moment);
    lines.emplace_back(QString("As %1: %2, …").arg(type, cellText(part.scalar, value.bytes.data())),
                       TextLook::Numbers);
}

FooterLines findingLines(const SceneContext& context, const Figure& figure,
                         std::span<const SceneCell> cells) {
    FooterLines lines;
    for (const Overrun& overrun : context.highlights.overruns()) {
        if (context.plan.figureOf(overrun.block) == &figure) {
            lines.emplace_back(QString::fromStdString(overrunText(context.plan.trace(), overrun)),
                               TextLook::Alarm);
        }
    }
    const auto misplaced = std::ranges::find(cells, CellLook::MisplacedAddress, &SceneCell::look);
    if (misplaced != cells.end()) {
        describeMisplacedAddress(context, misplaced->place, lines);
    }
    return lines;
}

QString noteAtStep(const Plan& plan, const Figure& figure, std::size_t step) {
    const std::optional<std::size_t>& freedAt = plan.trace().block(figure.firstMember).freedAt;
    const bool gone = figure.blockCount == 1 && freedAt && *freedAt <= step;
    return figureNote(plan, figure) +
           (gone ? QString("; gone since step %1").arg(*freedAt + 1) : "");
}

/// Breaks a note that is wider than `width` into two lines, at a semicolon or else at a comma.
FooterLines noteLines(const QString& note, double width) {
    if (widthOf(note, TextLook::Note) > width) {
        for (const char* separator : {"; ", ", "}) {
            const qsizetype end = note.indexOf(separator) + 1;
            if (end > 0 && widthOf(note.left(end), TextLook::Note) <= width) {
                return {{note.left(end), TextLook::Note}, {note.mid(end + 1), TextLook::Note}};
            }
        }
    }
    return {{note, TextLook::Note}};
}

} // namespace

void addFooter(const SceneContext& context, const FigureLayout& layout,
               std::span<const SceneCell> cells) {
    const Plan& plan = context.plan;
    const Figure& figure = layout.figure();
    const FigureFrame& frame = layout.frame();
    const bool overrunBelow =
        std::ranges::any_of(context.highlights.overruns(), [&](const Overrun& overrun) {
            return !overrun.before && plan.bandOf(overrun.block) == plan.bandOf(figure.firstMember);
        });
    QRectF rect(frame.left, overrunBelow ? frame.footerTopBelowOverrun : frame.footerTop,
                frame.room, metrics::lineHeight);
    const auto addLines = [&](const FooterLines& lines, double opacity) {
        for (const auto& [text, look] :
             std::span(lines).first(std::min<std::size_t>(lines.size(), 2))) {
            context.addText(rect, text, look, Qt::AlignLeft, opacity);
            rect.translate(0, metrics::lineHeight);
        }
    };

    const std::optional<GridCell>& selected = layout.selected();
    if (const double opacity = selected ? layout.opacityOf({selected->row}) : 0;
        opacity > 0 && figure.placeOf(*selected).block != noBlock) {
        addLines(arithmeticLines(plan, figure, *selected, rect.width()), opacity);
    } else if (const FooterLines lines = findingLines(context, figure, cells); !lines.empty()) {
        addLines(lines, 1);
    } else {
        // The note is about the rows and not about their table, so it starts under the rows if the
        // panel has room for it there.
        const QString note = noteAtStep(plan, figure, context.state.position.step);
        const double start = figure.hasTable() ? frame.body.left() : frame.left;
        const double latest = rect.right() - widthOf(note, TextLook::Note);
        rect.setLeft(std::max(frame.left, std::min(start, latest)));
        addLines(noteLines(note, rect.width()), layout.opacity());
    }
}

} // namespace strideview
