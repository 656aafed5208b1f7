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

void touch(SceneCell& cell, const Access& access) {
    cell.touch =
        std::max(cell.touch, access.kind == AccessKind::Load ? Touch::Read : Touch::Written);
}

/// Both figures of a band open at the same cell, so that a copy runs straight across.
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
            // A call on a whole table or a whole block singles out no row.
            const bool singlesOut =
                state.position.row || (figure->isFamily() && !figure->isTable(place.block));
            if (singlesOut && !acted) {
                acted = plan.cellAt(*figure, place);
            }
        }
    }
    if (selected && (state.selectionLeads || !acted)) {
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
        if (state.access && *state.access < launch->accesses.size()) {
            m_picked = &launch->accesses[*state.access];
            want(*m_picked);
        }
    }
    for (const std::size_t index : state.marked | std::views::reverse) {
        if (step.launch && index < step.launch->accesses.size()) {
            m_accesses.push_back(step.launch->accesses[index]);
        }
    }
    if (state.selection && state.selectionLeads && plan.ofProgram()) {
        m_wanted.push_back(*state.selection);
    }
    if (!state.position.row) {
        wantFinding();
    }
    m_wanted.insert(m_wanted.end(), m_active.begin(), m_active.end());
    if (state.position.row) {
        wantFinding();
    }
    // A thread's last access is the one that its first ones led to.
    std::for_each(m_accesses.rbegin(), m_accesses.rend(),
                  [this](const Access& access) { want(access); });
    const auto written = std::ranges::find(step.writes, false, &Write::beforeCall);
    if (written != step.writes.end() && m_active.empty()) {
        m_wanted.push_back({written->region.block, written->region.offset});
    }
    std::erase_if(m_wanted, [](const BytePlace& place) { return place.block == noBlock; });
}

void Highlights::wantFinding() {
    if (m_finding == nullptr) {
        return;
    }
    m_overruns = overrunsOf(m_plan.trace(), *m_finding);
    const auto wantOverruns = [this](bool inRows) {
        for (const Overrun& overrun : m_overruns) {
            const std::size_t last = m_plan.trace().block(overrun.block).allocation.bytes - 1;
            const Figure* figure = m_plan.figureOf(overrun.block);
            if (figure != nullptr && figure->straysInRows(overrun.block) == inRows) {
                m_wanted.push_back({overrun.block, overrun.before ? 0 : last});
            }
        }
    };
    // Those beside a row show only while that row does.
    wantOverruns(false);
    for (const Region& region : m_finding->bytes) {
        m_wanted.push_back({region.block, region.offset});
    }
    wantOverruns(true);
}

void Highlights::want(const Access& access) {
    m_wanted.push_back(
        {access.block, static_cast<std::size_t>(std::max<std::int64_t>(access.offset, 0))});
}

void Highlights::mark(SceneCell& cell, std::size_t begin, std::size_t end) const {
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
            touch(cell, access);
        }
    }
    cell.selected = cell.selected || (m_picked != nullptr && !cell.isFold() && reaches(*m_picked));
}

void Highlights::markRows(SceneCell& cell, const Figure& figure, std::size_t first,
                          std::size_t count) const {
    if (m_finding == nullptr && m_accesses.empty()) {
        return;
    }
    const std::size_t end = first + count;
    if (figure.blockCount == 1) {
        const BytePlace after =
            end < figure.grid.totalRows() ? figure.placeOf({end, 0}) : BytePlace();
        mark(cell, figure.placeOf({first, 0}).offset,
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
            touch(cell, access);
        }
    }
}

void Highlights::markOverrun(SceneCell& cell, const Overrun& overrun) const {
    const std::size_t size = m_plan.trace().block(overrun.block).allocation.bytes;
    const auto reaches = [&](const Access& access) {
        const bool past =
            access.offset >= 0 && static_cast<std::size_t>(access.offset) + access.bytes > size;
        return access.block == overrun.block && (overrun.before ? access.offset < 0 : past);
    };
    for (const Access& access : m_accesses) {
        if (reaches(access)) {
            touch(cell, access);
        }
    }
    cell.selected = m_picked != nullptr && reaches(*m_picked);
}

GridCell focusOf(const Plan& plan, const Band& band, const Figure& figure,
                 const Highlights& highlights, const FrameState& state) {
    if (!plan.ofProgram()) {
        return sharedFocus(plan, band, highlights.active(), state);
    }
    std::vector<BytePlace> places = highlights.wanted();
    places.push_back(state.selection.value_or(BytePlace()));
    for (const BytePlace& place : places) {
        // A struct's matrix stays open whichever of its fields is wanted.
        const auto cell = plan.cellAt(figure, place);
        if (cell && (figure.grid.rank < 3 || figure.columnsOf(cell->row) > 0)) {
            return *cell;
        }
    }
    std::size_t member = figure.kind == FigureKind::Table ? plan.memberOf(figure.lead) : 0;
    if (figure.kind == FigureKind::Alike) {
        const auto later = std::ranges::partition_point(figure.members, [&](BlockId block) {
            return plan.trace().block(block).allocatedAt <= state.position.step;
        });
        member = later == figure.members.begin() ? 0 : plan.memberOf(*std::prev(later));
    }
    return {member * figure.rowsPerMember, 0};
}

} // namespace strideview
