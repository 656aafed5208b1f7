#pragma once

#include "core/runtime/check/report.h"

namespace strideview::runtime {

/// A call that has failed without a finding of its own.
struct FailedCall {
    std::string function;
    /// How it has failed, such as "cudaErrorInvalidValue".
    std::string outcome;
    Place place;
    /// Whether the program has looked at the result.
    bool checked = false;
};

struct FailedAllocation {
    FailedCall call;
    std::size_t bytes = 0;
    /// The address of the pointer that it was to set, or 0.
    Address slot = 0;
    /// For malloc or new in a kernel, the size of the heap that they take from. Otherwise 0.
    std::size_t kernelHeapBytes = 0;
};

/// Remembers the last failures, so that the findings after them can point back at them.
class FailedCalls {
public:
    void add(FailedCall call);
    void add(FailedAllocation allocation) { m_allocation = std::move(allocation); }
    /// The program has asked for the last error, and so knows of the failures so far.
    void errorWasFetched() { m_unchecked.reset(); }
    /// An allocation has succeeded. If it sets the same pointer, it makes good the one that failed.
    void allocated(Address slot);

    /// Returns the report with the failure that has come before it, if there is one.
    [[nodiscard]] Report linked(Report report) const;

private:
    std::optional<FailedCall> m_unchecked;
    std::optional<FailedAllocation> m_allocation;
};

} // namespace strideview::runtime
