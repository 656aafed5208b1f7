#include "app/steps/scene/pointer_lines.h"

#include "app/steps/scene/names.h"
#include "app/steps/scene/scene_fonts.h"

#include <algorithm>

namespace strideview {
namespace {

using namespace metrics;

constexpr double laneDistance = 14;

BlockId liveVariable(const Trace& trace, const PointerLine& line, std::size_t step) {
    const auto later = std::ranges::partition_point(
        line, [&](BlockId variable) { return trace.block(variable).allocatedAt <= step; });
    return later != line.begin() && trace.block(*std::prev(later)).liveAt(step) ? *std::prev(later)
                                                                                : noBlock;
}

/// Returns an arrow from a variable to its target's title. There is none unless the variable points
/// to the start of an allocation whose title is in this band, on the variable's own side.
std::optional<SceneArrow> arrowTo(const SceneContext& context, const Band& band,
                                  const SceneCell& cell, BytePlace target, bool atLeft) {
    const std::optional<Figure>& figure = atLeft ? band.host : band.device;
    const auto title = std::ranges::find(context.scene.texts, target.block, &SceneText::titled);
    if (!figure || context.plan.figureOf(target.block) != &*figure || target.offset != 0 ||
        title == context.scene.texts.end() || figure->kind == FigureKind::Repeated) {
        return std::nullopt;
    }
    const double outward = atLeft ? -1 : 1;
    const QPointF exit(atLeft ? cell.rect.left() : cell.rect.right(), cell.rect.center().y());
    const bool turnsBack = atLeft || target.block == figure->hostTable;
    const double tip = turnsBack && !atLeft ? title->rect.right() : title->rect.left();
    return SceneArrow{exit - QPointF(8 * outward, 0),
                      exit,
                      {tip, title->rect.center().y()},
                      context.reader.arrowLook(cell, target),
                      cell.opacity,
                      turnsBack ? std::optional(exit.x() + laneDistance * outward) : std::nullopt};
}

/// The slot goes at the end of `room` that is nearer to the panel's edge, and the label beside it.
void addVariable(const SceneContext& context, const Band& band, BlockId variable, QRectF room,
                 double slotWidth, bool atLeft) {
    const QRectF slot(atLeft ? room.left() : room.right() - slotWidth, room.top(), slotWidth,
                      room.height());
    BytePlace target;
    SceneCell cell = context.reader.cell({variable}, slot, target);
    if (cell.opacity == 0) {
        return;
    }
    if (const auto arrow = arrowTo(context, band, cell, target, atLeft)) {
        context.scene.arrows.push_back(*arrow);
    } else {
        context.reader.nameTarget(cell, target);
    }
    const double taken = slotWidth + labelGap;
    room.adjust(atLeft ? taken : 0, 0, atLeft ? 0 : -taken, 0);
    context.scene.texts.push_back(
        {room, fitted(variableLabel(context.plan, variable), fontOf(TextLook::Label), room.width()),
         TextLook::Label, atLeft ? Qt::AlignLeft : Qt::AlignRight, cell.opacity});
    context.scene.cells.push_back(std::move(cell));
}

} // namespace

void addPointerLines(const SceneContext& context, const Band& band, const BandFrame& frame) {
    const auto variableOf = [&](const std::vector<PointerLine>& lines, std::size_t index) {
        return index < lines.size()
                   ? liveVariable(context.plan.trace(), lines[index], context.state.position.step)
                   : noBlock;
    };
    QRectF line(frame.host.left, frame.titleTop, frame.host.room, pointerHeight);
    for (std::size_t index = 0;
         index < std::max(band.leftPointers.size(), band.rightPointers.size()); ++index) {
        line.translate(0, -pointerLineHeight);
        double used = 0;
        if (const BlockId variable = variableOf(band.leftPointers, index); variable != noBlock) {
            addVariable(context, band, variable, line, frame.variableWidth, true);
            used = frame.variableWidth + 2 * labelGap +
                   textWidth(variableLabel(context.plan, variable), fontOf(TextLook::Label));
        }
        if (const BlockId variable = variableOf(band.rightPointers, index); variable != noBlock) {
            addVariable(context, band, variable, line.adjusted(used, 0, 0, 0), frame.variableWidth,
                        false);
        }
    }
}

} // namespace strideview
