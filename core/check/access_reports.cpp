#include "core/check/access_reports.h"

#include "core/base/text.h"

#include <fmt/core.h>

namespace strideview {
namespace {

constexpr std::string_view illegalAddress = "The kernel ends with cudaErrorIllegalAddress, which "
                                            "the next waiting call and every later one return.";

/// How many bytes lie between the access and its block.
std::size_t distanceOf(const Touch& touch) {
    const MemoryBlock& block = *touch.block;
    return block.offsetOf(touch.address) < 0
               ? block.address - touch.address
               : touch.address - std::min(touch.address, block.address + block.bytes);
}

Report strayPointer(const Touch& touch) {
    constexpr Address nullPage = 1 << 20;
    const bool null = touch.address < nullPage;
    return {.kind = FindingKind::OutOfBounds,
            .title = null ? "A null pointer is followed" : "A pointer to nothing is followed",
            .message = touch.address == ~Address{0}
                           ? touch.who + " follows a pointer that holds no address at all."
                           : touch.text() + ", which is in no block.",
            .why = null ? "The pointer is null: it was never given an address, or what should have "
                          "given it one (an allocation, fopen, argv) had none."
                        : "The pointer was never set or has been overwritten, or its index is far "
                          "too large.",
            .onGpu = touch.byKernel ? std::string(illegalAddress)
                                    : "The program crashes with a segmentation fault.",
            .fix = "Set the pointer before it is used, and check for failure. A function that sets "
                   "a pointer must take it by reference or return it."};
}

} // namespace

std::string Touch::text() const {
    return fmt::format("{} {} {}", who, writes ? "writes" : "reads",
                       block != nullptr ? elementName(*block, block->offsetOf(address))
                                        : fmt::format("address {:#x}", address));
}

std::vector<Span> Touch::spans() const {
    return block != nullptr ? std::vector{Span{block, block->offsetOf(address), bytes}}
                            : std::vector<Span>();
}

bool faultsOnGpu(const Touch& touch) {
    // The GPU maps memory in pages of 2 MiB, and shared memory by the kilobyte or so.
    return touch.block == nullptr ||
           distanceOf(touch) >= (touch.block->kind == Storage::Allocated ? std::size_t{2} << 20
                                                                         : std::size_t{48} << 10);
}

Report hostTouchesDevice(const Touch& touch) {
    const MemoryBlock* block = touch.block;
    const bool variable = block != nullptr && block->maker == Maker::Variable;
    const bool table = block != nullptr && block->type != nullptr && block->type->holdsPointers;
    return {
        .kind = FindingKind::HostTouchesDevice,
        .title = fmt::format("Host code {} device memory", touch.writes ? "writes" : "reads"),
        .message = touch.text() + ", which is in device memory.",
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
        .spans = touch.spans(),
        .related = {block != nullptr ? block->madeAt : Place()}};
}

Report deviceTouchesHost(const Touch& touch, MemoryBlock* table) {
    Report report{.kind = FindingKind::DeviceTouchesHost,
                  .title =
                      fmt::format("A kernel {} host memory", touch.writes ? "writes" : "reads"),
                  .message = touch.text() + ", which is in ordinary host memory.",
                  .why = "A kernel can follow only device, managed and pinned addresses, and it "
                         "was given a host one.",
                  .onGpu = std::string(illegalAddress),
                  .fix = "Allocate with cudaMalloc, copy the data there, and pass that pointer.",
                  .spans = touch.spans(),
                  .related = {touch.block != nullptr ? touch.block->madeAt : Place()}};
    if (touch.block != nullptr && touch.block->symbol != nullptr) {
        report.why = "In host code, the name of a __device__ variable stands for a placeholder in "
                     "host memory.";
        report.fix = "Use the variable by its name in the kernel, or pass the address from "
                     "cudaGetSymbolAddress.";
    } else if (touch.block != nullptr && touch.block->single && isPointer(touch.block->type)) {
        report.fix = fmt::format(
            "Pass {0}, not &{0}, which is the place of the pointer variable on the host.",
            nameOf(*touch.block));
    } else if (table != nullptr) {
        report.why = fmt::format("The pointer came from {}. Copying a pointer to the device does "
                                 "not copy what it points to.",
                                 nameOf(*table));
        report.fix = "Copy what it points to as well, and put that device address in its place "
                     "before uploading.";
        report.related.push_back(table->filledAt);
    }
    return report;
}

Report outOfBounds(const Touch& touch) {
    if (touch.block == nullptr) {
        return strayPointer(touch);
    }
    const MemoryBlock& block = *touch.block;
    const bool before = block.offsetOf(touch.address) < 0;
    Report report{
        .kind = FindingKind::OutOfBounds,
        .title = fmt::format("{} {} of {}", touch.writes ? "A write" : "A read",
                             before ? "before the start" : "past the end", nameOf(block)),
        .message =
            fmt::format("{}, but {} has only {}.", touch.text(), nameOf(block), sizeText(block)),
        .why = "Nothing checks an index, and the last one is the count less 1.",
        .onGpu = touch.writes ? "Usually no error: the write damages whatever lies there."
                              : "Usually no error: the read gives whatever lies there.",
        .fix = "Check the index against the size, and the size of the allocation: it is in bytes.",
        .spans = touch.spans(),
        .related = {block.madeAt}};
    if (before) {
        report.message = fmt::format("{}, {} before its start.", touch.text(),
                                     counted(distanceOf(touch), "byte"));
        report.why = "The index is negative. The first row and the first column have no neighbour "
                     "before them.";
        report.fix = "Leave out the border, or clamp the index.";
    } else if (block.pitchBytes != 0) {
        report.why = "The row is past the last one. A pitch is in bytes, so adding row * pitch to "
                     "a typed pointer goes too far.";
        report.fix = fmt::format("Find a row with ({}*)((char*)base + row * pitch), and let "
                                 "threads past the last row return.",
                                 elementTypeName(block));
    } else if (block.kind == Storage::Shared && block.sizedByLaunch) {
        report.why = "An extern __shared__ array has as many bytes as the launch's third argument "
                     "says, and none without it.";
        report.fix = fmt::format("Launch with <<<grid, block, count * sizeof({})>>>.",
                                 elementTypeName(block));
    } else if (block.kind == Storage::Shared) {
        report.why =
            "A shared array belongs to one block, and has only the size of its declaration.";
        report.fix = "Index it by threadIdx, and give it room for every thread of the block.";
    } else if (block.kind == Storage::Allocated && block.bytes % block.elementBytes() != 0) {
        report.why = fmt::format(
            "The size on {} is no whole number of elements: it looks like a count, not bytes.",
            lineText(block.madeAt));
        report.fix = fmt::format("Allocate count * sizeof({}).", elementTypeName(block));
    } else if (touch.byKernel && block.kind != Storage::Stack) {
        report.why = "Nothing checks an index, and a grid of whole blocks often has more threads "
                     "than there are elements.";
        report.fix = "Let threads outside the data return, as in if (i >= n) return; and check "
                     "that the allocation's size is in bytes.";
    }
    if (touch.byKernel && faultsOnGpu(touch)) {
        report.onGpu = illegalAddress;
    }
    return report;
}

Report useAfterFree(const Touch& touch) {
    return {.kind = FindingKind::UseAfterFree,
            .title = nameOf(*touch.block) + " is used after it was freed",
            .message = fmt::format("{}, but that block was freed on {}.", touch.text(),
                                   lineText(touch.block->freedAt)),
            .why = "Freeing a block does not change the pointers to it: they go on holding its old "
                   "address.",
            .onGpu =
                "It may seem to work, use a newer block's data, or fail, from one run to the next.",
            .fix = "Free it only after its last use. cudaDeviceReset frees too, and so may the "
                   "destructor of an object's copy.",
            .spans = touch.spans(),
            .related = {touch.block->freedAt}};
}

Report misaligned(const Touch& touch, std::size_t alignment) {
    return {
        .kind = FindingKind::Misaligned,
        .title = "A kernel's access is misaligned",
        .message =
            fmt::format("{} {} {} at byte {} of {}, which is not a multiple of {}.", touch.who,
                        touch.writes ? "writes" : "reads", counted(touch.bytes, "byte"),
                        touch.block->offsetOf(touch.address), nameOf(*touch.block), alignment),
        .why = "A GPU loads and stores a value only at a multiple of its type's alignment. A cast "
               "pointer need not be at one.",
        .onGpu =
            "The kernel ends with cudaErrorMisalignedAddress, which every later call returns too.",
        .fix = fmt::format(
            "Start at an offset that is a multiple of {} bytes, or use the narrower type there.",
            alignment),
        .spans = touch.spans()};
}

Report paddingAccess(const Touch& touch, bool harmless) {
    const MemoryBlock& block = *touch.block;
    const std::size_t offset = touch.address - block.address;
    return {.kind = FindingKind::PaddingAccess,
            .severity = harmless ? Severity::Warning : Severity::Error,
            .title = fmt::format("A kernel {} the padding of {}", touch.writes ? "writes" : "reads",
                                 nameOf(block)),
            .message =
                fmt::format("{} {} bytes {} to {} of row {} of {}, whose rows hold only {}.",
                            touch.who, touch.writes ? "writes" : "reads", offset % block.pitchBytes,
                            offset % block.pitchBytes + touch.bytes - 1, offset / block.pitchBytes,
                            nameOf(block), counted(block.widthBytes, "byte")),
            .why = fmt::format("Its rows start {} bytes apart, the pitch. What lies between them "
                               "belongs to no element.",
                               grouped(block.pitchBytes)),
            .onGpu =
                harmless
                    ? "No error and no harm, as long as nothing depends on what the padding holds."
                    : "No error. The first row looks right, and the others are wrong.",
            .fix = fmt::format("Find a row with ({}*)((char*)base + row * pitch), and keep the "
                               "column under the width.",
                               elementTypeName(block)),
            .spans = touch.spans(),
            .related = {block.madeAt}};
}

Report neverWrittenRead(const Touch& touch) {
    const MemoryBlock& block = *touch.block;
    const bool shared = block.kind == Storage::Shared;
    return {
        .kind = FindingKind::Uninitialised,
        .severity = touch.byKernel ? Severity::Error : Severity::Warning,
        .title = nameOf(block) + " is used before it is written",
        .message = touch.text() + ", which has never been given a value, and uses the result.",
        .why = shared
                   ? "Shared memory is not cleared: each block starts with what another left there."
               : block.filledAt.line != 0
                   ? fmt::format("Allocation does not clear memory, and the copy on line {} "
                                 "brought no value for these bytes.",
                                 block.filledAt.line)
                   : "Allocation does not clear memory, and nothing was copied to these bytes.",
        .onGpu = "No error. Fresh memory often holds zeros, so the result may be right at first "
                 "and wrong later.",
        .fix = shared ? "Let every thread write its element, with 0 if it has no data, and then "
                        "call __syncthreads()."
                      : "Copy the data there first, or clear it with cudaMemset.",
        .spans = touch.spans(),
        .related = {block.madeAt, block.filledAt}};
}

Report neverWrittenCopy(MemoryBlock& source, std::size_t offset) {
    return {.kind = FindingKind::Uninitialised,
            .severity = Severity::Warning,
            .title = "The copy brings back bytes that were never written",
            .message =
                fmt::format("Nothing has written {}, yet it is copied to the host and used there.",
                            elementName(source, static_cast<std::int64_t>(offset))),
            .why = "No kernel reached these elements: the grid may be too small, or have too few "
                   "dimensions.",
            .onGpu = "No error. The host gets whatever the memory held, often zeros.",
            .fix = "Launch a thread for every element that you read back, or clear the block with "
                   "cudaMemset.",
            .related = {source.madeAt}};
}

} // namespace strideview
