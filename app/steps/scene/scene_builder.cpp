#include "app/steps/scene/scene_builder.h"

#include "app/steps/scene/figure_builder.h"
#include "app/steps/scene/pointer_lines.h"
#include "app/steps/scene/scene_fonts.h"
#include "app/steps/scene/wording.h"

#include <map>

namespace strideview {
namespace {

/// Adds the line above a band: its heading on the host side and, for a declared matrix, what the
/// layout costs on the device side.
void addHeadingLine(const SceneContext& context, const Band& band, const BandFrame& frame) {
    const auto lineOver = [&](const FigureFrame& side) {
        return QRectF(side.left, frame.top + 3, side.room, metrics::lineHeight);
    };
    if (const std::optional<Figure>& device = band.device; device && device->matrix) {
        const BlockId last = device->table != noBlock ? device->table : device->firstMember;
        context.addText(lineOver(frame.device), costOf(context.plan.trace(), *device),
                        TextLook::Note, Qt::AlignLeft, context.reader.opacityOf(last));
    }
    // The heading of a band that is still to come is faint, and holds the band's place.
    const std::vector<const Figure*> figures = band.figures();
    const bool begun = figures.empty() || std::ranges::any_of(figures, [&](const Figure* figure) {
                           return context.reader.opacityOf(figure->firstBlock()) > 0;
                       });
    context.addText(lineOver(frame.host), QString::fromStdString(band.heading), TextLook::Heading,
                    Qt::AlignLeft, begun ? 1 : 0.4);
}

void addBand(const SceneContext& context, const Band& band, const BandFrame& frame) {
    const Plan& plan = context.plan;
    const std::size_t firstCell = context.scene.cells.size();
    for (const Figure* figure : band.figures()) {
        const bool onDevice = plan.trace().block(figure->firstMember).onDevice();
        const GridCell focus = focusOf(plan, band, *figure, context.highlights, context.state);
        addFigure(context, {context, *figure, frame, onDevice ? frame.device : frame.host, focus});
    }
    addPointerLines(context, band, frame);
    spreadTones(plan.trace(), std::span(context.scene.cells).subspan(firstCell));
    addHeadingLine(context, band, frame);
}

/// Returns the drawn cells of a copy's source or destination, keyed by their offset among the
/// copied bytes. With a `row`, only the cells of that row are returned.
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

/// Outlines a copy's source and destination. If it succeeded, this also adds the ribbon between
/// them and the cells in flight.
void addCopy(Scene& scene, const Transfer& copy, bool succeeded, const FrameState& state) {
    const auto sources = cellsOf(scene, copy.from, state.position.row);
    const auto targets = cellsOf(scene, copy.to, state.position.row);
    SceneRibbon ribbon;
    for (const auto& [packed, cell] : sources) {
        ribbon.from |= cell->rect;
    }
    for (const auto& [packed, cell] : targets) {
        ribbon.to |= cell->rect;
        const auto source = sources.find(packed);
        if (succeeded && source != sources.end() && state.progress > 0 && state.progress < 1) {
            SceneCell& flying = scene.flying.emplace_back(*source->second);
            const double t = state.progress;
            flying.rect = {flying.rect.topLeft() * (1 - t) + cell->rect.topLeft() * t,
                           flying.rect.size() * (1 - t) + cell->rect.size() * t};
        }
    }
    // Between ends that stand one above the other, a ribbon would only cover them.
    const bool apart =
        ribbon.from.right() <= ribbon.to.left() || ribbon.to.right() <= ribbon.from.left();
    if (succeeded && apart && !sources.empty() && !targets.empty()) {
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

/// The panels of the outer pages reach to the edges of what is visible, and so does the line.
QLineF ruleOver(const BandFrame& frame, const Geometry& geometry, const QRectF& visible) {
    const double right = frame.left + geometry.pageWidth();
    return {frame.left > 0 ? frame.left : visible.left(), frame.top,
            right < geometry.size().width() - 1 ? right : visible.right(), frame.top};
}

} // namespace

std::vector<std::size_t> bandsOfInterest(const Plan& plan, const Step& step,
                                         const FrameState& state) {
    std::vector<std::size_t> bands;
    const Highlights highlights(plan, step, state);
    for (const BytePlace& place : highlights.placesOfInterest()) {
        if (std::ranges::count(bands, plan.bandOf(place.block)) == 0) {
            bands.push_back(plan.bandOf(place.block));
        }
    }
    return bands;
}

Scene buildScene(const Plan& plan, const Geometry& geometry, const Step& step,
                 const FrameState& state, const QRectF& visible) {
    Scene scene;
    scene.divide = geometry.divide();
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
            addBand(context, plan.bands()[index], frame);
            if (frame.top > 0) {
                scene.rules.push_back(ruleOver(frame, geometry, visible));
            }
        }
        scene.divide = takesPart ? frame.left + geometry.divide() : scene.divide;
    }
    if (step.transfer) {
        addCopy(scene, *step.transfer, step.status == Status::Success, state);
    } else if (!active.empty()) {
        addOutline(scene, active.front().block);
    }
    return scene;
}

} // namespace strideview
