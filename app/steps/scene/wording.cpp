#include "app/steps/scene/wording.h"

#include "app/steps/scene/names.h"
#include "app/steps/scene/pointers.h"
#include "core/base/text.h"
#include "core/matrix/element.h"
#include "core/trace/narration.h"

#include <cmath>
#include <fmt/format.h>

namespace strideview {
namespace {

template <class... Arguments>
QString text(fmt::format_string<Arguments...> pattern, Arguments&&... arguments) {
    return QString::fromStdString(fmt::format(pattern, std::forward<Arguments>(arguments)...));
}

/// Returns the shape whose subscripts name the figure's elements. For a declared matrix that is the
/// matrix's own shape, even where the layout has flattened its slices into rows.
Shape indexShape(const Trace& trace, const Figure& figure) {
    if (figure.matrix && trace.array(*figure.matrix).shape.elements() == figure.grid.elements()) {
        return trace.array(*figure.matrix).shape;
    }
    return figure.isList ? figure.form().shape : figure.grid;
}

std::string subscriptsOf(const Trace& trace, const Figure& figure, GridCell cell) {
    const Shape shape = indexShape(trace, figure);
    return shape.subscripts(shape.cellAt(cell.row * figure.grid.columns + cell.column));
}

/// Spells out a row's number: "2" in a matrix, and "(1·5 + 2)" for row 2 of slice 1 in a stack.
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
        return address == 0 ? "null" : fmt::format("{:#x}, in no known allocation", address);
    }
    const Block& block = trace.block(target);
    return fmt::format("{:#x}, in {} on the {}{}", address, displayName(trace, target),
                       block.onDevice() ? "device" : "host", block.liveAt(step) ? "" : " (freed)");
}

std::string_view memoryKindOf(const Block& block) {
    if (block.allocation.side == Side::Pinned) {
        return "pinned";
    }
    if (block.allocation.side == Side::Managed) {
        return "managed";
    }
    switch (block.allocation.storage) {
    case Storage::Stack:
        return block.onDevice() ? "local to a thread" : "on the stack";
    case Storage::Global:
        return "global";
    case Storage::Shared:
        return "shared or local, as the finding saw it";
    case Storage::Allocated:
        break;
    }
    return block.onDevice() ? "on the device" : "on the heap";
}

/// "5 allocations of 12 B", "3 allocations of 8 B to 40 B"
std::string membersText(const Trace& trace, const Figure& figure) {
    // This runs for every frame, so the sizes of a long ragged list are not looked up.
    constexpr std::size_t mostMeasured = 256;
    const std::string count = counted(figure.blockCount, "allocation");
    std::size_t least = trace.block(figure.firstMember).allocation.bytes;
    std::size_t most = least;
    if (figure.ragged && figure.members.size() > mostMeasured) {
        return count + " of several sizes";
    }
    for (std::size_t index = 0; figure.ragged && index < figure.members.size(); ++index) {
        if (const BlockId member = figure.members[index]; member != noBlock) {
            least = std::min(least, trace.block(member).allocation.bytes);
            most = std::max(most, trace.block(member).allocation.bytes);
        }
    }
    return count + " of " + byteSize(least) + (most > least ? " to " + byteSize(most) : "");
}

/// Whether a cell of `member` is a plain number that code finds by its row and column, either
/// directly or through a table of pointers. Any other cell is described by its byte offset.
bool isIndexedAsMatrix(const Figure& figure, BlockId member) {
    const BlockForm& form = figure.forms->of(member);
    const BlockId table = figure.table != noBlock ? figure.table : figure.hostTable;
    const bool throughTable = figure.hasTable() && figure.forms->of(table).element->isPointer();
    return (throughTable || !figure.isGroup()) && !figure.isList &&
           form.element == figure.form().element && form.element->parts.size() == 1 &&
           form.cells == form.shape.elements();
}

/// "d_array: opaque, 3 layers", "2 opaque arrays of up to 2,048 layers"
std::string cudaArraysText(const Trace& trace, const Figure& figure) {
    return figure.blockCount == 1
               ? fmt::format("{}: opaque, {}", displayName(trace, figure.firstMember),
                             counted(figure.grid.slices, "layer"))
               : fmt::format("{} opaque arrays of up to {} layers", grouped(figure.blockCount),
                             grouped(figure.form().shape.slices));
}

/// A CUDA array has no addresses, so its cell is described by the texture fetch that reads it.
Arithmetic fetchOf(const Trace& trace, const Figure& figure, GridCell cell) {
    const BlockId table = figure.table != noBlock ? figure.table : figure.hostTable;
    const std::size_t row = cell.row % figure.rowsPerMember;
    return {text("{} is tex2DLayered({}[{}], {}, {}, {})", subscriptsOf(trace, figure, cell),
                 displayName(trace, table), cell.row / figure.rowsPerMember, cell.column,
                 row % figure.grid.rows, row / figure.grid.rows),
            "by column, row and layer: it has no address"};
}

} // namespace

QString figureNote(const Plan& plan, const Figure& figure) {
    const Trace& trace = plan.trace();
    if (figure.ofCudaArrays()) {
        return QString::fromStdString(cudaArraysText(trace, figure));
    }
    const Block& first = trace.block(figure.firstMember);
    std::string what = byteSize(first.allocation.bytes);
    if (figure.blockCount > 1) {
        what = membersText(trace, figure);
    } else if (figure.titled() != figure.firstMember) {
        what =
            fmt::format("{}: one allocation of {}", displayName(trace, figure.firstMember), what);
    }
    QString note = text("{}, {}", what, memoryKindOf(first));
    if (const std::size_t spare = figure.form().spareBytes; spare > 0) {
        note += text("; the last {} in no cell", byteSize(spare));
    }
    return plan.choices().contains(figure.firstMember) ? note + "; your view" : note;
}

