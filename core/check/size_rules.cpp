// Sizes that count elements where bytes are meant, or pointers by the wrong sizeof.

#include "core/base/text.h"
#include "core/check/copy.h"

#include <fmt/core.h>

namespace strideview {
namespace {

constexpr std::size_t slotBytes = sizeof(Address);

const DataType* elementType(const CopyEnd& end) {
    return end.inside() && !isRawBytes(end.block->type) ? &elementOf(*end.block->type) : nullptr;
}

/// "2 pointers and part of another"
std::string amountText(std::size_t bytes, std::size_t each, const std::string& noun) {
    return bytes < each
               ? "part of one " + noun
               : counted(bytes / each, noun) + (bytes % each != 0 ? " and part of another" : "");
}

Report partialPointers(const Copy& copy, const CopyEnd& table) {
    const std::size_t bytes = copy.bytes();
    const DataType& pointer = *table.leaf();
    return {.kind = FindingKind::PartialPointer,
            .title = "Pointers are copied with the wrong sizeof",
            .message = bytes < slotBytes
                           ? fmt::format("The copy moves only {} of a pointer from {}.",
                                         counted(bytes, "byte"), table.name())
                           : fmt::format("The copy moves {} of {}, which is {}. The table has {}.",
                                         counted(bytes, "byte"), table.name(),
                                         amountText(bytes, slotBytes, "pointer"),
                                         grouped(divideRoundingUp(table.block->bytes, slotBytes))),
            .why = "A pointer takes 8 bytes, whatever it points to.",
            .onGpu = "The call returns cudaSuccess. A kernel that follows a cut or missing pointer "
                     "ends with cudaErrorIllegalAddress.",
            .fix =
                fmt::format("Use count * sizeof({}), both here and where the table is allocated.",
                            pointer.name),
            .spans = copy.spans(),
            .related = {copy.to.block != nullptr ? copy.to.block->madeAt : Place()}};
}

Report partialElements(const Copy& copy, const CopyEnd& typed) {
    const DataType& element = *elementType(typed);
    const std::size_t width = copy.extent.widthBytes;
    const std::string_view what = copy.pitched ? "width" : "size";
    return {.kind = FindingKind::PartialElement,
            .title = fmt::format("The {} is in elements, not bytes", what),
            .message = fmt::format(
                "The {} is {}, which covers only {}{}, but {} has {}.", what,
                counted(width, "byte"), amountText(width, element.bytes, element.name + " value"),
                copy.pitched ? " of each row" : "", typed.name(), sizeText(*typed.block)),
            .why = fmt::format("{} counts bytes, and one {} takes {}.", copy.function, element.name,
                               element.bytes),
            .onGpu = "The call returns cudaSuccess, and the rest keeps whatever it held before.",
            .fix = fmt::format("Multiply the {} by sizeof({}).", what, element.name),
            .spans = copy.spans()};
}

/// cudaMallocPitch was given columns, and the copy bytes.
std::optional<Report> checkAllocatedWidth(const Copy& copy, const CopyEnd& end) {
    const DataType* element = elementType(end);
    if (element == nullptr || !copy.pitched || end.block->pitchBytes == 0 ||
        copy.extent.widthBytes != end.block->widthBytes * element->bytes ||
        copy.extent.widthBytes == end.block->pitchBytes) {
        return std::nullopt;
    }
    return Report{
        .kind = FindingKind::PartialElement,
        .title = "The allocation's width is in elements, not bytes",
        .message = fmt::format("{} is allocated with rows of {}, but {} {} {} in each.", end.name(),
                               counted(end.block->widthBytes, "byte"), copy.function,
                               copy.verb(end), grouped(copy.extent.widthBytes)),
        .why = fmt::format("A pitched allocation takes its width in bytes, and one {} takes {}.",
                           element->name, element->bytes),
        .onGpu = "It works for as long as the padding happens to hold the rest of a row, and fails "
                 "for wider rows.",
        .fix = fmt::format("Multiply the width by sizeof({}).", element->name),
        .spans = {end.span(copy.extent)},
        .place = end.block->madeAt};
}

/// The bytes that a row of this end has room for.
std::size_t roomOf(const Copy& copy, const CopyEnd& end) {
    if (end.block->pitchBytes != 0) {
        return end.block->widthBytes;
    }
    return copy.rows() > 1 ? end.pitchBytes : end.block->bytes;
}

} // namespace

std::optional<Report> checkWholeElements(const Copy& copy) {
    for (const CopyEnd* end : copy.ends()) {
        if (auto report = checkAllocatedWidth(copy, *end)) {
            return report;
        }
    }
    // Where one side is bytes, or the two differ, the program means to take values apart.
    const CopyEnd& typed = copy.from ? *copy.from : copy.to;
    const DataType* element = elementType(typed);
    if (copy.from && copy.bytes() < slotBytes && isPointer(typed.leaf()) &&
        isPointer(copy.to.leaf())) {
        return partialPointers(copy, typed); // also a single field of a struct
    }
    const bool sameType =
        element != nullptr && (copy.to.block == nullptr || copy.to.block->type == nullptr ||
                               copy.to.block->elementBytes() == element->bytes);
    if (!sameType || element->kind == TypeKind::Struct ||
        copy.extent.widthBytes % element->bytes == 0) {
        return std::nullopt;
    }
    if (isPointer(element)) {
        return copy.from ? std::optional(partialPointers(copy, typed)) : std::nullopt;
    }
    // Any other size that cuts an element may be one chunk of several.
    const bool countsElements = copy.extent.widthBytes * element->bytes == roomOf(copy, typed);
    return countsElements ? std::optional(partialElements(copy, typed)) : std::nullopt;
}

std::optional<ShortCopy> suspectShortCopy(const Copy& copy) {
    const std::size_t width = copy.extent.widthBytes;
    for (const CopyEnd* end : copy.ends()) {
        const DataType* element = elementType(*end);
        if (element == nullptr || width == 0 || (end->offset() != 0 && !copy.lacksSizeof)) {
            continue;
        }
        const std::size_t room = roomOf(copy, *end);
        if (isPointer(element) && copy.from && element->target != nullptr && width < room &&
            (width == room / slotBytes * element->target->bytes || width == room / 2 ||
             width == slotBytes)) {
            return ShortCopy{partialPointers(copy, *end), room};
        }
        if (saturatingMultiply(width, element->bytes) == room) {
            return ShortCopy{isPointer(element) && copy.from ? partialPointers(copy, *end)
                                                             : partialElements(copy, *end),
                             room};
        }
        if (element->kind == TypeKind::Scalar && width % element->bytes != 0 && copy.lacksSizeof &&
            width < room) {
            return ShortCopy{partialElements(copy, *end), std::min(room, width * element->bytes)};
        }
    }
    return std::nullopt;
}

} // namespace strideview
