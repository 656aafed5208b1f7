#include "app/steps/scene/plan.h"

#include "app/steps/scene/figure_finder.h"
#include "app/steps/scene/names.h"
#include "app/steps/scene/pointers.h"
#include "app/steps/scene/strays.h"
#include "app/steps/scene/wording.h"

#include <algorithm>
#include <fmt/core.h>
#include <unordered_set>

namespace strideview {
namespace {

/// False if every line is in use and there may be no more.
bool addToLines(const Trace& trace, BlockId variable, std::vector<PointerLine>& lines) {
    constexpr std::size_t mostLines = 3;
    const auto vacant = std::ranges::find_if(lines, [&](const PointerLine& line) {
        return !trace.block(line.back()).liveAt(trace.block(variable).allocatedAt);
    });
    if (vacant == lines.end() && lines.size() == mostLines) {
        return false;
    }
    (vacant == lines.end() ? lines.emplace_back() : *vacant).push_back(variable);
    return true;
}

} // namespace

Plan::Plan(std::shared_ptr<const Trace> trace, const Progress& progress, ViewChoices choices)
    : m_trace(std::move(trace)),
      m_choices(std::move(choices)),
      m_forms(std::make_shared<const Forms>(*m_trace, m_choices)),
      m_seats(m_trace->blockCount()) {
    for (std::size_t index = 0; index < m_seats.size() && m_ofProgram; ++index) {
        m_ofProgram = !m_trace->block(static_cast<BlockId>(index)).origin;
    }
    const std::vector<bool> variables = findPointerVariables();
    FigureFinder finder(*m_trace, *m_forms, variables);
    finder.addChains();
    finder.addTables(progress);
    if (m_ofProgram) {
        finder.addAlike();
    }
    m_bands = (m_ofProgram ? bandsByCopies : bandsByArray)(*m_trace, finder.finish());

    for (std::size_t band = 0; band < m_bands.size(); ++band) {
        for (const Figure* figure : m_bands[band].figures()) {
            seat(*figure, band,
                 m_trace->block(figure->lead).onDevice() ? Berth::Device : Berth::Host);
        }
    }
    for (Band& band : m_bands) {
        for (std::optional<Figure>* figure : {&band.host, &band.device}) {
            if (*figure) {
                measure(**figure);
            }
        }
    }
    for (std::size_t index = 0; index < variables.size(); ++index) {
        if (variables[index]) {
            seatPointerVariable(static_cast<BlockId>(index));
        }
    }
    makeRoomForStrays();
}

/// One that a finding runs out of needs the room of a figure.
std::vector<bool> Plan::findPointerVariables() const {
    std::vector<bool> variables(m_seats.size());
    for (std::size_t index = 0; index < variables.size(); ++index) {
        const auto id = static_cast<BlockId>(index);
        const Block& block = m_trace->block(id);
        variables[index] = !block.onDevice() && block.allocation.storage != Storage::Allocated &&
                           formOf(id).element->isPointer() && formOf(id).cells == 1 &&
                           formOf(id).shape.rank == 0;
    }
    for (const StepFinding& found : m_trace->findings()) {
        for (const Stray& stray : found.finding.strays) {
            variables[indexOf(stray.block)] = false;
        }
    }
    return variables;
}

void Plan::seat(const Figure& figure, std::size_t band, Berth berth) {
    const auto put = [&](BlockId block, std::size_t member) {
        if (block != noBlock) {
            m_seats[indexOf(block)] = {band, member, berth};
        }
    };
    put(figure.table, 0);
    put(figure.farTable, 0);
    for (std::size_t member = 0; member < figure.members.size(); ++member) {
        put(figure.members[member], member);
    }
}

void Plan::seatPointerVariable(BlockId variable) {
    const std::vector<BytePlace> targets = targetsOf(*m_trace, *m_forms, variable);
    if (!targets.empty() && figureOf(targets.front().block) != nullptr) {
        const Seat& target = m_seats[indexOf(targets.front().block)];
        Band& band = m_bands[target.band];
        if (addToLines(*m_trace, variable,
                       target.berth == Berth::Host ? band.leftPointers : band.rightPointers)) {
            m_seats[indexOf(variable)].band = target.band;
            return;
        }
    }
    const bool begun = !m_bands.empty() && m_bands.back().figures().empty();
    if (!begun || !addToLines(*m_trace, variable, m_bands.back().leftPointers)) {
        m_bands.push_back({{}, {}, begun ? "" : "other pointers", {PointerLine{variable}}});
    }
    m_seats[indexOf(variable)].band = m_bands.size() - 1;
}

void Plan::makeRoomForStrays() {
    for (const StepFinding& found : m_trace->findings()) {
        for (const Overrun& overrun : overrunsOf(*m_trace, found.finding)) {
            const Seat& place = m_seats[indexOf(overrun.block)];
            Band& band = m_bands[place.band];
            Figure& figure = (place.berth == Berth::Device ? band.device : band.host).value();
            StrayRoom& room = figure.strays;
            if (figure.straysInRows(overrun.block)) {
                std::size_t& rows = overrun.before ? room.rowsAbove : room.rowsBelow;
                rows = std::max(rows, overrun.rows(figure.rowBytes(overrun.block)));
            } else {
                (overrun.before ? room.left : room.right) = true;
            }
        }
    }
}

void Plan::measure(Figure& figure) {
    const auto endingsDiffer = [&] {
        std::unordered_set<Address> endings;
        return std::ranges::all_of(figure.members, [&](BlockId member) {
            return member == noBlock || endings
                                            .insert(m_trace->block(member).allocation.address
                                                    << (64 - 4 * m_addressDigits))
                                            .second;
        });
    };
    while (figure.kind == FigureKind::Table && !figure.ofArrays() && m_addressDigits < 12 &&
           !endingsDiffer()) {
        ++m_addressDigits;
    }
    m_hasPadding = m_hasPadding || figure.paddingBytes() > 0;

    // Some cells spread over the grid, the last included, tell how long its texts are.
    const std::size_t samples = m_ofProgram ? 47 : 16;
    const std::size_t stride = divideRoundingUp(figure.grid.elements(), samples);
    for (std::size_t back = 0; back < figure.grid.elements(); back += stride) {
        const std::size_t element = figure.grid.elements() - 1 - back;
        measureCell(figure,
                    figure.placeOf({element / figure.grid.columns, element % figure.grid.columns}),
                    noBlock);
    }
    m_valueCharacters = std::max(m_valueCharacters, figure.valueCharacters);
    for (const BlockId table : {figure.table, figure.farTable}) {
        const std::size_t count = table == noBlock || !m_ofProgram ? 0 : formOf(table).cells;
        for (std::size_t slot = 0; slot < std::min(count, samples); ++slot) {
            measureCell(figure, {table, formOf(table).offsetOf(slot)}, figure.members[slot]);
        }
    }
}

void Plan::measureCell(Figure& figure, BytePlace place, BlockId arrowTo) const {
    if (place.block == noBlock) {
        return;
    }
    const Part& part = formOf(place.block).partAt(place.offset);
    if (part.kind == PartKind::Opaque || part.kind == PartKind::Texture) {
        return;
    }
    const std::size_t step = m_trace->block(place.block).history.lastStep().value_or(0);
    const Contents cell = m_trace->read(place.block, place.offset, part.bytes, {step});
    const auto widen = [](std::size_t& characters, const QString& text) {
        characters = std::max(characters, static_cast<std::size_t>(text.size()));
    };
    if (part.kind == PartKind::Number) {
        widen(figure.valueCharacters, cellText(part.scalar, cell.bytes.data()));
    } else if (const BytePlace target = placeAt(*m_trace, addressIn(cell), step);
               target.block != noBlock && target.block != arrowTo) {
        widen(figure.nameCharacters, targetName(*this, place.block, target, true));
    }
}

const Figure* Plan::figureOf(BlockId block) const {
    if (block == noBlock || m_seats[indexOf(block)].berth == Berth::Variable) {
        return nullptr;
    }
    const Seat& place = m_seats[indexOf(block)];
    const Band& band = m_bands[place.band];
    return &(place.berth == Berth::Device ? band.device : band.host).value();
}

std::optional<GridCell> Plan::cellAt(const Figure& figure, BytePlace place) const {
    if (figureOf(place.block) != &figure) {
        return std::nullopt;
    }
    const std::size_t cell = formOf(place.block).cellNear(place.offset);
    if (figure.isTable(place.block)) {
        return GridCell{cell * figure.rowsPerMember, 0};
    }
    if (figure.kind == FigureKind::Slab) {
        const auto start = std::ranges::upper_bound(figure.starts, cell) - 1;
        return GridCell{static_cast<std::size_t>(start - figure.starts.begin()), cell - *start};
    }
    return GridCell{memberOf(place.block) * figure.rowsPerMember + cell / figure.grid.columns,
                    cell % figure.grid.columns};
}

std::optional<GridCell> Plan::twinOf(const Figure& figure, BytePlace place) const {
    const Figure* home = figureOf(place.block);
    if (home == nullptr || home->isTable(place.block) ||
        !formOf(place.block).inCell(place.offset)) {
        return std::nullopt;
    }
    const auto& origin = m_trace->block(home->lead).origin;
    const bool sameArray = origin && origin == m_trace->block(figure.lead).origin &&
                           home->grid.elements() == figure.grid.elements();
    if (home != &figure && !sameArray) {
        return std::nullopt;
    }
    const GridCell cell = cellAt(*home, place).value();
    const std::size_t element = cell.row * home->grid.columns + cell.column;
    return GridCell{element / figure.grid.columns, element % figure.grid.columns};
}

std::string Plan::shortAddress(Address address) const {
    return "…" + fmt::format("{:016x}", address).substr(16 - m_addressDigits);
}

} // namespace strideview
