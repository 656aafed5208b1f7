#include "app/steps/scene/scene_builder.h"

#include "app/steps/scene/figure_builder.h"
#include "app/steps/scene/figures.h"
#include "app/steps/scene/wording.h"

#include <map>

namespace strideview {
namespace {

/// The bytes that the step is about, where they lie in one row.
std::vector<BytePlace> activePlaces(const Step& step, const Position& position) {
    if (step.transfer) {
        const auto start = [row = position.row.value_or(0)](const Region& end) {
            return BytePlace{end.block, end.offsetOf(row * end.widthBytes)};
        };
        return {start(step.transfer->to), start(step.transfer->from)};
    }
    if (!step.descriptions.empty()) {
        return {{step.descriptions.front().block}};
    }
    return step.frees.empty() ? std::vector<BytePlace>()
                              : std::vector<BytePlace>{{step.frees.front()}};
}

/// Both figures of a band open at the same cell, so that a copy runs straight across.
GridCell focusOf(const Plan& plan, const Band& band, const std::vector<BytePlace>& active,
                 const FrameState& state) {
    std::optional<GridCell> selected;
    std::optional<GridCell> acted;
    for (const std::optional<Figure>* figure : {&band.host, &band.device}) {
        if (!*figure) {
            continue;
        }
        if (state.selection && !selected) {
            selected = plan.twinOf(**figure, *state.selection);
            selected = selected ? selected : plan.cellAt(**figure, *state.selection);
        }
        for (const BytePlace& place : active) {
            // A call on a whole table or a whole block singles out no row.
            const bool singlesOut =
                state.position.row || ((*figure)->isFamily() && place.block != (*figure)->table &&
                                       place.block != (*figure)->farTable);
            if (singlesOut && !acted) {
                acted = plan.cellAt(**figure, place);
            }
        }
    }
    if (selected && (state.selectionLeads || !acted)) {
        return *selected;
    }
    return {acted.value_or(GridCell()).row, selected.value_or(GridCell()).column};
}

void addBand(const SceneContext& context, const Geometry& geometry, std::size_t index,
             const std::vector<BytePlace>& active) {
    const Band& band = context.plan.bands()[index];
    const BandFrame& frame = geometry.bands()[index];
    const GridCell focus = focusOf(context.plan, band, active, context.state);
    const QRectF line(0, frame.top + 3, 0, metrics::lineHeight);
    bool begun = false;
    if (band.host) {
        FigureBuilder(context, *band.host, frame, frame.host, focus).build();
        begun = context.reader.opacityOf(firstBlockOf(*band.host)) > 0;
    }
    if (band.device) {
        FigureBuilder(context, *band.device, frame, frame.device, focus).build();
        begun = begun || context.reader.opacityOf(firstBlockOf(*band.device)) > 0;
        const BlockId last =
            band.device->table != noBlock ? band.device->table : band.device->members.back();
        if (const double opacity = context.reader.opacityOf(last); opacity > 0) {
            context.scene.texts.push_back(
                {line.adjusted(frame.device.left, 0, geometry.size().width(), 0),
                 costOf(context.plan.trace(), *band.device), TextLook::Note, Qt::AlignLeft,
                 opacity});
        }
    }
    // The heading of a band that is still to come holds its place.
    context.scene.texts.push_back(
        {line.adjusted(metrics::margin, 0, geometry.divide() - metrics::gutter / 2, 0),
         QString::fromStdString(band.heading), TextLook::Heading, Qt::AlignLeft, begun ? 1 : 0.4});
    if (index > 0) {
        context.scene.rules.push_back(frame.top);
    }
}

/// The visible cells of one end of a copy, by their place in the copied bytes.
std::map<std::size_t, const SceneCell*> cellsOf(const Scene& scene, const Region& end,
                                                std::optional<std::size_t> row) {
    std::map<std::size_t, const SceneCell*> cells;
    for (const SceneCell& cell : scene.cells) {
        const auto packed =
            cell.place.block == end.block ? end.packedAt(cell.place.offset) : std::nullopt;
        const bool wholeRows = cell.look == CellLook::Fold && cell.text != "⋯";
        if (packed && (!row || (*packed / end.widthBytes == *row && !wholeRows))) {
            cells.emplace(*packed, &cell);
        }
    }
    return cells;
}

void addCopy(Scene& scene, const Transfer& copy, const FrameState& state) {
    const auto sources = cellsOf(scene, copy.from, state.position.row);
    const auto targets = cellsOf(scene, copy.to, state.position.row);
    SceneRibbon ribbon;
    for (const auto& [packed, cell] : sources) {
        ribbon.from |= cell->rect;
    }
    for (const auto& [packed, cell] : targets) {
        ribbon.to |= cell->rect;
        const auto source = sources.find(packed);
        if (source != sources.end() && state.progress > 0 && state.progress < 1) {
            SceneCell& flying = scene.flying.emplace_back(*source->second);
            const double t = state.progress;
            flying.rect = {flying.rect.topLeft() * (1 - t) + cell->rect.topLeft() * t,
                           flying.rect.size() * (1 - t) + cell->rect.size() * t};
        }
    }
    if (!sources.empty() && !targets.empty()) {
        scene.ribbon = ribbon;
        scene.outlines = {ribbon.from, ribbon.to};
    }
}

void addOutline(Scene& scene, BlockId block) {
    QRectF outline;
    for (const SceneCell& cell : scene.cells) {
        outline |= cell.place.block == block ? cell.rect : QRectF();
    }
    for (const ScenePadding& padding : scene.paddings) {
        outline |= outline.adjusted(0, 0, 1, 0).intersects(padding.rect) ? padding.rect : QRectF();
    }
    if (!outline.isNull()) {
        scene.outlines.push_back(outline);
    }
}

} // namespace

std::optional<std::size_t> activeBand(const Plan& plan, const Step& step) {
    const std::vector<BytePlace> places = activePlaces(step, {});
    const BlockId block = !places.empty()        ? places.front().block
                          : !step.writes.empty() ? step.writes.front().region.block
                                                 : noBlock;
    return block == noBlock ? std::nullopt : std::optional(plan.bandOf(block));
}

Scene buildScene(const Plan& plan, const Geometry& geometry, const Step& step,
                 const FrameState& state, const QRectF& visible) {
    Scene scene;
    scene.divide = geometry.divide();
    const CellReader reader(plan, step, state);
    const SceneContext context{plan, geometry.detail(), state, reader, scene};
    const std::vector<BytePlace> active = activePlaces(step, state.position);
    for (std::size_t index = 0; index < plan.bands().size(); ++index) {
        const BandFrame& frame = geometry.bands()[index];
        const bool takesPart = std::ranges::any_of(active, [&](const BytePlace& place) {
            return place.block != noBlock && plan.bandOf(place.block) == index;
        });
        if (takesPart || (frame.bottom > visible.top() && frame.top < visible.bottom())) {
            addBand(context, geometry, index, active);
        }
    }
    if (step.transfer) {
        addCopy(scene, *step.transfer, state);
    } else if (!active.empty()) {
        addOutline(scene, active.front().block);
    }
    return scene;
}

} // namespace strideview
