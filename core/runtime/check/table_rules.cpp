// The rules for pointers that are copied or overwritten as if they were the data that they point
// to. A table is an array of pointers, such as the row pointers of a float**.

#include "core/base/text.h"
#include "core/runtime/check/copy.h"

#include <fmt/core.h>

namespace strideview::runtime {
namespace {

/// Returns the type itself if it is a pointer, or the pointer inside a std::vector or a smart
/// pointer. Returns null for any other type, even a user's struct that holds pointers.
const DataType* pointerIn(const DataType& type) {
    const DataType& element = elementOf(type);
    const bool wraps = element.fields.size() == 1 && element.fields.front().name.empty();
    return wraps ? element.fields.front().type : isPointer(&element) ? &element : nullptr;
}

/// Whether this end lies in a pointer variable or in an array of pointers.
bool isTable(const CopyEnd& end) {
    return end.inside() && end.allocation->data.type != nullptr &&
           pointerIn(*end.allocation->data.type) != nullptr;
}

std::size_t slotsOf(const CopyEnd& table) {
    return table.allocation->bytes / table.allocation->elementBytes();
}

/// Reads the first eight bytes at this end as an address, and returns the live allocation that it
/// points into, or null.
const TrackedAllocation* firstTarget(const CopyEnd& end, const CopyContext& context) {
    if (!end.inside() || !end.allocation->holds(end.address, slotBytes)) {
        return nullptr;
    }
    return context.memory.liveAt(
        context.slotAt(*end.allocation, end.address - end.allocation->address));
}

/// Whether this end holds plain numbers. 64-bit integers do not count, because programs keep
/// addresses in them.
bool holdsNumbers(const CopyEnd& end) {
    const DataType* leaf = end.leaf();
    return leaf != nullptr && leaf->kind == TypeKind::Scalar && leaf->bytes > 1 &&
           leaf->scalar != ElementType::Int64 && leaf->scalar != ElementType::UInt64;
}

/// Whether the copy overruns the table because its size is that of all the rows together.
bool sizedForRows(const Copy& copy, const CopyEnd& table, const TrackedAllocation* row) {
    if (row == nullptr || !table.overruns(copy.extent)) {
        return false;
    }
    return copy.rows() > 1 || copy.bytes() == slotsOf(table) * row->bytes;
}

/// Whether the copy uploads a table of device addresses, as it should, whatever else is wrong with
/// it. The size or the destination must show that the pointers are meant, and not the rows' values.
bool uploadsPointers(const Copy& copy, const CopyContext& context) {
    if (!copy.from || !isTable(*copy.from) || !copy.to.inside() || copy.rows() != 1) {
        return false;
    }
    const TrackedAllocation& table = *copy.from->allocation;
    const TrackedAllocation& target = *copy.to.allocation;
    const TrackedAllocation* row = firstTarget(*copy.from, context);
    if (row == nullptr || row->side != Side::Device || !isPointer(table.data.type) ||
        table.data.single || table.side == Side::Device || target.side != Side::Device) {
        return false;
    }
    return copy.sizeofOperand().ends_with('*') ||
           (target.bytes == table.bytes &&
            (isPointer(target.data.type) || target.bytes != slotsOf(*copy.from) * row->bytes));
}

bool treatedAsData(const Copy& copy, const CopyEnd& table, const CopyContext& context) {
    const TrackedAllocation* row = firstTarget(table, context);
    if (table.allocation->data.single && table.overruns(copy.extent)) {
        return true;
    }
    if (sizedForRows(copy, table, row)) {
        return true;
    }
    // One allocation may hold a table followed by its rows, so a copy that starts further in, at
    // something that is not an address, is left alone.
    if (!copy.from || (table.offset() != 0 && row == nullptr)) {
        return false;
    }
    const bool overwritten = &table == &copy.to;
    const CopyEnd& other = overwritten ? *copy.from : copy.to;
    if (holdsNumbers(other)) {
        return true;
    }
    if (isPointer(other.leaf())) {
        return copy.rows() > 1 && row != nullptr && other.allocation->rows.pitchBytes != 0 &&
               !row->kernelMayTouch();
    }
    if (!other.inside() || !isRawBytes(other.allocation->data.type)) {
        return false;
    }
    if (overwritten) {
        return row != nullptr && firstTarget(other, context) == nullptr &&
               context.slotAt(*other.allocation, other.address - other.allocation->address) != 0;
    }
    return row != nullptr && !row->kernelMayTouch() && other.allocation->side == Side::Device;
}

std::string valuesName(const CopyEnd& table) {
    const DataType* pointee = pointerIn(*table.allocation->data.type)->target;
    return pointee == nullptr ? "data" : isPointer(pointee) ? "rows" : pointee->name + " values";
}

bool succeeds(const Copy& copy) {
    const std::optional<Report> direction = checkDirection(copy);
    return !copy.refusedForOverrun() && (!direction || direction->severity != Severity::Error);
}

std::string consequence(const Copy& copy, const CopyEnd& table) {
    if (!succeeds(copy)) {
        return "The call returns cudaErrorInvalidValue and changes nothing.";
    }
    return &table == &copy.to ? "The call returns cudaSuccess. The addresses are lost, and the "
                                "program crashes when it next follows one."
                              : "The call returns cudaSuccess, and the program goes on to compute "
                                "on the bits of addresses.";
}

Report aboutVariable(const Copy& copy, const CopyEnd& variable) {
    const std::string name = variable.name();
    const bool plain = isPointer(variable.allocation->data.type);
    const char* what = plain ? "pointer" : "object";
    return {
        .kind = FindingKind::TableAsData,
        .title = fmt::format("The {} {} is {} instead of its data", what, name,
                             &variable == &copy.to ? "overwritten" : "copied"),
        .message = fmt::format("{} {} {} at &{}, which is the {}-byte {} itself.", copy.subject(),
                               copy.verb(variable), counted(copy.bytes(), "byte"), name,
                               variable.allocation->bytes,
                               plain ? "pointer variable" : variable.allocation->data.type->name),
        .why = fmt::format("{0} holds the address of the data; &{0} is where that address is "
                           "kept. Only for a true array are the two the same.",
                           name),
        .onGpu = consequence(copy, variable),
        .fix = fmt::format("Pass {0}{1}, not &{0}.", name,
                           plain                                                        ? ""
                           : variable.allocation->data.type->name.starts_with("vector") ? ".data()"
                                                                                        : ".get()"),
        .spans = copy.spans()};
}

/// Rewords the report for a matrix that is uploaded whole into memory that is declared as a T**.
Report aboutMistypedAllocation(const Copy& copy, const CopyEnd& table, Report report) {
    const std::string name = table.name();
    report.title =
        fmt::format("{} gets {}, but is declared to hold row pointers", name, valuesName(table));
    report.why =
        fmt::format("{0} is declared as a pointer to pointers, so {0}[row] is read as the address "
                    "of a row. The copy puts values there, and makes no addresses.",
                    name);
    if (succeeds(copy)) {
        report.onGpu = "The call returns cudaSuccess. A kernel that indexes it twice follows the "
                       "values as an address, and ends with cudaErrorIllegalAddress.";
    }
    return report;
}

/// Reports a table that is rightly uploaded into memory whose pointer has a * too few.
Report aboutMissingStar(const Copy& copy) {
    const std::string name = copy.to.name();
    const std::string wanted = copy.from->allocation->data.type->name + "*";
    return {.kind = FindingKind::TableAsData,
            .title = fmt::format("{} gets row pointers, but is declared with a * too few", name),
            .message = fmt::format("The copy puts {} from {} into {}, which is declared as {}*.",
                                   counted(copy.bytes() / slotBytes, "pointer"), copy.from->name(),
                                   name, copy.to.allocation->data.type->name),
            .why = fmt::format("The copy is right for a table of rows. With that type, though, "
                               "{}[r] is read as a number, and not as the address of a row.",
                               name),
            .onGpu = succeeds(copy) ? "The call returns cudaSuccess. A kernel that takes it with "
                                      "that type computes on the bits of addresses."
                                    : consequence(copy, *copy.from),
            .fix = fmt::format("Declare {} as {}, and the kernel's parameter too.", name, wanted),
            .spans = copy.spans(),
            .related = {copy.to.allocation->lines.made}};
}

Report aboutTable(const Copy& copy, const CopyEnd& table, const TrackedAllocation* row) {
    const std::string name = table.name();
    const std::string rowsMade =
        row != nullptr && row->lines.made.line != 0
            ? fmt::format("The values are in the allocations that it points to, made on line {}.",
                          row->lines.made.line)
            : "The values belong in the allocations that it points to.";
    return {
        .kind = FindingKind::TableAsData,
        .title = fmt::format("Row pointers {} as if they were {}",
                             &table == &copy.to ? "overwritten" : "copied", valuesName(table)),
        .message = fmt::format(
            "{} {} {} {} {}, a table of {} that is {} long.", copy.subject(), copy.verb(table),
            counted(copy.bytes(), "byte"), &table == &copy.to ? "into" : "from", name,
            counted(slotsOf(table),
                    table.allocation->elementBytes() == slotBytes ? "pointer" : "vector"),
            counted(table.allocation->bytes, "byte")),
        .why = fmt::format(
            "{} needs a single allocation{}, and follows no pointers. {} holds only addresses. {}",
            copy.function, copy.pitched ? " with evenly spaced rows" : "", name, rowsMade),
        .onGpu = consequence(copy, table),
        .fix =
            table.allocation->side == Side::Device && row == nullptr
                ? fmt::format("If {} is meant to hold the values, declare it with one * and index "
                              "it as [row * columns + column].",
                              name)
            : table.allocation->side == Side::Device
                ? "Keep the rows' device addresses in a table on the host and make one call for "
                  "each row, or keep the matrix in one allocation."
                : fmt::format("Copy row by row, with {}[r]{}, or keep the matrix in one allocation "
                              "of rows * columns elements.",
                              name, table.allocation->elementBytes() == slotBytes ? "" : ".data()"),
        .spans = copy.spans(),
        .related = {row != nullptr ? row->lines.made : table.allocation->lines.made}};
}

} // namespace

std::optional<Report> checkTableAsData(const Copy& copy, const CopyContext& context) {
    if (uploadsPointers(copy, context)) {
        // A wrong count is left to the rule for overruns.
        return holdsNumbers(copy.to) && !copy.from->overruns(copy.extent)
                   ? std::optional(aboutMissingStar(copy))
                   : std::nullopt;
    }
    for (const CopyEnd* end : copy.ends()) {
        const bool memsetOfVariable = !copy.from && isTable(*end) && end->allocation->data.single &&
                                      !end->allocation->kernelMayTouch();
        if (memsetOfVariable || (isTable(*end) && treatedAsData(copy, *end, context))) {
            if (end->allocation->data.single) {
                return aboutVariable(copy, *end);
            }
            const TrackedAllocation* row = firstTarget(*end, context);
            const Report report = aboutTable(copy, *end, row);
            return row == nullptr && end == &copy.to && end->allocation->side == Side::Device
                       ? aboutMistypedAllocation(copy, *end, report)
                       : report;
        }
    }
    return std::nullopt;
}

} // namespace strideview::runtime
