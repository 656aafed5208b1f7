#include "core/runtime/check/access_reports.h"

#include "core/base/text.h"

#include <fmt/core.h>

namespace strideview::runtime {
namespace {

constexpr std::string_view illegalAddress = "The kernel ends with cudaErrorIllegalAddress, which "
                                            "the next waiting call and every later one return.";

/// Returns how many bytes lie between the access and the nearer end of its allocation.
std::size_t distanceOf(const MemoryAccess& access) {
    const TrackedAllocation& allocation = *access.allocation;
    return allocation.offsetOf(access.address) < 0
               ? allocation.address - access.address
               : access.address - std::min(access.address, allocation.address + allocation.bytes);
}

Report strayPointer(const MemoryAccess& access) {
    constexpr Address nullPage = 1 << 20;
    const bool null = access.address < nullPage;
    return {.kind = FindingKind::OutOfBounds,
            .title = null ? "A null pointer is followed" : "A pointer to nothing is followed",
            .message = access.address == ~Address{0}
                           ? access.who + " follows a pointer that holds no address at all."
                           : access.text() + ", which is in no allocation.",
            .why = null ? "The pointer is null: it was never given an address, or what should have "
                          "given it one (an allocation, fopen, argv) had none."
                        : "The pointer was never set or has been overwritten, or its index is far "
                          "too large.",
            .onGpu = access.byKernel ? std::string(illegalAddress)
                                     : "The program crashes with a segmentation fault.",
            .fix = "Set the pointer before it is used, and check for failure. A function that sets "
                   "a pointer must take it by reference or return it."};
}

} // namespace

std::string MemoryAccess::text() const {
    return fmt::format("{} {} {}", who, writes ? "writes" : "reads",
                       allocation != nullptr
                           ? elementName(*allocation, allocation->offsetOf(address))
                           : fmt::format("address {:#x}", address));
}

std::vector<Span> MemoryAccess::spans() const {
    return allocation != nullptr
               ? std::vector{Span{allocation, allocation->offsetOf(address), bytes}}
               : std::vector<Span>();
}

bool faultsOnGpu(const MemoryAccess& access) {
    // A GPU maps global memory in pages of 2 MiB, so a smaller miss usually lands in mapped memory.
    // For a variable or an array in shared memory, a miss of up to 48 KiB is taken to go unnoticed.
    return access.allocation == nullptr ||
           distanceOf(access) >= (access.allocation->kind == Storage::Allocated
                                      ? std::size_t{2} << 20
                                      : std::size_t{48} << 10);
}

Report hostTouchesDevice(const MemoryAccess& access) {
    const TrackedAllocation* allocation = access.allocation;
    const bool variable = allocation != nullptr && allocation->maker == Maker::Variable;
    const bool table = allocation != nullptr && allocation->data.type != nullptr &&
                       allocation->data.type->holdsPointers;
    return {
        .kind = FindingKind::HostTouchesDevice,
        .title = fmt::format("Host code {} device memory", access.writes ? "writes" : "reads"),
        .message = access.text() + ", which is in device memory.",
        .why = variable ? "In host code, the name of a __device__ or __constant__ variable stands "
                          "for a placeholder, not for the variable."
                        : "The host may keep a device address and pass it on, but only kernels and "
                          "CUDA's copies can follow it.",
        .onGpu = variable ? "nvcc only warns. The host and the kernels then see different values."
                          : "The program crashes with a segmentation fault.",
        .fix = variable
                   ? "Use cudaMemcpyToSymbol and cudaMemcpyFromSymbol, or declare it __managed__."
               : table ? "Fill and keep a copy of the pointers on the host, and upload that with "
                         "cudaMemcpy."
                       : "Work on a host array and move it with cudaMemcpy, or allocate with "
                         "cudaMallocManaged.",
        .spans = access.spans(),
        .related = {allocation != nullptr ? allocation->lines.made : Place()}};
}

Report deviceTouchesHost(const MemoryAccess& access, TrackedAllocation* table) {
    Report report{
        .kind = FindingKind::DeviceTouchesHost,
        .title = fmt::format("A kernel {} host memory", access.writes ? "writes" : "reads"),
        .message = access.text() + ", which is in ordinary host memory.",
        .why = "A kernel can follow only device, managed and pinned addresses, and it "
               "was given a host one.",
        .onGpu = std::string(illegalAddress),
        .fix = "Allocate with cudaMalloc, copy the data there, and pass that pointer.",
        .spans = access.spans(),
        .related = {access.allocation != nullptr ? access.allocation->lines.made : Place()}};
    if (access.allocation != nullptr && access.allocation->symbol != nullptr) {
        report.why = "In host code, the name of a __device__ variable stands for a placeholder in "
                     "host memory.";
        report.fix = "Use the variable by its name in the kernel, or pass the address from "
                     "cudaGetSymbolAddress.";
    } else if (access.allocation != nullptr && access.allocation->data.single &&
               isPointer(access.allocation->data.type)) {
        report.fix = fmt::format(
            "Pass {0}, not &{0}, which is the place of the pointer variable on the host.",
            nameOf(*access.allocation));
    } else if (table != nullptr) {
        report.why = fmt::format("The pointer came from {}. Copying a pointer to the device does "
                                 "not copy what it points to.",
                                 nameOf(*table));
        report.fix = "Copy what it points to as well, and put that device address in its place "
                     "before uploading.";
        report.related.push_back(table->lines.filled);
    }
    return report;
}

Report outOfBounds(const MemoryAccess& access) {
    if (access.allocation == nullptr) {
        return strayPointer(access);
    }
    const TrackedAllocation& allocation = *access.allocation;
    const bool before = allocation.offsetOf(access.address) < 0;
    Report report{
        .kind = FindingKind::OutOfBounds,
        .title = fmt::format("{} {} of {}", access.writes ? "A write" : "A read",
                             before ? "before the start" : "past the end", nameOf(allocation)),
        .message = fmt::format("{}, but {} has only {}.", access.text(), nameOf(allocation),
                               sizeText(allocation)),
        .why = "Nothing checks an index, and the last one is the count less 1.",
        .onGpu = access.writes ? "Usually no error: the write damages whatever lies there."
                               : "Usually no error: the read gives whatever lies there.",
        .fix = "Check the index against the size, and the size of the allocation: it is in bytes.",
        .spans = access.spans(),
        .related = {allocation.lines.made}};
    if (before) {
        report.message = fmt::format("{}, {} before its start.", access.text(),
                                     counted(distanceOf(access), "byte"));
        report.why = "The index is negative. The first row and the first column have no neighbour "
                     "before them.";
        report.fix = "Leave out the border, or clamp the index.";
    } else if (allocation.rows.pitchBytes != 0) {
        report.why = "The row is past the last one. A pitch is in bytes, so adding row * pitch to "
                     "a typed pointer goes too far.";
        report.fix = fmt::format("Find a row with ({}*)((char*)base + row * pitch), and let "
                                 "threads past the last row return.",
                                 elementTypeName(allocation));
    } else if (allocation.kind == Storage::Shared && allocation.sizedByLaunch) {
        report.why = "An extern __shared__ array has as many bytes as the launch's third argument "
                     "says, and none without it.";
        report.fix = fmt::format("Launch with <<<grid, block, count * sizeof({})>>>.",
                                 elementTypeName(allocation));
    } else if (allocation.kind == Storage::Shared) {
        report.why =
            "A shared array belongs to one block, and has only the size of its declaration.";
        report.fix = "Index it by threadIdx, and give it room for every thread of the block.";
    } else if (allocation.kind == Storage::Allocated &&
               allocation.bytes % allocation.elementBytes() != 0) {
        report.why = fmt::format(
            "The size on {} is no whole number of elements: it looks like a count, not bytes.",
            lineText(allocation.lines.made));
        report.fix = fmt::format("Allocate count * sizeof({}).", elementTypeName(allocation));
    } else if (access.byKernel && allocation.kind != Storage::Stack) {
        report.why = "Nothing checks an index, and a grid of whole blocks often has more threads "
                     "than there are elements.";
        report.fix = "Let threads outside the data return, as in if (i >= n) return; and check "
                     "that the allocation's size is in bytes.";
    }
    if (access.byKernel && faultsOnGpu(access)) {
        report.onGpu = illegalAddress;
    }
    return report;
}

Report useAfterFree(const MemoryAccess& access) {
    return {.kind = FindingKind::UseAfterFree,
            .title = nameOf(*access.allocation) + " is used after it was freed",
            .message = fmt::format("{}, but that allocation was freed on {}.", access.text(),
                                   lineText(access.allocation->lines.freed)),
            .why = "Freeing an allocation does not change the pointers to it: they go on holding "
                   "its old address.",
            .onGpu = "It may seem to work, use a newer allocation's data, or fail, from one run to "
                     "the next.",
            .fix = "Free it only after its last use. cudaDeviceReset frees too, and so may the "
                   "destructor of an object's copy.",
            .spans = access.spans(),
            .related = {access.allocation->lines.freed}};
}

Report misaligned(const MemoryAccess& access, std::size_t alignment) {
    return {
        .kind = FindingKind::Misaligned,
        .title = "A kernel's access is misaligned",
        .message = fmt::format(
            "{} {} {} at byte {} of {}, which is not a multiple of {}.", access.who,
            access.writes ? "writes" : "reads", counted(access.bytes, "byte"),
            access.allocation->offsetOf(access.address), nameOf(*access.allocation), alignment),
        .why = "A GPU loads and stores a value only at a multiple of its type's alignment. A cast "
               "pointer need not be at one.",
        .onGpu =
            "The kernel ends with cudaErrorMisalignedAddress, which every later call returns too.",
        .fix = fmt::format(
            "Start at an offset that is a multiple of {} bytes, or use the narrower type there.",
            alignment),
        .spans = access.spans()};
}

Report paddingAccess(const MemoryAccess& access, bool harmless) {
    const TrackedAllocation& allocation = *access.allocation;
    const std::size_t offset = access.address - allocation.address;
    return {.kind = FindingKind::PaddingAccess,
            .severity = harmless ? Severity::Warning : Severity::Error,
            .title = fmt::format("A kernel {} the padding of {}",
                                 access.writes ? "writes" : "reads", nameOf(allocation)),
            .message = fmt::format("{} {} bytes {} to {} of row {} of {}, whose rows hold only {}.",
                                   access.who, access.writes ? "writes" : "reads",
                                   offset % allocation.rows.pitchBytes,
                                   offset % allocation.rows.pitchBytes + access.bytes - 1,
                                   offset / allocation.rows.pitchBytes, nameOf(allocation),
                                   counted(allocation.rows.widthBytes, "byte")),
            .why = fmt::format("Its rows start {} bytes apart, the pitch. What lies between them "
                               "belongs to no element.",
                               grouped(allocation.rows.pitchBytes)),
            .onGpu =
                harmless
                    ? "No error and no harm, as long as nothing depends on what the padding holds."
                    : "No error. The first row looks right, and the others are wrong.",
            .fix = fmt::format("Find a row with ({}*)((char*)base + row * pitch), and keep the "
                               "column under the width.",
                               elementTypeName(allocation)),
            .spans = access.spans(),
            .related = {allocation.lines.made}};
}

Report neverWrittenRead(const MemoryAccess& access) {
    const TrackedAllocation& allocation = *access.allocation;
    const bool shared = allocation.kind == Storage::Shared;
    return {
        .kind = FindingKind::Uninitialised,
        .severity = access.byKernel ? Severity::Error : Severity::Warning,
        .title = nameOf(allocation) + " is used before it is written",
        .message = access.text() + ", which has never been given a value, and uses the result.",
        .why = shared
                   ? "Shared memory is not cleared: each block starts with what another left there."
               : allocation.lines.filled.line != 0
                   ? fmt::format("Allocation does not clear memory, and the copy on line {} "
                                 "brought no value for these bytes.",
                                 allocation.lines.filled.line)
                   : "Allocation does not clear memory, and nothing was copied to these bytes.",
        .onGpu = "No error. Fresh memory often holds zeros, so the result may be right at first "
                 "and wrong later.",
        .fix = shared ? "Let every thread write its element, with 0 if it has no data, and then "
                        "call __syncthreads()."
                      : "Copy the data there first, or clear it with cudaMemset.",
        .spans = access.spans(),
        .related = {allocation.lines.made, allocation.lines.filled}};
}

Report neverWrittenCopy(TrackedAllocation& source, std::size_t offset) {
    return {.kind = FindingKind::Uninitialised,
            .severity = Severity::Warning,
            .title = "The copy brings back bytes that were never written",
            .message =
                fmt::format("Nothing has written {}, yet it is copied to the host and used there.",
                            elementName(source, static_cast<std::int64_t>(offset))),
            .why = "No kernel reached these elements: the grid may be too small, or have too few "
                   "dimensions.",
            .onGpu = "No error. The host gets whatever the memory held, often zeros.",
            .fix = "Launch a thread for every element that you read back, or clear the memory with "
                   "cudaMemset.",
            .related = {source.lines.made}};
}

} // namespace strideview::runtime
