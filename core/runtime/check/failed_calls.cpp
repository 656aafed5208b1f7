#include "core/runtime/check/failed_calls.h"

#include "core/base/text.h"

#include <fmt/core.h>

namespace strideview::runtime {
namespace {

Cause causeOf(const FailedAllocation& failed) {
    const FailedCall& call = failed.call;
    if (failed.kernelHeapBytes != 0) {
        return {
            "The kernels' heap is full, and a null pointer is followed",
            fmt::format("An allocation in the kernel, on {}, asked for {} and got null. All "
                        "threads share a heap of {}, which is separate from cudaMalloc's memory.",
                        lineText(call.place), byteSize(failed.bytes),
                        byteSize(failed.kernelHeapBytes)),
            "Free what is no longer needed, or call cudaDeviceSetLimit(cudaLimitMallocHeapSize, "
            "bytes) before the first launch, with twice what is needed. Check the pointer, too."};
    }
    return {fmt::format("The pointer from a failed {} is used", call.function),
            fmt::format("{} on {} asked for {}, failed with {} and left the pointer null. Nothing "
                        "checks its result there.",
                        call.function, lineText(call.place), byteSize(failed.bytes), call.outcome),
            fmt::format("Check what {} returns. If the size is meant, work in smaller parts; "
                        "otherwise look for a negative or unset factor in it.",
                        call.function)};
}

void mention(const FailedCall& call, Report& report) {
    report.why += fmt::format(" Before this, {} on {} failed with {}, and the program went on.",
                              call.function, lineText(call.place), call.outcome);
    report.related.push_back(call.place);
}

} // namespace

void FailedCalls::add(FailedCall call) {
    // Of several, the first is the likeliest cause of the others.
    if (!call.checked && !m_unchecked) {
        m_unchecked = std::move(call);
    }
}

void FailedCalls::allocated(Address slot) {
    if (m_allocation && m_allocation->slot == slot) {
        m_allocation.reset();
    }
}

Report FailedCalls::linked(Report report) const {
    // An index from a null pointer gives an address that is no larger than the allocation would be.
    if (m_allocation && report.strayAddress && *report.strayAddress <= m_allocation->bytes) {
        if (m_allocation->call.checked) {
            mention(m_allocation->call, report);
            return report;
        }
        report.related.insert(report.related.begin(), m_allocation->call.place);
        return withCause(std::move(report), causeOf(*m_allocation));
    }
    if (m_unchecked && report.kind != FindingKind::Leak) {
        mention(*m_unchecked, report);
    }
    return report;
}

} // namespace strideview::runtime
