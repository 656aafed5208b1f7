// The order in which a copy's rules are tried, and the rules that both of its ends must exist and
// be large enough.

#include "core/base/text.h"
#include "core/runtime/check/call_rules.h"
#include "core/runtime/check/copy.h"

#include <fmt/core.h>

namespace strideview::runtime {
namespace {

std::optional<Report> checkEndExists(const Copy& copy, const CopyEnd& end) {
    if (end.allocation != nullptr && !end.allocation->live) {
        return blameDestructor(
            {.kind = FindingKind::UseAfterFree,
             .title = "A call uses memory that has been freed",
             .message =
                 fmt::format("{} {} {}, which was freed on {}.", copy.subject(), copy.verb(end),
                             end.name(), lineText(end.allocation->lines.freed)),
             .why = "Freeing an allocation does not change the pointers to it: they go on holding "
                    "its old address.",
             .onGpu = end.allocation->kernelMayTouch()
                          ? "The call returns cudaErrorInvalidValue, or uses a newer allocation "
                            "that has the same address."
                          : "The call uses whatever is at that address by now, or crashes.",
             .fix = fmt::format("Free {} only after its last use.", end.name()),
             .spans = {end.span(copy.extent)},
             .related = {end.allocation->lines.freed}},
            *end.allocation);
    }
    if (end.allocation != nullptr && end.allocation->cudaArray && !copy.takesArrays) {
        return arrayAsPointer(copy.function, *end.allocation,
                              "The call returns cudaErrorInvalidValue, or damages the handle.");
    }
    if (end.allocation != nullptr || end.mapped) {
        return std::nullopt;
    }
    return Report{.kind = FindingKind::OutOfBounds,
                  .title = end.address == 0 ? "A call is given a null pointer"
                                            : "A call is given a pointer to nothing",
                  .message = fmt::format("{} {} {} through {}, where nothing is allocated.",
                                         copy.subject(), copy.verb(end),
                                         counted(copy.bytes(), "byte"), end.name()),
                  .why = "The pointer was never set, its allocation failed or went into a copy of "
                         "it, or it is the data() of an empty vector.",
                  .onGpu = "The call returns cudaErrorInvalidValue or crashes.",
                  .fix = "Give it memory first: cudaMalloc(&pointer, bytes) on the device, or "
                         "malloc, new or resize() on the host.",
                  .strayAddress = end.address};
}

/// Whether the call starts at the first row of a matrix whose rows were allocated one by one, and
/// is meant to cover the others too. It is not if the statement indexes the rows itself.
bool takesRowForMatrix(const Copy& copy, const CopyEnd& end) {
    const TrackedAllocation& row = *end.allocation;
    if (row.kind != Storage::Allocated || !row.name.ends_with("[0]") ||
        copy.bytes() < 2 * row.bytes) {
        return false;
    }
    const std::string table = row.name.substr(0, row.name.size() - std::string_view("0]").size());
    return !copy.mentions(table) || copy.mentions(row.name);
}

/// Recognises a size that has the right count, but the sizeof of a larger type than the elements'.
std::optional<Cause> wrongSizeof(const Copy& copy, const CopyEnd& end) {
    const TrackedAllocation& allocation = *end.allocation;
    const std::string_view operand = copy.sizeofOperand();
    const std::size_t each = operand.ends_with('*') || operand == "double" || operand == "long" ||
                                     operand == "long long" || operand == "size_t"
                                 ? 8
                             : operand == "float" || operand == "int" || operand == "unsigned" ? 4
                                                                                               : 0;
    if (allocation.data.type == nullptr ||
        copy.bytes() != allocation.bytes / allocation.elementBytes() * each ||
        allocation.elementBytes() >= each) {
        return std::nullopt;
    }
    const std::string type = elementTypeName(allocation);
    return Cause{fmt::format("The size takes the sizeof of {}",
                             operand.ends_with('*') ? "a pointer" : "another type"),
                 fmt::format("sizeof({}) is {}, but {} holds {} values, and sizeof({}) is {}.",
                             operand, each, end.name(), type, type, allocation.elementBytes()),
                 fmt::format("Write sizeof({}) in place of sizeof({}).", type, operand)};
}

/// Recognises a copy of a table that counts more pointers than the table has.
std::optional<Cause> tooManyPointers(const Copy& copy, const CopyEnd& end) {
    const TrackedAllocation& table = *end.allocation;
    if (!copy.from || &end == &copy.to || !isPointer(table.data.type) || table.data.single ||
        end.offset() != 0 || copy.rows() != 1 || table.bytes % slotBytes != 0) {
        return std::nullopt;
    }
    return Cause{"The copy counts more pointers than the table has",
                 fmt::format("The size is that of {}, but {} has {}. A table has one pointer for "
                             "each row, however long the rows are.",
                             counted(copy.bytes() / slotBytes, "pointer"), end.name(),
                             grouped(table.bytes / slotBytes)),
                 fmt::format("Pass the number of rows, which is {}, times sizeof({}).",
                             grouped(table.bytes / slotBytes), table.data.type->name)};
}

Cause overrunCause(const Copy& copy, const CopyEnd& end, std::string title) {
    const TrackedAllocation& allocation = *end.allocation;
    const std::size_t element = allocation.elementBytes();
    const std::string anyCause =
        "The call moves as many bytes as it is told to, whatever the size of the allocation.";
    if (copy.rows() > 1 && !takesRowForMatrix(copy, end)) {
        const bool packed =
            allocation.rows.pitchBytes == 0 && end.pitchBytes > copy.extent.widthBytes;
        return {
            std::move(title),
            packed ? fmt::format("The call takes its rows to be {} bytes apart, but {} was not "
                                 "allocated pitched. Each side of a copy has a pitch of its own.",
                                 grouped(end.pitchBytes), end.name())
                   : anyCause,
            packed ? "Give each side its own pitch (for packed rows, the width in bytes), and no "
                     "more rows than it has."
                   : fmt::format("Pass no more rows than {} has from there on, and check the "
                                 "width and the height against its allocation.",
                                 end.name())};
    }
    for (const std::optional<Cause>& cause :
         {differentElementSizes(copy), wrongSizeof(copy, end), tooManyPointers(copy, end)}) {
        if (cause) {
            return *cause;
        }
    }
    if (takesRowForMatrix(copy, end)) {
        return {
            std::move(title),
            fmt::format(
                "{} is one row, allocated by itself. The other rows do not follow it in memory.",
                end.name()),
            "Make one call for each row, or keep the matrix in one allocation of rows * columns "
            "elements."};
    }
    if (end.offset() != 0) {
        return {std::move(title),
                fmt::format("It starts at {}, so less than the whole allocation is left. Adding to "
                            "a pointer counts elements, not bytes.",
                            elementName(allocation, end.offset())),
                "Pass no more bytes than are left from there, and check that the offset is in "
                "elements."};
    }
    const CopyEnd* other = copy.otherThan(end);
    return {
        std::move(title),
        element > 1 && copy.bytes() == allocation.bytes * element
            ? fmt::format("The size is {} times the allocation's: {} may allocate a count of "
                          "elements and not of bytes, or this size may be multiplied once too "
                          "often.",
                          element, lineText(allocation.lines.made))
        : other != nullptr && other->allocation != nullptr &&
                other->allocation->bytes == copy.bytes()
            ? fmt::format("The size is that of {}, but {} is smaller.", other->name(), end.name())
            : anyCause,
        fmt::format("Work the size out once, as count * sizeof({}), and use it for both the "
                    "allocation and this call.",
                    elementTypeName(allocation))};
}

std::optional<Report> checkOverrun(const Copy& copy, const CopyEnd& end) {
    if (!end.overruns(copy.extent)) {
        return std::nullopt;
    }
    const TrackedAllocation& allocation = *end.allocation;
    const bool before = end.offset() < 0;
    const std::size_t reach =
        saturatingAdd(end.address - allocation.address, end.spanBytes(copy.extent));
    std::string onGpu = "The call returns cudaErrorInvalidValue and changes nothing.";
    if (!copy.refusedForOverrun()) {
        onGpu = &end == &copy.to
                    ? "The call returns cudaSuccess and overwrites other host data, so the program "
                      "may crash much later."
                    : "The call returns cudaSuccess and copies whatever lies there, or crashes.";
    }
    const std::string title = fmt::format("{} runs {} of {}", copy.subject(),
                                          before ? "off the start" : "past the end", end.name());
    return withCause(
        {.kind = FindingKind::CopyOverrun,
         .message = fmt::format(
             "{} {} {}, which reach {} {} of {}. That allocation has {}.", copy.subject(),
             copy.verb(end), counted(copy.bytes(), "byte"),
             counted(before ? allocation.address - end.address : reach - allocation.bytes, "byte"),
             before ? "before the start" : "past the end", end.name(), sizeText(allocation)),
         .onGpu = std::move(onGpu),
         .spans = {end.span(copy.extent)},
         .related = {allocation.lines.made}},
        overrunCause(copy, end, title));
}

} // namespace

std::optional<Report> checkCopy(const Copy& copy, const CopyContext& context) {
    if (copy.bytes() == 0) {
        return std::nullopt;
    }
    std::optional<Report> report;
    for (const CopyEnd* end : copy.ends()) {
        report = report ? report : checkEndExists(copy, *end);
    }
    report = report ? report : checkTableAsData(copy, context);
    std::optional<Report> direction = checkDirection(copy);
    if (!report && direction && direction->severity == Severity::Error) {
        return direction;
    }
    report = report ? report : checkPitches(copy);
    for (const CopyEnd* end : copy.ends()) {
        report = report ? report : checkOverrun(copy, *end);
    }
    report = report ? report : checkWholeElements(copy);
    return report ? report : direction;
}

} // namespace strideview::runtime
