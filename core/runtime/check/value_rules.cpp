// The rules for calls that succeed, but leave other values than the program seems to expect.

#include "core/base/text.h"
#include "core/runtime/check/copy.h"

#include <cmath>
#include <cstring>
#include <fmt/core.h>

namespace strideview::runtime {
namespace {

/// The type of the elements, if they are real numbers of more than one byte. Otherwise null.
const DataType* numberType(const CopyEnd& end) {
    if (!end.inside() || isRawBytes(end.allocation->data.type)) {
        return nullptr;
    }
    const DataType& element = elementOf(*end.allocation->data.type);
    return element.kind == TypeKind::Scalar && kindOf(element.scalar) != 'c' ? &element : nullptr;
}

bool isFloating(const DataType& type) {
    return kindOf(type.scalar) == 'f';
}

/// Reads a float or a double.
double floatingAt(const std::byte* value, std::size_t bytes) {
    float narrow = 0;
    double wide = 0;
    if (bytes == sizeof narrow) {
        std::memcpy(&narrow, value, sizeof narrow);
        return std::fpclassify(narrow) == FP_SUBNORMAL ? std::numeric_limits<double>::denorm_min()
                                                       : narrow;
    }
    std::memcpy(&wide, value, sizeof wide);
    return wide;
}

/// Whether the first values that the copy moves, apart from zeros, all look like floating-point
/// numbers, or else all like integers. A program that keeps one type in an array of the other on
/// purpose does not pass this test.
bool valuesLook(bool floating, const Copy& copy, std::size_t elementBytes) {
    constexpr std::size_t mostBytes = 4096;
    const CopyEnd& from = *copy.from;
    const std::byte* values = from.allocation->storage + from.offset();
    const std::size_t bytes =
        from.operand().bytesWithin(0, std::min(copy.extent.widthBytes, mostBytes));
    bool any = false;
    for (std::size_t at = 0; at + elementBytes <= bytes; at += elementBytes) {
        const double size = std::abs(floatingAt(values + at, elementBytes));
        if (size != 0 && (size > 1e-30 && size < 1e30) != floating) {
            return false;
        }
        any = any || size != 0;
    }
    return any;
}

/// Returns the number that the text spells in decimal, if that is all that it does.
std::optional<double> decimalIn(std::string_view spelling) {
    std::string text(spelling);
    std::erase_if(text, [](char letter) { return letter == '(' || letter == ')'; });
    char* end = nullptr;
    const double value = std::strtod(text.c_str(), &end);
    const bool whole = end != text.c_str() && std::strspn(end, "fFuUlL") == std::strlen(end);
    return whole && text.find_first_of("xX") == std::string::npos ? std::optional(value)
                                                                  : std::nullopt;
}

/// Whether the value of a memset is one that programs use as a pattern of bytes.
bool isBytePattern(int filler, std::optional<double> decimal) {
    if (filler < -128 || filler > 255) {
        const auto bits = static_cast<std::uint32_t>(filler);
        return bits == (bits & 0xff) * 0x0101'0101;
    }
    constexpr std::array usual{0, -1, 63, 127, 128, -127, -128, 170, 192, 204, 205, 254, 255};
    return decimal != filler || std::ranges::find(usual, filler) != usual.end();
}

/// The number that an element holds if each of its bytes is this one.
std::string repeatedByteText(const DataType& type, int filler) {
    const std::uint64_t bits = static_cast<std::uint8_t>(filler) * 0x0101'0101'0101'0101ULL;
    const std::size_t unusedBits = 64 - 8 * type.bytes;
    if (isFloating(type)) {
        return fmt::format("{:.3g}", type.bytes == sizeof(float)
                                         ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                                         : std::bit_cast<double>(bits));
    }
    return kindOf(type.scalar) == 'u'
               ? std::to_string(bits >> unusedBits)
               : std::to_string(static_cast<std::int64_t>(bits) >> unusedBits);
}

} // namespace

std::optional<Report> suspectMemsetValue(const Copy& copy, int filler, std::string_view spelling) {
    const DataType* type = numberType(copy.to);
    if (type == nullptr || type->bytes > sizeof(double)) {
        return std::nullopt;
    }
    const std::optional<double> decimal = decimalIn(spelling);
    const bool floatingLimit = spelling.ends_with("FLT_MAX") || spelling.ends_with("DBL_MAX") ||
                               spelling.ends_with("INFINITY");
    const bool floatingLiteral = isFloating(*type) && decimal && *decimal != 0 &&
                                 spelling.find_first_of(".eE") != std::string_view::npos &&
                                 (std::trunc(*decimal) == filler || std::abs(*decimal) > 2e9);
    const bool floating = floatingLimit || floatingLiteral;
    if (!floating && isBytePattern(filler, decimal)) {
        return std::nullopt;
    }
    const std::string meant = floating ? std::string(spelling) : std::to_string(filler);
    return Report{
        .kind = FindingKind::MemsetValue,
        // A name's definition may have been misread, but not what the call itself says.
        .severity = floating && copy.mentions(spelling) ? Severity::Error : Severity::Warning,
        .title = fmt::format("{} sets bytes, not {} values", copy.function, type->name),
        .message = fmt::format("Each element of {} becomes {}, not {}, and is used later.",
                               copy.to.name(), repeatedByteText(*type, filler), meant),
        .why = fmt::format("The call writes the lowest byte of an int into every byte, and one {} "
                           "has {} of them.",
                           type->name, type->bytes),
        .onGpu = "The call returns cudaSuccess, and the program computes with that number.",
        .fix = "Fill the array in a kernel, or fill one on the host and upload it. If a pattern of "
               "bytes is meant, write it as one byte in hexadecimal.",
        .spans = copy.spans()};
}

std::optional<Cause> differentElementSizes(const Copy& copy) {
    const DataType* to = numberType(copy.to);
    const DataType* from = copy.from ? numberType(*copy.from) : nullptr;
    if (to == nullptr || from == nullptr || to->bytes == from->bytes || copy.pitched) {
        return std::nullopt;
    }
    const std::size_t count = copy.to.allocation->bytes / to->bytes;
    if (count < 2 || count != copy.from->allocation->bytes / from->bytes ||
        (copy.bytes() != count * to->bytes && copy.bytes() != count * from->bytes)) {
        return std::nullopt;
    }
    return Cause{
        fmt::format("{} values are copied into an array of {}", from->name, to->name),
        fmt::format("A copy moves bytes and converts nothing. Both arrays have {}, but one "
                    "{} takes {} bytes and one {} takes {}.",
                    counted(count, "element"), from->name, from->bytes, to->name, to->bytes),
        fmt::format("Give {} and {} the same type, or convert the values in a loop on the "
                    "host.",
                    copy.from->name(), copy.to.name())};
}

std::optional<Report> suspectElementType(const Copy& copy) {
    const DataType* to = numberType(copy.to);
    const DataType* from = copy.from ? numberType(*copy.from) : nullptr;
    if (to == nullptr || from == nullptr || copy.from->allocation->storage == nullptr) {
        return std::nullopt;
    }
    std::optional<Cause> cause = differentElementSizes(copy);
    // Floats that go into unsigned integers are taken to be wanted as bits.
    const bool reinterprets = to->bytes == from->bytes && to->bytes >= sizeof(float) &&
                              isFloating(*to) != isFloating(*from) && kindOf(to->scalar) != 'u' &&
                              valuesLook(isFloating(*from), copy, to->bytes);
    if (!cause && !reinterprets) {
        return std::nullopt;
    }
    Report report{
        .kind = FindingKind::WrongElementType,
        .severity = Severity::Warning,
        .title = fmt::format("{} values are copied into an array of {}", from->name, to->name),
        .message = fmt::format("{} holds {} values, but they are copied into {} and used there as "
                               "{} values.",
                               copy.from->name(), from->name, copy.to.name(), to->name),
        .why = "A copy moves bytes and converts nothing, and the same bits mean another number in "
               "the other type.",
        .onGpu = "The call returns cudaSuccess, and the numbers come out huge, tiny or zero.",
        .fix = fmt::format("Give {} and {} the same type, or convert the values in a loop on the "
                           "host.",
                           copy.from->name(), copy.to.name()),
        .spans = copy.spans(),
        .related = {copy.from->allocation->lines.made, copy.to.allocation->lines.made}};
    if (cause) {
        report.severity =
            isFloating(*to) && isFloating(*from) ? Severity::Error : Severity::Warning;
        return withCause(std::move(report), std::move(*cause));
    }
    return report;
}

std::optional<Report> suspectLostResults(const Copy& copy) {
    const TrackedAllocation& target = *copy.to.allocation;
    if (!copy.from || !copy.from->inside() || target.side != Side::Device ||
        !target.results.unread) {
        return std::nullopt;
    }
    const TrackedAllocation& source = *copy.from->allocation;
    if (source.side == Side::Device || source.side == Side::Managed || !source.shadow ||
        copy.from->overruns(copy.extent)) {
        return std::nullopt;
    }
    // Host memory starts as zeros, so any other value has been written by a library.
    const std::size_t first = copy.from->address - source.address;
    for (std::size_t at = first; at < first + copy.from->spanBytes(copy.extent); ++at) {
        if (*source.shadow.at(at) != neverWritten || source.storage[at] != std::byte{0}) {
            return std::nullopt;
        }
    }
    const PastLaunch& launch = *target.results.launch;
    return Report{
        .kind = FindingKind::CopyDirection,
        .title = "A kernel's results are overwritten instead of copied back",
        .message = fmt::format("The copy uploads {0}, which has never been written, over what {1} "
                               "has left in {2}. The host then uses {0}.",
                               copy.from->name(), launch.kernel, copy.to.name()),
        .why =
            "The destination comes first and the source second, so this copy goes to the device.",
        .onGpu = "The call returns cudaSuccess. The results are lost, and the host reads whatever "
                 "its memory held.",
        .fix = "Swap the two pointers, and use cudaMemcpyDeviceToHost.",
        .spans = copy.spans(),
        .related = {launch.place}};
}

} // namespace strideview::runtime
