#include "app/steps/scene/plan.h"

#include "app/steps/scene/figures.h"
#include "app/steps/scene/wording.h"

#include <algorithm>
#include <fmt/core.h>
#include <unordered_set>

namespace strideview {
namespace {

/// "jagged · input": the section up to its colon, and the array.
std::string headingOf(const Trace& trace, const Figure& figure) {
    const Block& first = trace.block(figure.members.front());
    const std::string& section = trace.groups()[trace.groupOf(first.allocatedAt)].section;
    const std::string heading = section.substr(0, section.find(':'));
    return first.origin ? heading + " · " + trace.array(first.origin->array).name : heading;
}

/// The same array, or else the same shape, on the other side.
bool belongTogether(const Trace& trace, const Figure& a, const Figure& b) {
    const Block& one = trace.block(a.members.front());
    const Block& other = trace.block(b.members.front());
    return one.onDevice() != other.onDevice() && one.origin == other.origin &&
           a.grid.elements() == b.grid.elements();
}

} // namespace

BytePlace Figure::placeOf(GridCell cell) const {
    return {members[cell.row / rowsPerMember],
            cell.row % rowsPerMember * pitchBytes + cell.column * cellBytes};
}

Plan::Plan(std::shared_ptr<const Trace> trace, const Progress& progress)
    : m_trace(std::move(trace)), m_seats(m_trace->blockCount()) {
    arrange(findFigures(*m_trace, progress));
}

void Plan::arrange(std::vector<Figure> figures) {
    // A figure joins one of the last few bands if that has a partner waiting for it.
    constexpr std::size_t lookBack = 4;
    for (Figure& figure : figures) {
        const bool onDevice = m_trace->block(figure.members.front()).onDevice();
        std::size_t band = m_bands.size();
        for (std::size_t index = band - std::min(band, lookBack); index < m_bands.size(); ++index) {
            const auto& [host, device, heading] = m_bands[index];
            if (!(host && device) && belongTogether(*m_trace, host ? *host : *device, figure)) {
                band = index;
            }
        }
        if (band == m_bands.size()) {
            m_bands.push_back({{}, {}, headingOf(*m_trace, figure)});
        }
        const auto seat = [&](BlockId block, std::size_t member) {
            if (block != noBlock) {
                m_seats[indexOf(block)] = {band, member, onDevice};
            }
        };
        seat(figure.table, 0);
        seat(figure.farTable, 0);
        for (std::size_t member = 0; member < figure.members.size(); ++member) {
            seat(figure.members[member], member);
        }
        measure(figure);
        (onDevice ? m_bands[band].device : m_bands[band].host) = std::move(figure);
    }
}

void Plan::measure(const Figure& figure) {
    const auto endingsDiffer = [&] {
        std::unordered_set<Address> endings;
        return std::ranges::all_of(figure.members, [&](BlockId member) {
            return member == noBlock || endings
                                            .insert(m_trace->block(member).allocation.address
                                                    << (64 - 4 * m_addressDigits))
                                            .second;
        });
    };
    while (m_addressDigits < 12 && !endingsDiffer()) {
        ++m_addressDigits;
    }

    // Some cells spread over the grid, the last included, tell how long its numbers are.
    constexpr std::size_t samples = 16;
    const std::size_t stride = divideRoundingUp(figure.grid.elements(), samples);
    for (std::size_t back = 0; !figure.pointers && back < figure.grid.elements(); back += stride) {
        const std::size_t element = figure.grid.elements() - 1 - back;
        const auto [block, offset] =
            figure.placeOf({element / figure.grid.columns, element % figure.grid.columns});
        if (block != noBlock) {
            const Contents cell =
                m_trace->read(block, offset, figure.cellBytes, {m_trace->stepCount()});
            const auto length =
                static_cast<std::size_t>(cellText(figure.scalar, cell.bytes.data()).size());
            m_valueCharacters = std::max(m_valueCharacters, length);
        }
    }
}

const Figure& Plan::figureOf(BlockId block) const {
    const Seat& seat = m_seats[indexOf(block)];
    return (seat.onDevice ? m_bands[seat.band].device : m_bands[seat.band].host).value();
}

std::optional<GridCell> Plan::cellAt(const Figure& figure, BytePlace place) const {
    if (place.block == noBlock || &figureOf(place.block) != &figure) {
        return std::nullopt;
    }
    GridCell cell{place.offset / sizeof(Address) * figure.rowsPerMember, 0};
    if (place.block != figure.table && place.block != figure.farTable) {
        cell = {m_seats[indexOf(place.block)].member * figure.rowsPerMember +
                    place.offset / figure.pitchBytes,
                place.offset % figure.pitchBytes / figure.cellBytes};
    }
    const bool inside = cell.row < figure.grid.totalRows() && cell.column < figure.grid.columns;
    return inside ? std::optional(cell) : std::nullopt;
}

std::optional<GridCell> Plan::twinOf(const Figure& figure, BytePlace place) const {
    const Figure& home = figureOf(place.block);
    const std::optional<GridCell> cell = cellAt(home, place);
    if (!cell || place.block == home.table || place.block == home.farTable) {
        return std::nullopt;
    }
    const auto& origin = m_trace->block(home.members.front()).origin;
    const bool sameArray = origin && origin == m_trace->block(figure.members.front()).origin &&
                           home.grid.elements() == figure.grid.elements();
    if (&home != &figure && !sameArray) {
        return std::nullopt;
    }
    const std::size_t element = cell->row * home.grid.columns + cell->column;
    return GridCell{element / figure.grid.columns, element % figure.grid.columns};
}

std::string Plan::shortAddress(Address address) const {
    return "…" + fmt::format("{:016x}", address).substr(16 - m_addressDigits);
}

} // namespace strideview
