#include "app/steps/scene/figure_padding.h"

#include "core/base/text.h"

#include <algorithm>

namespace strideview {
namespace {

void addPitchRuler(const SceneContext& context, const FigureLayout& layout) {
    const FigureFrame& frame = layout.frame();
    const QRectF& body = frame.body;
    const double top = layout.band().rulerTop;
    const double bracketTop = top + metrics::rulerHeight - 6;
    context.scene.brackets.push_back(
        {{body.left(), bracketTop, body.width(), 4}, layout.opacity()});
    context.scene.brackets.push_back(
        {{body.right(), bracketTop, frame.paddingWidth, 4}, layout.opacity()});
    // Centres a label on its bracket as far as the room from `least` to `most` allows, and returns
    // the label's right edge.
    const auto addLabel = [&](const char* what, std::size_t bytes, double centre, double least,
                              double most) {
        const QString text = QString("%1 %2").arg(what, QString::fromStdString(byteSize(bytes)));
        const double width = textWidth(text, fontOf(TextLook::Label));
        const double left = std::max(least, std::min(centre - width / 2, most - width));
        context.addText({left, top, width, metrics::rulerHeight - 7}, text, TextLook::Label,
                        Qt::AlignLeft, layout.opacity());
        return left + width;
    };
    const BlockForm& form = layout.figure().form();
    const double right = body.right() + frame.paddingWidth;
    const double taken =
        addLabel("width", form.widthBytes(), body.center().x(), frame.left, right - 130);
    addLabel("padding", form.paddingBytes(), (body.right() + right) / 2, taken + 8, right);
}

} // namespace

void addPadding(const SceneContext& context, const FigureLayout& layout) {
    const FigureFrame& frame = layout.frame();
    if (frame.paddingWidth == 0 || layout.opacity() == 0) {
        return;
    }
    // Neighbouring rows share one rectangle, so that its hatching runs on from row to row.
    std::vector<ScenePadding>& paddings = context.scene.paddings;
    bool afterRow = false;
    for (const GridLine& line : layout.lines()) {
        if (line.isRow() && afterRow) {
            paddings.back().rect.setBottom(line.rect.bottom());
            ++paddings.back().rows;
        } else if (line.isRow()) {
            paddings.push_back(
                {{frame.body.right(), line.rect.top(), frame.paddingWidth, metrics::cellHeight},
                 1,
                 !context.detail.paddingToScale,
                 layout.opacity()});
        }
        afterRow = line.isRow();
    }
    addPitchRuler(context, layout);
}

void addHighlightedPadding(const SceneContext& context, const FigureLayout& layout,
                           const GridLine& row) {
    const Figure& figure = layout.figure();
    const BytePlace first = figure.placeOf({row.rows.first, 0});
    if (figure.paddingBytes() == 0 || first.block == noBlock) {
        return;
    }
    const BlockForm& form = figure.form();
    const std::size_t start = first.offset / form.pitchBytes * form.pitchBytes;
    SceneCell cell{
        .rect = {row.rect.topRight(), QSizeF(layout.frame().paddingWidth, metrics::cellHeight)},
        .look = CellLook::Padding,
        .opacity = layout.opacity(),
        .place = {first.block, start + form.widthBytes()}};
    context.highlights.applyToBytes(cell, cell.place.offset, start + form.pitchBytes);
    if (cell.blamed || cell.access != CellAccess::None) {
        context.scene.cells.push_back(std::move(cell));
    }
}

} // namespace strideview
