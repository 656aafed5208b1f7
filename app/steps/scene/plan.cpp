#include "app/steps/scene/plan.h"

#include "app/steps/scene/figure_finder.h"
#include "app/steps/scene/first_filling.h"
#include "app/steps/scene/names.h"
#include "app/steps/scene/overruns.h"
#include "app/steps/scene/pointers.h"
#include "app/steps/scene/wording.h"

#include <algorithm>
#include <bit>
#include <fmt/core.h>

namespace strideview {
namespace {

/// Puts a pointer variable in the first line whose last variable has ended, or else in a new line.
/// Returns false if every line is in use and no more are allowed.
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

/// Returns how many hexadecimal digits it takes to tell apart the starts of all allocations and the
/// addresses that pointers hold.
std::size_t addressDigitsFor(const Trace& trace, const Forms& forms) {
    std::vector<Address> addresses;
    for (std::size_t index = 0; index < trace.blockCount(); ++index) {
        const auto id = static_cast<BlockId>(index);
        if (!trace.block(id).allocation.opaque) {
            addresses.push_back(trace.block(id).allocation.address);
        }
        for (const auto& [block, offset] : targetsOf(trace, forms, id)) {
            if (block != noBlock && offset != 0) {
                addresses.push_back(trace.block(block).allocation.address + offset);
            }
        }
    }
    // Sorted by their bits from the lowest up, the two with the longest common end are neighbours.
    std::ranges::sort(addresses, [](Address a, Address b) {
        return a != b && (b >> std::countr_zero(a ^ b) & 1) != 0;
    });
    std::size_t digits = 5;
    for (std::size_t index = 1; index < addresses.size(); ++index) {
        if (const Address difference = addresses[index - 1] ^ addresses[index]; difference != 0) {
            digits =
                std::max(digits, static_cast<std::size_t>(std::countr_zero(difference)) / 4 + 1);
        }
    }
    return digits;
}

} // namespace

Plan::Plan(std::shared_ptr<const Trace> trace, const Progress& progress, ViewChoices choices)
    : m_trace(std::move(trace)),
      m_choices(std::move(choices)),
      m_forms(std::make_shared<const Forms>(*m_trace, m_choices)),
      m_locations(m_trace->blockCount()),
      m_addressDigits(addressDigitsFor(*m_trace, *m_forms)) {
    const std::vector<bool> variables = findPointerVariables();
    m_bands = arrangeInBands(
        *m_trace, findFigures(*m_trace, *m_forms, UnassignedBlocks(variables), progress));
    for (std::size_t band = 0; band < m_bands.size(); ++band) {
        for (const Figure* figure : m_bands[band].figures()) {
            locate(*figure, band,
                   m_trace->block(figure->firstMember).onDevice() ? BandPart::DeviceFigure
                                                                  : BandPart::HostFigure);
        }
    }
    measureFigures();
    for (std::size_t index = 0; index < variables.size(); ++index) {
        if (variables[index]) {
            placePointerVariable(static_cast<BlockId>(index));
        }
    }
    makeRoomForOverruns();
}

/// Marks the host variables that hold a single pointer. One that a finding runs out of is drawn as
/// a figure instead, because only a figure has room for out-of-bounds bytes.
std::vector<bool> Plan::findPointerVariables() const {
    std::vector<bool> variables(m_locations.size());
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

void Plan::locate(const Figure& figure, std::size_t band, BandPart part) {
    const auto put = [&](BlockId block, std::size_t member) {
        if (block != noBlock) {
            m_locations[indexOf(block)] = {band, member, part};
        }
    };
    put(figure.table, 0);
    put(figure.hostTable, 0);
    for (std::size_t member = 0; member < figure.members.size(); ++member) {
        put(figure.members[member], member);
    }
}

void Plan::placePointerVariable(BlockId variable) {
    const std::vector<BytePlace> targets = firstFillingOf(*m_trace, *m_forms, variable).targets;
    if (!targets.empty() && figureOf(targets.front().block) != nullptr) {
        const Location& target = m_locations[indexOf(targets.front().block)];
        Band& band = m_bands[target.band];
        if (addToLines(*m_trace, variable,
                       target.part == BandPart::HostFigure ? band.leftPointers
                                                           : band.rightPointers)) {
            m_locations[indexOf(variable)].band = target.band;
            return;
        }
    }
    const bool begun = !m_bands.empty() && m_bands.back().figures().empty();
    if (!begun || !addToLines(*m_trace, variable, m_bands.back().leftPointers)) {
        m_bands.push_back({{}, {}, begun ? "" : "other pointers", {PointerLine{variable}}});
    }
    m_locations[indexOf(variable)].band = m_bands.size() - 1;
}

void Plan::makeRoomForOverruns() {
    for (const StepFinding& found : m_trace->findings()) {
        for (const Overrun& overrun : overrunsOf(*m_trace, found.finding)) {
            const Location& place = m_locations[indexOf(overrun.block)];
            Band& band = m_bands[place.band];
            Figure& figure =
                (place.part == BandPart::DeviceFigure ? band.device : band.host).value();
            OverrunRoom& room = figure.overrunRoom;
            if (figure.overrunsInRows(overrun.block)) {
                std::size_t& rows = overrun.before ? room.rowsAbove : room.rowsBelow;
                rows = std::max(rows, overrun.rows(figure.rowBytes(overrun.block)));
            } else {
                (overrun.before ? room.left : room.right) = true;
            }
        }
    }
}

void Plan::measureFigures() {
    std::vector<Figure*> ofMatrices;
    std::size_t widest = 0;
    for (Band& band : m_bands) {
        for (std::optional<Figure>* side : {&band.host, &band.device}) {
            if (!*side) {
                continue;
            }
            Figure& figure = **side;
            measure(figure);
            if (figure.matrix) {
                ofMatrices.push_back(&figure);
                widest = std::max(widest, figure.valueCharacters);
            }
        }
    }
    // Declared matrices are there to be compared, which is easier if their cells are equally wide.
    for (Figure* figure : ofMatrices) {
        figure->valueCharacters = widest;
    }
}

/// Finds how much room the figure's numbers and names of targets need.
void Plan::measure(Figure& figure) {
    m_hasPadding = m_hasPadding || figure.paddingBytes() > 0;

    // Reading every cell would take too long, so a sample that is spread over the grid has to do.
    // It includes the last cell, which often has the longest number.
    constexpr std::size_t samples = 47;
    const std::size_t stride = divideRoundingUp(figure.grid.elements(), samples);
    for (std::size_t back = 0; back < figure.grid.elements(); back += stride) {
        const std::size_t element = figure.grid.elements() - 1 - back;
        measureCell(figure,
                    figure.placeOf({element / figure.grid.columns, element % figure.grid.columns}),
                    noBlock);
    }
    for (const BlockId table : {figure.table, figure.hostTable}) {
        const std::size_t count = table == noBlock ? 0 : formOf(table).cells;
        for (std::size_t slot = 0; slot < std::min(count, samples); ++slot) {
            measureCell(figure, {table, formOf(table).offsetOf(slot)}, figure.members[slot]);
        }
    }
}

/// A pointer to `arrowTo` gets an arrow, so the name of its target needs no room.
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
        const QString text = cellText(part.scalar, cell.bytes.data(), figure.isCompact());
        // One value near zero must not widen every column. It is set in smaller type instead.
        const bool nearZero = text.contains("0.00") || text.contains("e-");
        widen(figure.valueCharacters, figure.isCompact() && nearZero ? text.chopped(1) : text);
    } else if (const BytePlace target = placeAt(*m_trace, addressIn(cell), step);
               target.block != noBlock && target.block != arrowTo) {
        widen(figure.nameCharacters, targetName(*this, place.block, target, true));
    }
}

