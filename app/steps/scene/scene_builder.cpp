#include "app/steps/scene/scene_builder.h"

#include "app/steps/scene/pointer_lines.h"
#include "app/steps/scene/scene_fonts.h"
#include "app/steps/scene/wording.h"
#include "core/trace/narration.h"

#include <map>

namespace strideview {
namespace {

void addBand(const SceneContext& context, const Geometry& geometry, std::size_t index) {
    const Plan& plan = context.plan;
    const Band& band = plan.bands()[index];
    const BandFrame& frame = geometry.bands()[index];
    const QRectF line(0, frame.top + 3, 0, metrics::lineHeight);
    const std::size_t firstCell = context.scene.cells.size();
    bool begun = !band.host && !band.device;
    for (const Figure* figure : band.figures()) {
        const bool onDevice = plan.trace().block(figure->lead).onDevice();
        FigureBuilder(context, *figure, frame, onDevice ? frame.device : frame.host,
                      focusOf(plan, band, *figure, context.highlights, context.state))
            .build();
        begun = begun || context.reader.opacityOf(figure->firstBlock()) > 0;
    }
    if (plan.ofProgram()) {
        addPointerLines(context, band, frame);
        spreadTones(std::span(context.scene.cells).subspan(firstCell));
    } else if (band.device) {
        const BlockId last = band.device->table != noBlock ? band.device->table : band.device->lead;
        if (const double opacity = context.reader.opacityOf(last); opacity > 0) {
            context.scene.texts.push_back(
                {line.adjusted(frame.device.left, 0, geometry.size().width(), 0),
                 costOf(plan.trace(), *band.device), TextLook::Note, Qt::AlignLeft, opacity});
        }
    }
    // The heading of a band that is still to come holds its place.
    if (!band.heading.empty()) {
        context.scene.texts.push_back(
            {line.adjusted(frame.host.left, 0, geometry.divide() - metrics::gutter / 2, 0),
             fitted(QString::fromStdString(band.heading), fontOf(TextLook::Heading),
                    frame.host.room),
             TextLook::Heading, Qt::AlignLeft, begun ? 1 : 0.4});
    }
    if (index > 0) {
        context.scene.rules.push_back(frame.top);
    }
}

/// The visible cells of one end of a copy, by their place in the copied bytes.
std::map<std::size_t, const SceneCell*> cellsOf(const Scene& scene, const Region& end,
                                                std::optional<std::size_t> row) {
    std::map<std::size_t, const SceneCell*> cells;
    for (const SceneCell& cell : scene.cells) {
        const auto packed = cell.place.block == end.block && end.block != noBlock
                                ? end.packedAt(cell.place.offset)
                                : std::nullopt;
        const bool wholeRows = cell.look == CellLook::Fold;
        if (packed && (!row || (*packed / end.widthBytes == *row && !wholeRows))) {
            cells.emplace(*packed, &cell);
        }
    }
    return cells;
}

/// A copy that failed has its ends outlined, and moves nothing.
void addCopy(Scene& scene, const Transfer& copy, bool done, const FrameState& state) {
    const auto sources = cellsOf(scene, copy.from, state.position.row);
    const auto targets = cellsOf(scene, copy.to, state.position.row);
    SceneRibbon ribbon;
    for (const auto& [packed, cell] : sources) {
        ribbon.from |= cell->rect;
    }
    for (const auto& [packed, cell] : targets) {
        ribbon.to |= cell->rect;
        const auto source = sources.find(packed);
        if (done && source != sources.end() && state.progress > 0 && state.progress < 1) {
            SceneCell& flying = scene.flying.emplace_back(*source->second);
            const double t = state.progress;
            flying.rect = {flying.rect.topLeft() * (1 - t) + cell->rect.topLeft() * t,
                           flying.rect.size() * (1 - t) + cell->rect.size() * t};
        }
    }
    // Between ends that stand one above the other, a ribbon would only cover them.
    const bool apart =
        ribbon.from.right() <= ribbon.to.left() || ribbon.to.right() <= ribbon.from.left();
    if (done && apart && !sources.empty() && !targets.empty()) {
        scene.ribbon = ribbon;
    }
    scene.outlines = {ribbon.from, ribbon.to};
    std::erase(scene.outlines, QRectF());
}

void addOutline(Scene& scene, BlockId block) {
    QRectF outline;
    for (const SceneCell& cell : scene.cells) {
        outline |=
            cell.place.block == block && cell.look != CellLook::OutOfBounds ? cell.rect : QRectF();
    }
    for (const ScenePadding& padding : scene.paddings) {
        outline |= outline.adjusted(0, 0, 1, 0).intersects(padding.rect) ? padding.rect : QRectF();
    }
    if (!outline.isNull()) {
        scene.outlines.push_back(outline);
    }
}

} // namespace

std::vector<std::size_t> wantedBands(const Plan& plan, const Step& step, const FrameState& state) {
    std::vector<std::size_t> bands;
    const Highlights highlights(plan, step, state);
    for (const BytePlace& place : highlights.wanted()) {
        if (std::ranges::count(bands, plan.bandOf(place.block)) == 0) {
            bands.push_back(plan.bandOf(place.block));
        }
    }
    return bands;
}

std::optional<std::size_t> activeBand(const Plan& plan, const Step& step) {
    BlockId block = step.transfer ? step.transfer->to.block : ownBlock(plan.trace(), step);
    if (block == noBlock && !step.writes.empty()) {
        block = step.writes.front().region.block;
    }
    return block == noBlock ? std::nullopt : std::optional(plan.bandOf(block));
}

Scene buildScene(const Plan& plan, const Geometry& geometry, const Step& step,
                 const FrameState& state, const QRectF& visible) {
    Scene scene;
    scene.divide = geometry.divide();
    // A program's variables enter the trace when a call first sees them, not when they are made.
    scene.vacancyNote = plan.ofProgram() ? "still to come" : "not allocated yet";
    const Highlights highlights(plan, step, state);
    const CellReader reader(plan, step, state, highlights);
    const SceneContext context{plan, geometry.detail(), state, highlights, reader, scene};
    const std::vector<BytePlace>& active = highlights.active();
    for (std::size_t index = 0; index < plan.bands().size(); ++index) {
        const BandFrame& frame = geometry.bands()[index];
        const bool takesPart = std::ranges::any_of(active, [&](const BytePlace& place) {
            return place.block != noBlock && plan.bandOf(place.block) == index;
        });
        if (takesPart || (frame.bottom > visible.top() && frame.top < visible.bottom())) {
            addBand(context, geometry, index);
        }
    }
    if (step.transfer) {
        addCopy(scene, *step.transfer, step.status == Status::Success, state);
    } else if (!active.empty()) {
        addOutline(scene, active.front().block);
    }
    return scene;
}

} // namespace strideview
