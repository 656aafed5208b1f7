#include "core/runtime/textures/texture_reports.h"

#include "core/base/text.h"
#include "core/device/rules/allocations.h"
#include "core/runtime/include/strideview/runtime_api.h"

#include <fmt/core.h>

namespace strideview::runtime {
namespace {

Refusal refusedWith(cudaError_t status, Report report) {
    if (report.onGpu.empty()) {
        report.onGpu =
            fmt::format("The call returns {} and does nothing.", cudaGetErrorName(status));
    }
    return {status, std::move(report)};
}

Report pointingAt(TrackedAllocation* memory, Report report) {
    if (memory != nullptr) {
        report.spans = {{memory, 0, memory->bytes}};
        report.related = {memory->live ? memory->lines.made : memory->lines.freed};
    }
    return report;
}

TrackedAllocation* memoryUnder(const Texture& texture) {
    return Session::current().memory.holding(texture.address);
}

std::string nameUnder(const Texture& texture) {
    return memoryUnder(texture) != nullptr ? nameOf(*memoryUnder(texture)) : "freed memory";
}

std::string_view fetchName(Axes axes) {
    constexpr std::array names{"tex1Dfetch", "tex1D",        "tex2D",
                               "tex3D",      "tex1DLayered", "tex2DLayered"};
    return names.at(static_cast<std::size_t>(axes));
}

} // namespace

std::string texelsText(const Texture& texture) {
    const auto [width, height, depth] = texture.size;
    switch (texture.axes) {
    case Axes::Linear:
    case Axes::One:
        return counted(static_cast<std::size_t>(width), "texel");
    case Axes::Two:
        return fmt::format("{} × {} texels (x by y)", width, height);
    case Axes::Three:
        return fmt::format("{} × {} × {} texels (x by y by z)", width, height, depth);
    default:
        return fmt::format("{} of {} × {} texels (x by y)",
                           counted(static_cast<std::size_t>(depth), "layer"), width, height);
    }
}

Refusal badFormat(const cudaChannelFormatDesc& format) {
    return refusedWith(
        cudaErrorInvalidChannelDescriptor,
        {.kind = FindingKind::Texture,
         .title = "No texture has this channel format",
         .message = fmt::format("The format's channels have {}, {}, {} and {} bits.", format.x,
                                format.y, format.z, format.w),
         .why = "A texel has 1, 2 or 4 equal channels of 8, 16 or 32 bits, and floats have 16 or "
                "32. For any other type, such as double or float3, cudaCreateChannelDesc gives an "
                "empty format.",
         .fix = "Take the format from cudaCreateChannelDesc<T>(). Pad three channels to four, and "
                "store a double as an int2."});
}

Refusal badExtent(cudaExtent extent, Axes axes) {
    return refusedWith(
        cudaErrorInvalidValue,
        {.kind = FindingKind::Texture,
         .title = "No CUDA array can have this extent",
         .message =
             fmt::format("The width is {}, the height {} and the depth {}.", grouped(extent.width),
                         grouped(extent.height), grouped(extent.depth)),
         .why =
             axes == Axes::Three ? fmt::format("A volume has from 1 to {} texels along each axis.",
                                               grouped(rules::maxVolumeSide))
             : axes > Axes::Three
                 ? fmt::format("A layered array has from 1 to {} layers, which its depth counts, "
                               "of up to {} texels each way.",
                               grouped(maxArrayLayers), grouped(maxArraySide))
                 : fmt::format("An array has a width from 1 to {}, and a height of up to {}.",
                               grouped(maxImageColumns), grouped(maxImageRows)),
         .fix = "Give the sizes in texels, not in bytes. Split larger data, or keep it in linear "
                "memory."});
}

Refusal notAnArray(std::string_view function, cudaArray_const_t handle) {
    TrackedAllocation* memory = Session::current().scope.allocationAt(addressOf(handle));
    if (memory != nullptr && memory->cudaArray && !memory->live) {
        return refusedWith(
            cudaErrorInvalidResourceHandle,
            pointingAt(memory,
                       {.kind = FindingKind::UseAfterFree,
                        .title = "A call uses a CUDA array that has been freed",
                        .message = fmt::format("{} is given {}, which was freed on {}.", function,
                                               nameOf(*memory), lineText(memory->lines.freed)),
                        .why = "Freeing an array does not change the handles to it.",
                        .onGpu = "The call fails or crashes.",
                        .fix = "Free the array only after its last use."}));
    }
    return refusedWith(
        cudaErrorInvalidResourceHandle,
        pointingAt(memory,
                   {.kind = FindingKind::Texture,
                    .title = fmt::format("{} is given no CUDA array", function),
                    .message = fmt::format("Where it needs an array, it is given {}.",
                                           memory != nullptr   ? nameOf(*memory)
                                           : handle == nullptr ? "null"
                                                               : "a handle that was never set"),
                    .why = "Only cudaMallocArray and cudaMalloc3DArray make arrays. A resource "
                           "whose resType is left at 0 is taken for one.",
                    .onGpu = "The call returns cudaErrorInvalidResourceHandle or crashes.",
                    .fix =
                        "Pass the array's handle. For a texture over memory from cudaMalloc, set "
                        "resType to cudaResourceTypeLinear or cudaResourceTypePitch2D."}));
}

Refusal arrayAndPointer() {
    return refusedWith(cudaErrorInvalidValue,
                       {.kind = FindingKind::Texture,
                        .title = "One end of the copy has both an array and a pointer",
                        .message = "Both srcArray and srcPtr are set, or both dstArray and dstPtr.",
                        .why =
                            "Each end is one or the other. The parameters have not been cleared, "
                            "or are left from another copy.",
                        .fix = "Start from cudaMemcpy3DParms parameters = {}."});
}

Refusal arrayOnHost(const CudaArray& array, rules::Role role, cudaError_t status) {
    const bool source = role == rules::Role::Source;
    return refusedWith(
        status,
        pointingAt(
            array.allocation,
            {.kind = FindingKind::CopyDirection,
             .title = "The copy's direction takes a CUDA array for host memory",
             .message = fmt::format("The kind says that the {} is on the host, but it is {}.",
                                    source ? "source" : "destination", nameOf(*array.allocation)),
             .why = "A CUDA array is always on the device. A kind that is left at 0 means "
                    "cudaMemcpyHostToHost.",
             .fix = fmt::format("Use {}, or cudaMemcpyDefault.",
                                source ? "cudaMemcpyDeviceToHost" : "cudaMemcpyHostToDevice")}));
}

Refusal pastArray(const CudaArray& array, cudaPos position, Extent extent, bool countsTexels) {
    const auto [columns, rows, layers] = array.texels.extent;
    const std::size_t texelBytes = array.texels.texelBytes;
    const std::size_t unit = countsTexels ? texelBytes : 1;
    const std::string name = nameOf(*array.allocation);
    Report report{.kind = FindingKind::CopyOverrun,
                  .title = "The copy runs past the edge of " + name,
                  .message = fmt::format(
                      "It takes {} × {} × {} from ({}, {}, {}), but {} has {} × {} × {}. "
                      "These widths count {}.",
                      extent.widthBytes / unit, extent.rows, extent.slices, position.x / unit,
                      position.y, position.z, name, columns * texelBytes / unit, rows, layers,
                      countsTexels ? "texels" : "bytes"),
                  .why = "A copy must lie within the array along each axis.",
                  .fix = "Check the copy's sizes and its position against the array's extent."};
    if (countsTexels && texelBytes > 1 && extent.widthBytes / unit == columns * texelBytes) {
        report =
            withCause(std::move(report),
                      {"The extent counts bytes, where an array needs elements",
                       "With a CUDA array at either end, the extent's width counts the array's "
                       "elements. It counts bytes only between two pointers.",
                       fmt::format("Give the width as {}, without sizeof.", columns)});
    } else if (extent.widthBytes == rows * texelBytes && extent.rows == columns) {
        report = withCause(std::move(report),
                           {"The array and the copy disagree on width and height",
                            "Both the allocation and the copy take the width first, which is the "
                            "number of columns.",
                            "Swap the two sizes in one of them."});
    }
    return refusedWith(cudaErrorInvalidValue, pointingAt(array.allocation, std::move(report)));
}

Refusal widerThanPitch(const CudaArray& array, Extent extent, std::size_t pitchBytes) {
    return refusedWith(
        cudaErrorInvalidValue,
        pointingAt(
            array.allocation,
            {.kind = FindingKind::PitchMismatch,
             .title = "The copy's rows are wider than its pitch",
             .message = fmt::format("A row of {} has {} bytes, but the pointer's pitch is {}.",
                                    counted(extent.widthBytes / array.texels.texelBytes, "texel"),
                                    grouped(extent.widthBytes), grouped(pitchBytes)),
             .why = "The extents of a CUDA array and of its copies count elements, while a "
                    "pitch counts bytes.",
             .fix = "Leave sizeof out of the extent, and give make_cudaPitchedPtr a pitch of "
                    "width * sizeof(element)."}));
}

Refusal noDepth() {
    return refusedWith(cudaSuccess,
                       {.kind = FindingKind::Texture,
                        .title = "The copy's depth is 0, so it copies nothing",
                        .message = "The extent has a width, but no depth.",
                        .why = "An array leaves an axis out with a size of 0, but a copy needs at "
                               "least 1 along each.",
                        .fix = "Give the copy an extent of its own, with 1 in place of each 0."});
}

Refusal badResourceType(bool surface) {
    return refusedWith(cudaErrorInvalidValue,
                       {.kind = FindingKind::Texture,
                        .title = "The resource has the wrong type",
                        .message = surface ? "Its resType is not cudaResourceTypeArray."
                                           : "Its resType is none of the known ones.",
                        .why = surface ? "Only a CUDA array can be a surface."
                                       : "The description may not have been cleared.",
                        .fix = "Start from cudaResourceDesc resource = {}, and set its resType."});
}

Refusal notTextureMemory(TrackedAllocation* memory) {
    const bool freed = memory != nullptr && !memory->live;
    return refusedWith(
        cudaErrorInvalidValue,
        pointingAt(
            memory,
            {.kind = freed ? FindingKind::UseAfterFree : FindingKind::Texture,
             .title = "The texture is given no device memory",
             .message = memory == nullptr
                            ? "Its devPtr points to no allocation."
                            : fmt::format("Its devPtr points to {}, which is {}.", nameOf(*memory),
                                          freed ? "freed already" : memoryText(*memory)),
             .why = "A texture copies nothing. It reads the memory where it is.",
             .fix = "Allocate with cudaMalloc or cudaMallocPitch first, and pass that pointer."}));
}

Refusal unalignedTexture(const Texture& texture, TrackedAllocation& memory) {
    return refusedWith(
        cudaErrorInvalidValue,
        pointingAt(
            &memory,
            {.kind = FindingKind::Misaligned,
             .title = "The texture starts at a misaligned address",
             .message =
                 fmt::format("Its devPtr is {} into {}.",
                             counted(texture.address - memory.address, "byte"), nameOf(memory)),
             .why = fmt::format("A texture must start at a multiple of {} bytes.", deviceAlignment),
             .fix = "Make the texture over the whole allocation, and add the offset to the "
                    "coordinates."}));
}

Refusal unalignedPitch(const Texture& texture, TrackedAllocation& memory, std::size_t alignment) {
    return refusedWith(
        cudaErrorInvalidValue,
        pointingAt(&memory,
                   {.kind = FindingKind::PitchMismatch,
                    .title = "The texture's pitch is not aligned",
                    .message = fmt::format("Its pitchInBytes is {}.", grouped(texture.pitchBytes)),
                    .why = fmt::format("A texture's rows must start a multiple of {} bytes apart.",
                                       alignment),
                    .fix = "Allocate with cudaMallocPitch, and pass the pitch that it returns."}));
}

Refusal wrongTextureRows(const Texture& texture, TrackedAllocation& memory, bool foreignPitch) {
    Report report{
        .kind = FindingKind::PitchMismatch,
        .title = "The texture is wider than its rows",
        .message = fmt::format(
            "Its width is {} texels of {} bytes, but {} has rows of {} bytes.", texture.size[0],
            texture.texelBytes(), nameOf(memory),
            grouped(memory.rows.widthBytes != 0 ? memory.rows.widthBytes : texture.pitchBytes)),
        .why = "A resource's width counts texels, and only its pitch counts bytes.",
        .onGpu = "The call returns cudaSuccess, and fetches give the wrong texels.",
        .fix = "Give the width without sizeof, and the pitch in bytes."};
    if (foreignPitch) {
        report.message = fmt::format("Its pitchInBytes is {}, but the pitch of {} is {}.",
                                     grouped(texture.pitchBytes), nameOf(memory),
                                     grouped(memory.rows.pitchBytes));
        report =
            withCause(std::move(report), {"The texture is given a pitch that is not its memory's",
                                          "A fetch finds its row by multiplying y by the pitch.",
                                          "Pass the pitch that the allocation returned."});
    }
    return {cudaSuccess, pointingAt(&memory, std::move(report))};
}

Refusal cannotNormalise() {
    return refusedWith(
        cudaErrorInvalidNormSetting,
        {.kind = FindingKind::Texture,
         .title = "These texels cannot be read as normalised floats",
         .message = "The readMode is cudaReadModeNormalizedFloat, but the channels have 32 bits.",
         .why = "That mode scales integers of 8 or 16 bits. Coordinates from 0 to 1 are "
                "another setting, normalizedCoords.",
         .fix = "Use cudaReadModeElementType."});
}

Refusal cannotFilter() {
    return refusedWith(
        cudaErrorInvalidFilterSetting,
        {.kind = FindingKind::Texture,
         .title = "Integers cannot be filtered",
         .message = "The filterMode is cudaFilterModeLinear, but the texture gives integers.",
         .why = "A blend of texels is a floating-point number.",
         .fix = "Use cudaFilterModePoint, or store floats. Integers of 8 or 16 bits can be "
                "filtered with cudaReadModeNormalizedFloat."});
}

Report badHandle(std::string_view thread, const Texture* found, Texture::State wanted) {
    const std::string_view object = wanted == Texture::State::Surface ? "surface" : "texture";
    const bool destroyed = found != nullptr && found->state == Texture::State::Destroyed;
    return {.kind = FindingKind::Texture,
            .title = destroyed ? fmt::format("A kernel uses a {} that has been destroyed", object)
                               : fmt::format("A kernel is given no {} object", object),
            .message = fmt::format("{} uses a handle that stands for no {}.", thread, object),
            .why = destroyed          ? "The object was destroyed before the launch."
                   : found != nullptr ? "Textures and surfaces are different objects, although "
                                        "their handles have the same type."
                                      : "The handle was never set, or the call that should have "
                                        "made the object has failed.",
            .onGpu = "The result is undefined, and the kernel may fail.",
            .fix = fmt::format("Create the {} before the launch, check that call's result, and "
                               "destroy it only afterwards.",
                               object)};
}

Report wrongFetch(std::string_view thread, const Texture& texture, Axes used) {
    return pointingAt(
        memoryUnder(texture),
        {.kind = FindingKind::Texture,
         .title = fmt::format("{} cannot read this texture", fetchName(used)),
         .message = fmt::format("{} calls {} on a texture over {}, which has {}.", thread,
                                fetchName(used), nameUnder(texture), texelsText(texture)),
         .why = "Only tex1Dfetch reads linear memory, and only tex3D reads a volume. Neither reads "
                "anything else. An array with a depth is a volume unless it has the flag "
                "cudaArrayLayered.",
         .onGpu = "The fetch gives zeros, and no error.",
         .fix = fmt::format("Use {}, or make the resource that {} needs.", fetchName(texture.axes),
                            fetchName(used))});
}

Report wrongTexelType(std::string_view thread, const Texture& texture) {
    const bool floats = texture.givesFloats();
    return pointingAt(
        memoryUnder(texture),
        {.kind = FindingKind::WrongElementType,
         .title = "A texture is fetched as the wrong type",
         .message = fmt::format("{} fetches {} from the texture over {}, which gives {}.", thread,
                                floats ? "integers" : "floats", nameUnder(texture),
                                floats ? "floats" : "integers"),
         .why = "The type of a fetch converts nothing. The channel format and the read mode "
                "decide what comes back.",
         .onGpu = "The bits are taken for the other type, which gives meaningless numbers.",
         .fix = floats ? "Fetch floats, or use an integer format with cudaReadModeElementType."
                       : "Fetch the texels' own type, or correct the format. Integers of 8 or 16 "
                         "bits come as floats with cudaReadModeNormalizedFloat."});
}

Report sizeInElements(std::string_view thread, const Texture& texture, int index) {
    return pointingAt(
        memoryUnder(texture),
        {.kind = FindingKind::PartialElement,
         .severity = Severity::Warning,
         .title = "The texture's size counts elements, not bytes",
         .message = fmt::format("{} fetches element {} of {}, but the texture ends after {}.",
                                thread, index, nameUnder(texture), texelsText(texture)),
         .why = fmt::format("Its sizeInBytes is {}, which is the number of elements.",
                            grouped(texture.pitchBytes)),
         .onGpu = "A fetch beyond the end gives zero, and no error.",
         .fix = "Multiply sizeInBytes by the sizeof of an element."});
}

Report badSurfaceAccess(FindingKind kind, std::string_view thread, const Texture& surface,
                        const std::array<std::int64_t, 3>& at, std::size_t bytes) {
    const bool misaligned = kind == FindingKind::Misaligned;
    return pointingAt(
        memoryUnder(surface),
        {.kind = kind,
         .title = misaligned ? "A surface's x counts bytes, not texels"
                             : "An access lies outside its surface",
         .message = fmt::format("{} accesses {} at ({}, {}, {}) of {}, which has {} of {}.", thread,
                                counted(bytes, "byte"), at[0], at[1], at[2], nameUnder(surface),
                                texelsText(surface), counted(surface.texelBytes(), "byte")),
         .why = misaligned
                    ? "Unlike a texture's, a surface's x is in bytes, and must be a multiple "
                      "of the size of the value."
                    : "Unlike a texture, a surface does not clamp its coordinates by default.",
         .onGpu = fmt::format("The kernel fails with {}.", misaligned ? "cudaErrorMisalignedAddress"
                                                                      : "cudaErrorIllegalAddress"),
         .fix = misaligned
                    ? "Multiply x by the sizeof of the value."
                    : "Guard the access, or pass cudaBoundaryModeClamp or cudaBoundaryModeZero."});
}

Report wrongCoordinates(CoordinateMistake mistake, const Texture& texture,
                        const std::array<float, 2>& most) {
    const Report report = pointingAt(
        memoryUnder(texture),
        {.kind = FindingKind::Texture,
         .severity = Severity::Warning,
         .message = fmt::format(
             "In this launch x runs up to {:g} and y up to {:g}. The texture over {} has {}.",
             most[0], most[1], nameUnder(texture), texelsText(texture)),
         .onGpu =
             "There is no error, because the address mode gives a value for any coordinates."});
    if (mistake == CoordinateMistake::Swapped) {
        return withCause(report,
                         {"A texture's x and y seem to be swapped",
                          "A fetch takes the column first and the row second, the other way "
                          "round from a[row][column].",
                          "Swap the two coordinates, or the texture's width and height."});
    }
    if (mistake == CoordinateMistake::CountTexels) {
        return withCause(report,
                         {"The coordinates count texels, but the texture is normalised",
                          "With normalizedCoords set, the whole texture lies between 0 and 1.",
                          "Fetch at (x + 0.5f) / width, or set normalizedCoords to 0."});
    }
    return withCause(report,
                     {"The coordinates are normalised, but the texture counts texels",
                      "Without normalizedCoords, all between 0 and 1 lies in the first texel.",
                      "Set normalizedCoords to 1, or do not divide by the size."});
}

} // namespace strideview::runtime
