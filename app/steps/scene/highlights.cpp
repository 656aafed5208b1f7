#include "app/steps/scene/highlights.h"

#include "core/trace/narration.h"

#include <algorithm>
#include <ranges>

namespace strideview {
namespace {

std::vector<BytePlace> activePlaces(const Trace& trace, const Step& step,
                                    const Position& position) {
    if (step.transfer) {
        const auto start = [row = position.row.value_or(0)](const Region& end) {
            return BytePlace{end.block, end.offsetOf(row * end.widthBytes)};
        };
        return {start(step.transfer->to), start(step.transfer->from)};
    }
    const BlockId own = ownBlock(trace, step, position.step);
    return own == noBlock ? std::vector<BytePlace>() : std::vector<BytePlace>{{own}};
}

BytePlace nearestByte(const Access& access) {
    return {access.block, static_cast<std::size_t>(std::max<std::int64_t>(access.offset, 0))};
}

void noteAccess(SceneCell& cell, const Access& access) {
    cell.access = std::max(cell.access,
                           access.kind == AccessKind::Load ? CellAccess::Load : CellAccess::Store);
}

/// The two figures of a declared matrix open at the same element, so that a copy runs straight
/// across. The call picks the row, and the selection picks the column.
GridCell sharedFocus(const Plan& plan, const Band& band, const std::vector<BytePlace>& active,
                     const FrameState& state) {
    std::optional<GridCell> selected;
    std::optional<GridCell> acted;
    for (const Figure* figure : band.figures()) {
        if (state.selection && !selected) {
            selected = plan.twinOf(*figure, *state.selection);
            selected = selected ? selected : plan.cellAt(*figure, *state.selection);
        }
        for (const BytePlace& place : active) {
            // A call on a whole table, or on a matrix in one allocation, singles out no row.
            const bool singlesOut =
                state.position.row || (figure->isGroup() && !figure->isTable(place.block));
            if (singlesOut && !acted) {
                acted = plan.cellAt(*figure, place);
            }
        }
    }
    if (selected && (state.followsSelection || !acted)) {
        return *selected;
    }
    return {acted.value_or(GridCell()).row, selected.value_or(GridCell()).column};
}

} // namespace

Highlights::Highlights(const Plan& plan, const Step& step, const FrameState& state)
    : m_plan(plan),
      m_finding(state.finding(step)),
      m_active(activePlaces(plan.trace(), step, state.position)) {
    if (const auto& launch = step.launch; launch && state.thread) {
        std::ranges::copy_if(launch->accesses, std::back_inserter(m_accesses),
                             [&](const Access& access) { return access.thread == state.thread; });
        for (const Access& access : m_accesses) {
            m_threadPlaces.push_back(nearestByte(access));
        }
        if (state.access && *state.access < launch->accesses.size()) {
            m_picked = &launch->accesses[*state.access];
            addAccessPlace(*m_picked);
        }
    }
    for (const std::size_t index : state.marked | std::views::reverse) {
        if (step.launch && index < step.launch->accesses.size()) {
            m_accesses.push_back(step.launch->accesses[index]);
        }
    }
    if (state.selection && state.followsSelection) {
        m_places.push_back(*state.selection);
    }
    // While a copy is shown row by row, the current row matters more than the finding.
    if (!state.position.row) {
        addFindingPlaces();
    }
    m_places.insert(m_places.end(), m_active.begin(), m_active.end());
    if (state.position.row) {
        addFindingPlaces();
    }
    // A thread's last access comes first: its earlier ones often just load the pointers for it.
    std::for_each(m_accesses.rbegin(), m_accesses.rend(),
                  [this](const Access& access) { addAccessPlace(access); });
    const auto written = std::ranges::find(step.writes, false, &Write::beforeCall);
    if (written != step.writes.end() && m_active.empty()) {
        m_places.push_back({written->region.block, written->region.offset});
    }
    std::erase_if(m_places, [](const BytePlace& place) { return place.block == noBlock; });
}

void Highlights::addFindingPlaces() {
    if (m_finding == nullptr) {
        return;
    }
    m_overruns = overrunsOf(m_plan.trace(), *m_finding);
    const auto addOverrunPlaces = [this](bool inRows) {
        for (const Overrun& overrun : m_overruns) {
            const std::size_t last = m_plan.trace().block(overrun.block).allocation.bytes - 1;
            const Figure* figure = m_plan.figureOf(overrun.block);
            if (figure != nullptr && figure->overrunsInRows(overrun.block) == inRows) {
                m_places.push_back({overrun.block, overrun.before ? 0 : last});
            }
        }
    };
    // An overrun beside a row is drawn only while that row is open, so its row comes first.
    addOverrunPlaces(false);
    for (const Region& region : m_finding->bytes) {
        m_places.push_back({region.block, region.offset});
    }
    addOverrunPlaces(true);
}

void Highlights::addAccessPlace(const Access& access) {
    m_places.push_back(nearestByte(access));
}

std::vector<GridCell> Highlights::threadCells(const Figure& figure) const {
    std::vector<GridCell> cells;
    for (const BytePlace& place : m_threadPlaces) {
        if (const std::optional<GridCell> cell = m_plan.cellAt(figure, place)) {
            cells.push_back(*cell);
        }
    }
    return cells;
}

void Highlights::applyToBytes(SceneCell& cell, std::size_t begin, std::size_t end) const {
    const BlockId block = cell.place.block;
    if (block == noBlock) {
        return;
    }
    cell.blamed =
        m_finding != nullptr && std::ranges::any_of(m_finding->bytes, [&](const Region& region) {
            return region.block == block && reachesInto(region, begin, end);
        });
    const auto reaches = [&](const Access& access) {
        const auto offset = static_cast<std::size_t>(access.offset);
        return access.block == block && access.offset >= 0 && offset < end &&
               offset + access.bytes > begin;
    };
    for (const Access& access : m_accesses) {
        if (reaches(access)) {
            noteAccess(cell, access);
        }
    }
    cell.selected = cell.selected || (m_picked != nullptr && !cell.isFold() && reaches(*m_picked));
}

void Highlights::applyToRows(SceneCell& cell, const Figure& figure, std::size_t first,
                             std::size_t count) const {
    if (m_finding == nullptr && m_accesses.empty()) {
        return;
    }
    const std::size_t end = first + count;
    if (figure.blockCount == 1) {
        const BytePlace after =
            end < figure.grid.totalRows() ? figure.placeOf({end, 0}) : BytePlace();
        applyToBytes(cell, figure.placeOf({first, 0}).offset,
                     after.block == noBlock ? tooLarge : after.offset);
        return;
    }
    const auto hides = [&](BlockId block, std::size_t offset) {
        const std::optional<GridCell> at = m_plan.cellAt(figure, {block, offset});
        return at && !figure.isTable(block) && at->row >= first && at->row < end;
    };
    cell.blamed =
        m_finding != nullptr && std::ranges::any_of(m_finding->bytes, [&](const Region& region) {
            return hides(region.block, region.offset) ||
                   hides(region.block, region.endOffset() - 1);
        });
    for (const Access& access : m_accesses) {
        if (access.offset >= 0 && hides(access.block, static_cast<std::size_t>(access.offset))) {
            noteAccess(cell, access);
        }
    }
}

void Highlights::applyToOverrun(SceneCell& cell, const Overrun& overrun) const {
    const std::size_t size = m_plan.trace().block(overrun.block).allocation.bytes;
    const auto reaches = [&](const Access& access) {
        const bool past =
            access.offset >= 0 && static_cast<std::size_t>(access.offset) + access.bytes > size;
        return access.block == overrun.block && (overrun.before ? access.offset < 0 : past);
    };
    for (const Access& access : m_accesses) {
        if (reaches(access)) {
            noteAccess(cell, access);
        }
    }
    cell.selected = m_picked != nullptr && reaches(*m_picked);
}

GridCell focusOf(const Plan& plan, const Band& band, const Figure& figure,
                 const Highlights& highlights, const FrameState& state) {
    if (figure.matrix) {
        return sharedFocus(plan, band, highlights.active(), state);
    }
    std::vector<BytePlace> places = highlights.placesOfInterest();
    places.push_back(state.selection.value_or(BytePlace()));
    for (const BytePlace& place : places) {
        // A field of a struct that points to no member must not close the struct's matrix.
        const auto cell = plan.cellAt(figure, place);
        if (cell && (figure.grid.rank < 3 || figure.columnsOf(cell->row) > 0)) {
            return *cell;
        }
    }
    // With nothing of interest in it, a figure opens on its first member or, if a loop has made the
    // members, on the latest one.
    std::size_t member = figure.kind == FigureKind::Table ? plan.memberOf(figure.firstMember) : 0;
    if (figure.kind == FigureKind::Repeated) {
        const auto later = std::ranges::partition_point(figure.members, [&](BlockId block) {
            return plan.trace().block(block).allocatedAt <= state.position.step;
        });
        member = later == figure.members.begin() ? 0 : plan.memberOf(*std::prev(later));
    }
    return {member * figure.rowsPerMember, 0};
}

} // namespace strideview