QString costOf(const Trace& trace, const Figure& figure) {
    const bool hasTable = figure.table != noBlock;
    const ElementForm& element = *figure.form().element;
    QString cost =
        text("{}: {} of {}", counted(figure.blockCount + (hasTable ? 1 : 0), "allocation"),
             byteSize(figure.cells / element.parts.size() * element.bytes),
             element.hasPointers ? "pointers" : "data");
    if (hasTable) {
        cost += text(", {} of {}", byteSize(trace.block(figure.table).allocation.bytes),
                     figure.ofCudaArrays() ? "handles" : "pointers");
    }
    if (figure.paddingBytes() > 0) {
        cost += text(", {} of padding", byteSize(figure.grid.totalRows() * figure.paddingBytes()));
    }
    return cost;
}

QString cellText(ElementType type, const std::byte* bytes, bool brief) {
    const Element value(type, bytes);
    const double size = std::abs(value.shade());
    std::size_t characters = 7;
    if (isComplex(type)) {
        characters = 11;
    } else if (size != std::floor(size) && size >= 0.01 && size < 1e4) {
        characters = (brief ? 4U : 5U) + (value.shade() < 0 ? 1U : 0U);
    } else if (brief && size < 0.01) {
        characters = value.shade() < 0 ? 6 : 5;
    }
    return QString::fromStdString(value.shortText(characters));
}

Arithmetic arithmeticOf(const Plan& plan, const Figure& figure, GridCell cell) {
    const Trace& trace = plan.trace();
    if (figure.ofCudaArrays()) {
        return fetchOf(trace, figure, cell);
    }
    const auto [member, offset] = figure.placeOf(cell);
    const Block& block = trace.block(member);
    const BlockForm& form = plan.formOf(member);
    const auto numbers = [&, at = offset](const std::string& bytes) {
        const Address start = block.allocation.address;
        return text("{} + {} = {}", plan.shortAddress(start, start + at), bytes,
                    plan.shortAddress(start + at, start));
    };
    if (!isIndexedAsMatrix(figure, member)) {
        return {cellName(plan, member, static_cast<std::int64_t>(offset)) +
                    text(" is at byte {}", grouped(offset)),
                numbers(std::to_string(offset))};
    }
    const std::size_t row = cell.row % figure.rowsPerMember;
    const std::size_t cellBytes = form.element->bytes;

    std::string base = displayName(trace, member);
    if (figure.isGroup()) {
        const BlockId table = figure.table != noBlock ? figure.table : figure.hostTable;
        const bool rowTable = figure.grid.rank < 3;
        base = fmt::format("{}[{}]", displayName(trace, table),
                           rowTable ? rowSum(indexShape(trace, figure), cell.row, false)
                                    : std::to_string(cell.row / figure.rowsPerMember));
    }
    std::string formula = fmt::format("{} + {}", base, cell.column);
    std::string bytes = fmt::format("{}·{}", cell.column, cellBytes);
    if (form.pitchBytes != 0) {
        formula =
            fmt::format("(char*){} + {}·pitch + {}", base, rowSum(form.shape, row, true), bytes);
        bytes = fmt::format("{}·{} + {}", row, form.pitchBytes, bytes);
    } else if (figure.rowsPerMember > 1) {
        formula = fmt::format("{} + {}·{} + {}", base, rowSum(form.shape, row, true),
                              figure.grid.columns, cell.column);
        bytes = fmt::format("{}·{}", offset / cellBytes, cellBytes);
    } else if (figure.kind == FigureKind::Slab) {
        bytes = fmt::format("({} + {})·{}", figure.starts[cell.row], cell.column, cellBytes);
    }
    return {text("{} is at {}", subscriptsOf(trace, figure, cell), formula), numbers(bytes)};
}

QString describeCell(const Plan& plan, BytePlace place, Moment moment) {
    const Trace& trace = plan.trace();
    const Block& block = trace.block(place.block);
    const Part& part = plan.formOf(place.block).partAt(place.offset);
    const Contents contents = trace.read(place.block, place.offset, shownBytes(part), moment);

    // A cell of a declared matrix is named by the matrix's subscripts, which all layouts share.
    const Figure* figure = plan.figureOf(place.block);
    const std::optional<GridCell> cell = figure != nullptr && figure->matrix && !figure->isList
                                             ? plan.twinOf(*figure, place)
                                             : std::nullopt;
    QString lines = cell ? text("{} in {}", subscriptsOf(trace, *figure, *cell),
                                displayName(trace, place.block))
                         : cellName(plan, place.block, static_cast<std::int64_t>(place.offset));
    lines += "\npart of  " + titleOf(plan, place.block) + text(", {}", memoryKindOf(block));
    if (!contents.all(ByteState::Recorded)) {
        lines += contents.any(ByteState::NotRecorded) ? "\nvalue    not recorded"
                 : contents.any(ByteState::Recorded)  ? "\nvalue    only partly written"
                                                      : "\nvalue    never written";
    } else if (part.kind == PartKind::Pointer) {
        lines += text("\nvalue    {}", pointerText(trace, addressIn(contents), moment.step));
    } else if (part.kind == PartKind::Texture) {
        lines += text("\nvalue    texture object {}, which reads {}", addressIn(contents),
                      displayName(trace, plan.cudaArrayOf(addressIn(contents))));
    } else if (part.kind == PartKind::Number) {
        const Element value(part.scalar, contents.bytes.data());
        lines += text("\nvalue    {}\nbits     {}", value.exactText(), value.hexText());
    }
    lines +=
        block.allocation.opaque
            ? "\naddress  none: a CUDA array is opaque"
            : text("\noffset   {} B\naddress  {:#x} ({})", grouped(place.offset),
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
