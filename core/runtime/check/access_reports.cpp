#include "core/runtime/check/access_reports.h"

#include "core/base/text.h"
#include "core/runtime/check/call_rules.h"

#include <fmt/core.h>

namespace strideview::runtime {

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
        .why = "Only device, managed and pinned addresses can be followed by a kernel on every "
               "system, and it was given an ordinary host one.",
        .onGpu = "On most systems the kernel ends with cudaErrorIllegalAddress, which the next "
                 "waiting call and every later one return. It works only where the GPU can reach "
                 "all host memory, as under Linux with HMM.",
        .fix = "If the program has a copy of this data on the device, pass that pointer instead. "
               "Otherwise make one, with cudaMalloc and cudaMemcpy.",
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

Report virtualCallOnHostObject(const MemoryAccess& access, TrackedAllocation* object) {
    Report report{
        .kind = FindingKind::DeviceTouchesHost,
        .title = "An object with virtual functions was built on the host",
        .message =
            fmt::format("{} calls a virtual function of {}, whose table of virtual functions "
                        "is the host's.",
                        access.who, object != nullptr ? nameOf(*object) : "an object"),
        .why = "A constructor stores the address of that table in the object. One that runs on the "
               "host stores the host's table, and copying the object does not change that.",
        .onGpu =
            "The kernel fails, and the next waiting call and every later one return the error.",
        .fix = "Construct the object in a kernel, with new or with placement new in device memory, "
               "or do without virtual functions, as with a template."};
    if (object != nullptr) {
        report.spans = {{object, 0, object->bytes}};
        report.related = {object->lines.filled, object->lines.made};
    }
    return report;
}

Report useAfterFree(const MemoryAccess& access) {
    return blameDestructor(
        {.kind = FindingKind::UseAfterFree,
         .title = nameOf(*access.allocation) + " is used after it was freed",
         .message = fmt::format("{}, but that allocation was freed on {}.", access.text(),
                                lineText(access.allocation->lines.freed)),
         .why = "Freeing an allocation does not change the pointers to it: they go on holding "
                "its old address.",
         .onGpu = "It may seem to work, use a newer allocation's data, or fail, from one run to "
                  "the next.",
         .fix = "Free it only after its last use. If a newer allocation has taken its place, give "
                "this pointer the new address.",
         .spans = access.spans(),
         .related = {access.allocation->lines.freed}},
        *access.allocation);
}

Report misaligned(const MemoryAccess& access, std::size_t alignment) {
    return {
        .kind = FindingKind::Misaligned,
        .title = "A kernel's access is misaligned",
        .message = fmt::format(
            "{} {} {} at byte {} of {}, which is not a multiple of {}.{}", access.who,
            access.writes ? "writes" : "reads", counted(access.bytes, "byte"),
            access.allocation->offsetOf(access.address), nameOf(*access.allocation), alignment,
            access.allocation->holds(access.address, access.bytes)
                ? ""
                : fmt::format(" The access also leaves the allocation, which has {}.",
                              sizeText(*access.allocation))),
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
    return {
        .kind = FindingKind::PaddingAccess,
        .severity = harmless ? Severity::Warning : Severity::Error,
        .title = fmt::format("A kernel {} the padding of {}", access.writes ? "writes" : "reads",
                             nameOf(allocation)),
        .message = fmt::format("{} {} bytes {} to {} of row {} of {}, whose rows hold only {}.",
                               access.who, access.writes ? "writes" : "reads",
                               offset % allocation.rows.pitchBytes,
                               offset % allocation.rows.pitchBytes + access.bytes - 1,
                               offset / allocation.rows.pitchBytes, nameOf(allocation),
                               counted(allocation.rows.widthBytes, "byte")),
        .why = fmt::format("Its rows start {} bytes apart, the pitch. What lies between them "
                           "belongs to no element.",
                           grouped(allocation.rows.pitchBytes)),
        .onGpu = harmless
                     ? "No error and no harm, as long as nothing depends on what the padding holds."
                     : "No error. The first row looks right, and the others are wrong.",
        .fix =
            fmt::format("Keep the column under the width, which is {}. If the index steps "
                        "from row to row by anything but the pitch in bytes, find a row with "
                        "({}*)((char*)base + row * pitch).",
                        counted(allocation.rows.widthBytes / allocation.elementBytes(), "element"),
                        elementTypeName(allocation)),
        .spans = access.spans(),
        .related = {allocation.lines.made}};
}

} // namespace strideview::runtime
