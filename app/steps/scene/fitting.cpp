#include "app/steps/scene/fitting.h"

#include "app/steps/scene/fold.h"
#include "app/steps/scene/highlights.h"

#include <algorithm>

namespace strideview {
namespace {

/// Raises one budget of `best` for as long as the geometry, at `zoom`, does not outgrow `room`.
void grow(const Plan& plan, Geometry& best, std::size_t Detail::* budget, QSizeF room,
          double zoom) {
    constexpr std::size_t mostCells = 17;
    constexpr std::size_t mostBandsTried = 100;
    if (plan.bands().size() > mostBandsTried) {
        return;
    }
    for (Detail more = best.detail(); ++(more.*budget) <= mostCells;) {
        Geometry candidate = Geometry(plan, more).inPages(best.pages());
        const QSizeF needed = candidate.size() * zoom;
        const bool wider = candidate.size().width() > best.size().width();
        const bool taller = candidate.size().height() > best.size().height();
        if ((wider && needed.width() > room.width()) ||
            (taller && needed.height() > room.height())) {
            return;
        }
        best = std::move(candidate);
    }
}

double zoomToShow(const Geometry& geometry, QSizeF room) {
    constexpr double largestZoom = 1.9;
    return std::min({room.width() / geometry.size().width(),
                     room.height() / geometry.size().height(), largestZoom});
}

} // namespace

Geometry readableGeometry(const Plan& plan, QSizeF room, FitTo fit, const Detail& least) {
    // A large window is often on a projector, so it gets larger type before it gets more cells.
    const double comfortableZoom = fit == FitTo::Width ? std::clamp(room.width() / 900, 0.86, 1.4)
                                                       : std::clamp(room.height() / 580, 1.1, 1.5);
    constexpr double smallZoom = 0.8;
    Geometry best(plan, least);
    if (best.size().width() * smallZoom > room.width()) {
        Detail tight = least;
        tight.tight = true;
        best = Geometry(plan, tight);
    } else {
        grow(plan, best, &Detail::columns, room, comfortableZoom);
    }
    if (fit == FitTo::WidthAndHeight) {
        grow(plan, best, &Detail::rows, room, comfortableZoom);
    }
    return best;
}

Overview overviewOf(const Plan& plan, QSizeF room, Detail least) {
    least.rows = smallestFoldBudget;
    least.tight = true;
    const Geometry onePage(plan, std::move(least));
    Overview best{onePage, zoomToShow(onePage, room)};
    // Slightly smaller type is a fair price for a width that is filled, and so are the last pixels
    // of legibility for seeing everything.
    constexpr double allowance = 0.9;
    const auto mostPages = static_cast<std::size_t>(
        room.width() / (onePage.size().width() * leastLegibleZoom * allowance));
    for (std::size_t pages = 2; pages <= mostPages; ++pages) {
        Geometry paged = onePage.inPages(pages);
        const double zoom = zoomToShow(paged, room);
        if (paged.pages() > best.geometry.pages() && zoom >= best.zoom * allowance) {
            best = {std::move(paged), zoom};
        }
    }
    if (best.zoom < leastLegibleZoom * allowance) {
        const double widthZoom = room.width() / best.geometry.size().width();
        best.zoom = std::min(widthZoom, leastLegibleZoom / allowance);
    }
    grow(plan, best.geometry, &Detail::columns, room, best.zoom);
    grow(plan, best.geometry, &Detail::rows, room, best.zoom);
    return best;
}

FoldBudgets budgetsForThread(const Plan& plan, const Step& step, const FrameState& state) {
    constexpr FoldBudget most{36, 20};
    FoldBudgets budgets;
    if (!state.thread) {
        return budgets;
    }
    const Highlights highlights(plan, step, state);
    for (const BytePlace& place : highlights.threadPlaces()) {
        const Figure* figure = plan.figureOf(place.block);
        if (figure == nullptr || figure->isNeverFolded() || budgets.contains(figure)) {
            continue;
        }
        std::vector<std::size_t> rows;
        std::vector<std::size_t> columns;
        for (const GridCell& cell : highlights.threadCells(*figure)) {
            rows.push_back(cell.row % figure->grid.rows);
            columns.push_back(cell.column);
        }
        budgets[figure] = {std::min(budgetToShow(rows), most.rows),
                           std::min(budgetToShow(columns), most.columns)};
    }
    return budgets;
}

} // namespace strideview
