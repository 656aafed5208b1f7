// The rules that compare a copy's cudaMemcpyKind with the memory that its pointers are really in.

#include "core/runtime/check/copy.h"

#include <fmt/core.h>

namespace strideview::runtime {
namespace {

bool deviceOnly(const CopyEnd& end) {
    return end.allocation != nullptr && end.allocation->side == Side::Device;
}

bool hostOnly(const CopyEnd& end) {
    return end.allocation != nullptr ? !end.allocation->kernelMayTouch() : !end.foreignDevice;
}

std::string whereText(const CopyEnd& end) {
    return fmt::format("{} is {}", end.name(),
                       end.allocation != nullptr ? memoryText(*end.allocation) : "host memory");
}

std::string_view kindName(bool fromDevice, bool toDevice) {
    if (fromDevice) {
        return toDevice ? "cudaMemcpyDeviceToDevice" : "cudaMemcpyDeviceToHost";
    }
    return toDevice ? "cudaMemcpyHostToDevice" : "cudaMemcpyHostToHost";
}

Report symbolAsPointer(const Copy& copy, const CopyEnd& end) {
    return {.kind = FindingKind::CopyDirection,
            .title = "A device variable is used as a pointer",
            .message = fmt::format("{} is given {}, which is declared on the device.",
                                   copy.function, end.name()),
            .why = "In host code the name of a __device__ or __constant__ variable stands for a "
                   "placeholder in host memory, not for its device address.",
            .onGpu = "The call returns cudaErrorInvalidValue and changes nothing.",
            .fix = "Use cudaMemcpyToSymbol or cudaMemcpyFromSymbol, or get the address with "
                   "cudaGetSymbolAddress.",
            .spans = {{end.allocation->symbol, 0, end.allocation->symbol->bytes}}};
}

std::optional<Report> checkMemset(const Copy& copy) {
    if (!hostOnly(copy.to)) {
        return std::nullopt;
    }
    return Report{.kind = FindingKind::CopyDirection,
                  .title = "cudaMemset is given host memory",
                  .message = fmt::format("{} fills device memory, but {}.", copy.function,
                                         whereText(copy.to)),
                  .why = "The call takes only memory that CUDA has allocated or registered.",
                  .onGpu = "The call returns cudaErrorInvalidValue and changes nothing.",
                  .fix = "Pass the device pointer, or use memset for host memory.",
                  .spans = copy.spans()};
}

} // namespace

Report arrayAsPointer(std::string_view user, TrackedAllocation& array, std::string onGpu) {
    return {.kind = FindingKind::Texture,
            .title = "A CUDA array is used as a pointer",
            .message = fmt::format("{} is given {}, which is a CUDA array.", user, nameOf(array)),
            .why = "An array's handle is no address of its texels, which lie in an order that only "
                   "the GPU knows.",
            .onGpu = std::move(onGpu),
            .fix = "Copy with cudaMemcpy2DToArray, cudaMemcpy3D or their kin, and give kernels a "
                   "texture or a surface of it.",
            .spans = {{&array, 0, array.bytes}},
            .related = {array.lines.made}};
}

Report notASymbol(const Copy& copy, const CopyEnd& end) {
    return {.kind = FindingKind::CopyDirection,
            .title = fmt::format("{} is given no device variable", copy.function),
            .message = fmt::format(
                "The call needs a __device__ or __constant__ variable, but is given {}.",
                end.allocation != nullptr ? end.name() : "a pointer or a string"),
            .why = "It finds the variable by the very name that it was declared with. An & before "
                   "it, quotes round it, or a pointer from cudaMalloc name none.",
            .onGpu = "The call returns cudaErrorInvalidSymbol and copies nothing.",
            .fix = "Pass the variable's plain name. For memory from cudaMalloc, use cudaMemcpy.",
            .spans = copy.spans()};
}

std::optional<Report> checkDirection(const Copy& copy) {
    const bool saysFromDevice = rules::saysDevice(copy.kind, rules::Role::Source);
    const bool saysToDevice = !copy.from || rules::saysDevice(copy.kind, rules::Role::Destination);
    for (const CopyEnd* end : copy.ends()) {
        if (end->allocation != nullptr && end->allocation->symbol != nullptr &&
            (end == &copy.to ? saysToDevice : saysFromDevice)) {
            return symbolAsPointer(copy, *end);
        }
    }
    if (!copy.from) {
        return checkMemset(copy);
    }
    const CopyEnd& from = *copy.from;
    const std::string fix = fmt::format("Use {}", kindName(!hostOnly(from), !hostOnly(copy.to)));
    if (copy.kind > CopyKind::Default) {
        return Report{.kind = FindingKind::CopyDirection,
                      .title = "The copy has no valid direction",
                      .message = fmt::format("The kind is {}, which is no cudaMemcpyKind.",
                                             static_cast<int>(copy.kind)),
                      .why = "The size and the kind may have changed places.",
                      .onGpu =
                          "The call returns cudaErrorInvalidMemcpyDirection and copies nothing.",
                      .fix = fix + "."};
    }
    const bool refused = (saysFromDevice && hostOnly(from)) || (saysToDevice && hostOnly(copy.to));
    const bool tolerated =
        (!saysFromDevice && deviceOnly(from)) || (!saysToDevice && deviceOnly(copy.to));
    if (copy.kind == CopyKind::Default || !(refused || tolerated)) {
        return std::nullopt;
    }
    const bool reversed = refused && tolerated;
    return Report{
        .kind = FindingKind::CopyDirection,
        .severity = refused ? Severity::Error : Severity::Warning,
        .title = "The copy's direction disagrees with its pointers",
        .message = fmt::format("The call says {}, but the source {} and the destination {}.",
                               kindName(saysFromDevice, saysToDevice), whereText(from),
                               whereText(copy.to)),
        .why = "The destination comes first and the source second, while the kind names the source "
               "first.",
        .onGpu = refused ? "The call returns cudaErrorInvalidValue and copies nothing."
                         : "The runtime sees where the pointers really are, and copies anyway.",
        .fix = fix + (reversed ? ", or swap the two pointers if the copy should go the other way."
                               : ", or check that these are the pointers you meant."),
        .spans = copy.spans()};
}

} // namespace strideview::runtime
