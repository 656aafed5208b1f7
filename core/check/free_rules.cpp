#include "core/base/text.h"
#include "core/check/call_rules.h"

#include <fmt/core.h>

namespace strideview {
namespace {

Freer freerOf(const MemoryBlock& block) {
    switch (block.maker) {
    case Maker::New:
        return Freer::Delete;
    case Maker::NewArray:
        return Freer::DeleteArray;
    case Maker::Cuda:
    case Maker::Kernel:
        return block.side == Side::Pinned ? Freer::CudaFreeHost : Freer::CudaFree;
    case Maker::Malloc:
    case Maker::Variable:
        break;
    }
    return Freer::Free;
}

bool isCuda(Freer freer) {
    return freer >= Freer::CudaFree;
}

} // namespace

std::string_view nameOf(Freer freer) {
    constexpr std::array names{"free", "delete", "delete[]", "cudaFree", "cudaFreeHost"};
    return names.at(static_cast<std::size_t>(freer));
}

std::optional<Report> checkFree(Freer freer, Address address, MemoryBlock* block) {
    const std::string_view call = nameOf(freer);
    if (block != nullptr && block->live && block->maker != Maker::Variable &&
        block->address == address && freerOf(*block) == freer) {
        return std::nullopt;
    }
    Report report{.kind = FindingKind::BadFree,
                  .onGpu = isCuda(freer)
                               ? "The call returns cudaErrorInvalidValue and frees nothing."
                               : "The program crashes, here or at a later allocation."};
    if (block == nullptr) {
        report.title = fmt::format("{} is given memory that CUDA did not allocate", call);
        report.message =
            fmt::format("Address {:#x} is in no block of the CUDA runtime's.", address);
        report.why = "The pointer was never set, has been overwritten, or is a host pointer.";
        report.fix =
            "Pass the pointer that the allocation returned, and start pointers off as nullptr.";
        return report;
    }
    const std::string name = nameOf(*block);
    report.spans = {{block, 0, block->bytes}};
    report.related = {block->live ? block->madeAt : block->freedAt};
    if (!block->live) {
        report.title = name + " is freed twice";
        report.message = fmt::format("{} is given {}, which was already freed on {}.", call, name,
                                     lineText(block->freedAt));
        report.why = "Two pointers, or an object and its copy, both take themselves for the owner "
                     "of the block.";
        report.fix =
            "Free it in one place only, or set the pointer to nullptr after the first time.";
    } else if (block->maker == Maker::Variable) {
        report.title = fmt::format("{} is given a variable", call);
        report.message = fmt::format(
            "{} is given the address of {}, which was declared, not allocated.", call, name);
        report.why = "A variable ends by itself. Only what an allocation returned can be freed.";
        report.fix = block->single && isPointer(block->type)
                         ? fmt::format("Pass {0}, not &{0}.", name)
                         : "Remove this call.";
    } else if (freerOf(*block) != freer) {
        report.title = fmt::format("{} is freed with the wrong function", name);
        report.message = fmt::format("{} is given {}, which is {} from {}.", call, name,
                                     memoryText(*block), lineText(block->madeAt));
        report.why =
            "Each allocator keeps its own books, and only its own function can take a block back.";
        report.fix = fmt::format("Use {}.", nameOf(freerOf(*block)));
        if (!isCuda(freer) && !isCuda(freerOf(*block))) {
            report.severity = Severity::Warning;
            report.onGpu = "It usually works for plain numbers, but C++ leaves it undefined.";
        }
    } else {
        report.title = fmt::format("{} is given the middle of a block", call);
        report.message = fmt::format("The pointer is at {}, not at the start of the block.",
                                     elementName(*block, block->offsetOf(address)));
        report.why = "A block is freed as a whole, by the address that its allocation returned.";
        report.fix = "Keep that address, and free it once.";
    }
    return report;
}

Report nowhereToStore(std::string_view function) {
    return {.kind = FindingKind::OutOfBounds,
            .title = fmt::format("{} has nowhere to store the address", function),
            .message = fmt::format("The first argument of {} is null.", function),
            .why = "The call hands the new address back through that argument, so it needs the "
                   "place of a pointer, not its value.",
            .onGpu = "The call returns cudaErrorInvalidValue and allocates nothing.",
            .fix = fmt::format("Pass the pointer's address: {}(&pointer, ...).", function)};
}

Report leakReport(const std::vector<MemoryBlock*>& blocks) {
    constexpr std::size_t mostMarked = 16;
    const MemoryBlock& first = *blocks.front();
    Report report{.kind = FindingKind::Leak, .severity = Severity::Warning, .place = first.madeAt};
    std::size_t bytes = 0;
    for (MemoryBlock* block : blocks) {
        bytes += block->bytes;
        if (report.spans.size() < mostMarked) {
            report.spans.push_back({block, 0, block->bytes});
        }
    }
    const std::string names =
        blocks.size() == 1
            ? nameOf(first) + " is"
            : fmt::format("{} and {} are", nameOf(first), counted(blocks.size() - 1, "more block"));
    report.title = names + " never freed";
    report.message = fmt::format("{} still allocated when the program ends: {} of {}.", names,
                                 byteSize(bytes), memoryText(first));
    report.why =
        blocks.size() == 1
            ? "Nothing frees this memory when its pointer goes away."
            : "Each block needs a free of its own: freeing a table does not free its rows.";
    report.onGpu =
        "The driver takes it back at the end. Code like this that runs in a loop fills the GPU.";
    report.fix = fmt::format("Call {} after the last use.", nameOf(freerOf(first)));
    return report;
}

} // namespace strideview
