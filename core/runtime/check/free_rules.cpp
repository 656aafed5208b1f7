#include "core/base/text.h"
#include "core/runtime/check/call_rules.h"

#include <fmt/core.h>

namespace strideview::runtime {
namespace {

/// Returns the function that should free this allocation.
Freer freerOf(const TrackedAllocation& allocation) {
    switch (allocation.maker) {
    case Maker::New:
        return Freer::Delete;
    case Maker::NewArray:
        return Freer::DeleteArray;
    case Maker::Cuda:
    case Maker::Kernel:
        return allocation.cudaArray              ? Freer::CudaFreeArray
               : allocation.side == Side::Pinned ? Freer::CudaFreeHost
                                                 : Freer::CudaFree;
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
    constexpr std::array names{"free",     "delete",       "delete[]",
                               "cudaFree", "cudaFreeHost", "cudaFreeArray"};
    return names.at(static_cast<std::size_t>(freer));
}

std::optional<Report> checkFree(Freer freer, Address address, TrackedAllocation* allocation) {
    const std::string_view call = nameOf(freer);
    if (allocation != nullptr && allocation->live && allocation->maker != Maker::Variable &&
        allocation->address == address && freerOf(*allocation) == freer) {
        return std::nullopt;
    }
    Report report{.kind = FindingKind::BadFree,
                  .onGpu = isCuda(freer)
                               ? "The call returns cudaErrorInvalidValue and frees nothing."
                               : "The program crashes, here or at a later allocation."};
    if (allocation == nullptr) {
        report.title = fmt::format("{} is given memory that CUDA did not allocate", call);
        report.message =
            fmt::format("Address {:#x} is in no allocation of the CUDA runtime's.", address);
        report.why = "The pointer was never set, has been overwritten, or is a host pointer.";
        report.fix =
            "Pass the pointer that the allocation returned, and start pointers off as nullptr.";
        return report;
    }
    const std::string name = nameOf(*allocation);
    report.spans = {{allocation, 0, allocation->bytes}};
    report.related = {allocation->live ? allocation->lines.made : allocation->lines.freed};
    if (!allocation->live) {
        report.title = name + " is freed twice";
        report.message = fmt::format("{} is given {}, which was already freed on {}.", call, name,
                                     lineText(allocation->lines.freed));
        report.why = "Two calls are given the same address, by one pointer or by two copies of it.";
        report.fix =
            "Free it in one place only, and check whether this call means another pointer.";
        return blameDestructor(std::move(report), *allocation);
    }
    if (allocation->maker == Maker::Variable) {
        report.title = fmt::format("{} is given a variable", call);
        report.message = fmt::format(
            "{} is given the address of {}, which was declared, not allocated.", call, name);
        report.why = "A variable ends by itself. Only what an allocation returned can be freed.";
        report.fix = allocation->data.single && isPointer(allocation->data.type)
                         ? fmt::format("Pass {0}, not &{0}.", name)
                         : "Remove this call.";
    } else if (freerOf(*allocation) != freer) {
        report.title = fmt::format("{} is freed with the wrong function", name);
        report.message = fmt::format("{} is given {}, which is {} from {}.", call, name,
                                     memoryText(*allocation), lineText(allocation->lines.made));
        report.why = "Each allocator keeps its own books, and only its own function can take an "
                     "allocation back.";
        report.fix = fmt::format("Use {}.", nameOf(freerOf(*allocation)));
        if (!isCuda(freer) && !isCuda(freerOf(*allocation))) {
            report.severity = Severity::Warning;
            report.onGpu = "It usually works for plain numbers, but C++ leaves it undefined.";
        }
    } else {
        report.title = fmt::format("{} is given the middle of an allocation", call);
        report.message = fmt::format("The pointer is at {}, not at the start of the allocation.",
                                     elementName(*allocation, allocation->offsetOf(address)));
        report.why = "An allocation is freed as a whole, by the address at which it starts.";
        report.fix = "Keep that address, and free it once.";
    }
    return report;
}

Report blameDestructor(Report report, const TrackedAllocation& allocation) {
    const auto& [of, className, place] = allocation.destruction;
    if (of == Destruction::Of::Nothing) {
        return report;
    }
    report.related.push_back(place);
    const std::string name = nameOf(allocation);
    const std::string shared = fmt::format(
        "The copy holds the same pointer, and its destructor ~{}() frees the memory on {}.",
        className, lineText(allocation.lines.freed));
    if (of == Destruction::Of::KernelArgument) {
        return withCause(
            std::move(report),
            {fmt::format("{} is freed by the destructor of a kernel's argument", name),
             fmt::format("The launch on {} takes the {} by value, and so copies it. {}",
                         lineText(place), className, shared),
             fmt::format(
                 "Pass the kernel the pointer and the sizes, or a struct of them that has no "
                 "destructor, instead of the {}.",
                 className)});
    }
    if (of == Destruction::Of::Copy) {
        return withCause(
            std::move(report),
            {fmt::format("{} is freed by the destructor of a copy", name),
             fmt::format("A copy of the {} ends on {}. {}", className, lineText(place), shared),
             fmt::format(
                 "Pass and keep the {} by reference, and delete its copy constructor or let "
                 "that copy the data too.",
                 className)});
    }
    report.why = fmt::format("The destructor ~{}() has freed it, when its object ended on {}.",
                             className, lineText(place));
    report.fix =
        "Keep that object alive for as long as the memory is used, and leave the freeing to "
        "it alone. If it is a copy, as in a vector, move the object instead.";
    return report;
}

Report freedBeforeDestructor(Report report, const TrackedAllocation& allocation,
                             std::string_view className) {
    const std::string line = lineText(allocation.lines.freed);
    return withCause(
        std::move(report),
        {nameOf(allocation) + " is freed before its owner's destructor frees it",
         fmt::format(
             "The destructor ~{}() frees this memory, but the call on {} has done so already.",
             className, line),
         fmt::format("Remove the call on {}, or set the object's pointer to nullptr there.",
                     line)});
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

Report leakReport(const std::vector<TrackedAllocation*>& allocations) {
    constexpr std::size_t mostHighlighted = 16;
    const TrackedAllocation& first = *allocations.front();
    Report report{
        .kind = FindingKind::Leak, .severity = Severity::Warning, .place = first.lines.made};
    std::size_t bytes = 0;
    for (TrackedAllocation* allocation : allocations) {
        bytes += allocation->bytes;
        if (report.spans.size() < mostHighlighted) {
            report.spans.push_back({allocation, 0, allocation->bytes});
        }
    }
    const std::string names = allocations.size() == 1
                                  ? nameOf(first) + " is"
                                  : fmt::format("{} and {} are", nameOf(first),
                                                counted(allocations.size() - 1, "more allocation"));
    report.title = names + " never freed";
    report.message = fmt::format("{} still allocated when the program ends: {} of {}.", names,
                                 byteSize(bytes), memoryText(first));
    report.why =
        allocations.size() == 1
            ? "Nothing frees this memory when its pointer goes away."
            : "Each allocation needs a free of its own: freeing a table does not free its rows.";
    report.onGpu =
        "The driver takes it back at the end. Code like this that runs in a loop fills the GPU.";
    report.fix = fmt::format("Call {} after the last use.", nameOf(freerOf(first)));
    return report;
}

} // namespace strideview::runtime
