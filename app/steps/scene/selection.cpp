#include "app/steps/scene/selection.h"

#include <algorithm>

namespace strideview {

std::optional<BytePlace> movedSelection(const Plan& plan, std::optional<BytePlace> selection,
                                        int rows, int columns) {
    if (plan.bands().empty() || plan.bands().front().figures().empty()) {
        return std::nullopt;
    }
    const Figure* home = plan.figureOf(selection.value_or(BytePlace()).block);
    const Figure& figure = home != nullptr ? *home : *plan.bands().front().figures().front();
    GridCell cell = plan.cellAt(figure, {figure.firstMember}).value();
    if (home != nullptr) {
        const auto stepped = [](std::size_t index, int by, std::size_t count) {
            return by < 0 && index == 0 ? 0
                                        : std::min(index + static_cast<std::size_t>(by), count - 1);
        };
        cell = plan.cellAt(figure, *selection).value();
        cell.row = stepped(cell.row, rows, figure.grid.totalRows());
        cell.column = stepped(cell.column, columns, figure.columnsOf(cell.row));
    }
    const BytePlace place = figure.placeOf(cell);
    return place.block == noBlock ? std::nullopt : std::optional(place);
}

std::optional<BytePlace> cellReachedBy(const Plan& plan, const Access& access) {
    const auto offset = static_cast<std::size_t>(access.offset);
    if (access.block == noBlock || access.offset < 0 || !plan.formOf(access.block).inCell(offset)) {
        return std::nullopt;
    }
    const BlockForm& form = plan.formOf(access.block);
    return BytePlace{access.block, form.offsetOf(form.cellNear(offset))};
}

} // namespace strideview
