#pragma once

#include "app/bench/bench_result.h"

namespace strideview {

/// What one chart is about, in reading order.
enum class Cost : std::uint8_t { RoundTrip, Calls, Bytes, Allocation, Upload, Kernel, Download };

inline constexpr std::array allCosts{Cost::RoundTrip, Cost::Calls,  Cost::Bytes,   Cost::Allocation,
                                     Cost::Upload,    Cost::Kernel, Cost::Download};

/// Pageable before pinned, and plain before tuned. Empty for what is counted and not timed.
inline std::vector<Phase> phasesOf(Cost cost) {
    switch (cost) {
    case Cost::RoundTrip:
        return {Phase::Total};
    case Cost::Allocation:
        return {Phase::Allocation};
    case Cost::Upload:
        return {Phase::UploadPageable, Phase::UploadPinned};
    case Cost::Kernel:
        return {Phase::PlainKernel, Phase::TunedKernel};
    case Cost::Download:
        return {Phase::DownloadPageable, Phase::DownloadPinned};
    case Cost::Calls:
    case Cost::Bytes:
        break;
    }
    return {};
}

/// A sweep's chart has one line for each candidate, and so one of a cost's two phases.
struct SweepForms {
    bool pinned = false;
    bool tuned = false;
};

} // namespace strideview