bool Plan::canViewAs(BlockId block) const {
    const Figure* figure = figureOf(block);
    return block != noBlock && (figure == nullptr || !figure->matrix);
}

BlockId Plan::firstToViewAs() const {
    for (std::size_t index = 0; index < m_locations.size(); ++index) {
        if (const auto block = static_cast<BlockId>(index); canViewAs(block)) {
            return block;
        }
    }
    return noBlock;
}

const Figure* Plan::figureOf(BlockId block) const {
    if (block == noBlock || m_locations[indexOf(block)].part == BandPart::PointerVariable) {
        return nullptr;
    }
    const Location& place = m_locations[indexOf(block)];
    const Band& band = m_bands[place.band];
    return &(place.part == BandPart::DeviceFigure ? band.device : band.host).value();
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
    if (home != &figure && !holdSameElements(*m_trace, *home, figure)) {
        return std::nullopt;
    }
    const GridCell cell = cellAt(*home, place).value();
    const std::size_t element = cell.row * home->grid.columns + cell.column;
    return GridCell{element / figure.grid.columns, element % figure.grid.columns};
}

std::string Plan::shortAddress(Address address, Address other) const {
    const auto differing = static_cast<std::size_t>(std::bit_width(address ^ other) + 3) / 4;
    return "0x…" +
           fmt::format("{:016x}", address).substr(16 - std::max(m_addressDigits, differing));
}

} // namespace strideview
