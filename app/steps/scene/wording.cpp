#include "app/steps/scene/wording.h"

#include "core/base/text.h"
#include "core/matrix/element.h"
#include "core/trace/narration.h"

#include <cmath>
#include <cstring>
#include <fmt/format.h>

namespace strideview {
namespace {

template <class... Arguments>
QString text(fmt::format_string<Arguments...> pattern, Arguments&&... arguments) {
    return QString::fromStdString(fmt::format(pattern, std::forward<Arguments>(arguments)...));
}

/// The shape that the user knows the figure's elements by.
Shape indexShape(const Trace& trace, const Figure& figure) {
    const Block& first = trace.block(figure.members.front());
    if (first.origin &&
        trace.array(first.origin->array).shape.elements() == figure.grid.elements()) {
        return trace.array(first.origin->array).shape;
    }
    return figure.pointers ? first.shape : figure.grid;
}

std::string subscriptsOf(const Trace& trace, const Figure& figure, GridCell cell) {
    const Shape shape = indexShape(trace, figure);
    return shape.subscripts(shape.cellAt(cell.row * figure.grid.columns + cell.column));
}

/// "2", or "(1·5 + 2)" for a row of a later slice.
std::string rowSum(const Shape& shape, std::size_t row, bool bracketed) {
    if (shape.slices == 1) {
        return std::to_string(row);
    }
    const std::string sum =
        fmt::format("{}·{} + {}", row / shape.rows, shape.rows, row % shape.rows);
    return bracketed ? "(" + sum + ")" : sum;
}

std::string pointerText(const Trace& trace, Address address, std::size_t step) {
    const BlockId target = trace.blockAt(address, step);
    if (target == noBlock) {
        return address == 0 ? "null" : fmt::format("{:#x}, in no known block", address);
    }
    const Block& block = trace.block(target);
    return fmt::format("{:#x}, in {} on the {}{}", address, displayName(trace, target),
                       block.onDevice() ? "device" : "host", block.liveAt(step) ? "" : " (freed)");
}

} // namespace

QString titleOf(const Trace& trace, BlockId block) {
    const Block& titled = trace.block(block);
    const std::size_t pitch = titled.allocation.pitchBytes;
    return text("{} : {}[{}]{}", displayName(trace, block),
                titled.type ? trace.type(*titled.type).name : "byte",
                fmt::join(titled.shape.axes(), "]["),
                pitch != 0 ? fmt::format(", pitch {} B", grouped(pitch)) : "");
}

QString familyNote(const Trace& trace, const Figure& figure) {
    return figure.isFamily() ? text("{} of {}", counted(figure.members.size(), "block"),
                                    byteSize(trace.block(figure.members.front()).allocation.bytes))
                             : QString();
}

QString costOf(const Trace& trace, const Figure& figure) {
    const bool hasTable = figure.table != noBlock;
    QString cost =
        text("{}: {} of {}", counted(figure.members.size() + (hasTable ? 1 : 0), "allocation"),
             byteSize(figure.grid.totalRows() * figure.widthBytes()),
             figure.pointers ? "pointers" : "data");
    if (hasTable) {
        cost += text(", {} of pointers", byteSize(trace.block(figure.table).allocation.bytes));
    }
    if (figure.paddingBytes() > 0) {
        cost += text(", {} of padding", byteSize(figure.grid.totalRows() * figure.paddingBytes()));
    }
    return cost;
}

QString rowLabel(const Figure& figure, std::size_t row, bool withIndex) {
    const QString offset = text("+{}", row * figure.pitchBytes);
    return withIndex ? text("[{}] ", row % figure.grid.rows) + offset : offset;
}

QString cellText(ElementType type, const std::byte* bytes) {
    const Element value(type, bytes);
    const double size = std::abs(value.shade());
    std::size_t characters = 7;
    if (isComplex(type)) {
        characters = 11;
    } else if (size != std::floor(size) && size >= 0.01 && size < 1e4) {
        characters = value.shade() < 0 ? 6 : 5;
    }
    return QString::fromStdString(value.shortText(characters));
}

Arithmetic arithmeticOf(const Plan& plan, const Figure& figure, GridCell cell) {
    const Trace& trace = plan.trace();
    const auto [member, offset] = figure.placeOf(cell);
    const Block& block = trace.block(member);
    const std::size_t row = cell.row % figure.rowsPerMember;

    std::string base = displayName(trace, member);
    if (figure.isFamily()) {
        const BlockId table = figure.table != noBlock ? figure.table : figure.farTable;
        const bool rowTable = figure.grid.rank < 3;
        base = fmt::format("{}[{}]", displayName(trace, table),
                           rowTable ? rowSum(indexShape(trace, figure), cell.row, false)
                                    : std::to_string(cell.row / figure.rowsPerMember));
    }
    std::string formula = fmt::format("{} + {}", base, cell.column);
    std::string bytes = fmt::format("{}·{}", cell.column, figure.cellBytes);
    if (block.allocation.pitchBytes != 0) {
        formula =
            fmt::format("(char*){} + {}·pitch + {}", base, rowSum(block.shape, row, true), bytes);
        bytes = fmt::format("{}·{} + {}", row, figure.pitchBytes, bytes);
    } else if (figure.rowsPerMember > 1) {
        formula = fmt::format("{} + {}·{} + {}", base, rowSum(block.shape, row, true),
                              figure.grid.columns, cell.column);
        bytes = fmt::format("{}·{}", offset / figure.cellBytes, figure.cellBytes);
    }
    return {text("{} is at {}", subscriptsOf(trace, figure, cell), formula),
            text("{} + {} = {}", plan.shortAddress(block.allocation.address), bytes,
                 plan.shortAddress(block.allocation.address + offset))};
}

QString describeCell(const Plan& plan, BytePlace place, Moment moment) {
    const Trace& trace = plan.trace();
    const Block& block = trace.block(place.block);
    const Figure& figure = plan.figureOf(place.block);
    const bool pointer = holdsPointers(trace, block);
    const Contents contents =
        trace.read(place.block, place.offset, pointer ? sizeof(Address) : figure.cellBytes, moment);

    const std::string name = displayName(trace, place.block);
    const std::optional<GridCell> cell = plan.twinOf(figure, place);
    QString lines = cell && !pointer ? text("{} in {}", subscriptsOf(trace, figure, *cell), name)
                                     : text("{}[{}]", name, place.offset / sizeof(Address));
    if (!contents.all(ByteState::Recorded)) {
        lines += contents.any(ByteState::NotRecorded) ? "\nvalue    not recorded"
                 : contents.any(ByteState::Recorded)  ? "\nvalue    only partly written"
                                                      : "\nvalue    never written";
    } else if (pointer) {
        Address address = 0;
        std::memcpy(&address, contents.bytes.data(), sizeof address);
        lines += text("\nvalue    {}", pointerText(trace, address, moment.step));
    } else {
        const Element value(figure.scalar, contents.bytes.data());
        lines += text("\nvalue    {}\nbits     {}", value.exactText(), value.hexText());
    }
    lines += text("\noffset   {} B\naddress  {:#x} ({})", grouped(place.offset),
                  block.allocation.address + place.offset, block.onDevice() ? "device" : "host");
    if (contents.writer) {
        lines += text("\nwritten  in step {}", grouped(*contents.writer + 1));
    }
    if (block.freedAt && *block.freedAt <= moment.step) {
        lines += text("\nfreed    in step {}", grouped(*block.freedAt + 1));
    }
    return lines;
}

} // namespace strideview
