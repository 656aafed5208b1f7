#pragma once

#include "core/runtime/check/tracked_allocation.h"

namespace strideview::runtime {

/// docs/findings.md says what each means.
enum class FindingKind : std::uint8_t {
    HostTouchesDevice,
    DeviceTouchesHost,
    TableAsData,
    PartialPointer,
    CopyOverrun,
    CopyDirection,
    PitchMismatch,
    PartialElement,
    PaddingAccess,
    OutOfBounds,
    Misaligned,
    Uninitialised,
    UseAfterFree,
    BadFree,
    LaunchConfig,
    Race,
    BarrierDivergence,
    MissingSync,
    Leak,
};

/// "table-as-data"
std::string_view nameOf(FindingKind kind);

/// Rows of bytes, counted from an allocation's start, which may lie outside it.
struct Span {
    TrackedAllocation* allocation = nullptr;
    std::int64_t offset = 0;
    std::size_t widthBytes = 0;
    std::size_t rows = 1;
    std::size_t pitchBytes = 0;
};

/// A finding as a rule words it, before the trace has numbered its allocations.
struct Report {
    FindingKind kind;
    Severity severity = Severity::Error;
    std::string title{};
    std::string message{};
    std::string why{};
    std::string onGpu{};
    std::string fix{};
    std::vector<Span> spans{};
    std::vector<Place> related{};
    /// Only where it is not the current line.
    Place place{};
    std::vector<std::uint64_t> threads{};
};

// Words that the rules share.

/// The user's name for it, or "the memory allocated on line 12".
std::string nameOf(const TrackedAllocation& allocation);

/// "a[3][1]" or "a[7]": the element at a byte offset, which may be outside the allocation.
std::string elementName(const TrackedAllocation& allocation, std::int64_t offset);

/// "60 bytes (15 float values)"
std::string sizeText(const TrackedAllocation& allocation);

/// "device memory", "ordinary host memory"
std::string_view memoryText(const TrackedAllocation& allocation);

/// "float", or "element" if the type is not known.
std::string elementTypeName(const TrackedAllocation& allocation);

/// "line 12", or "an earlier line" if it is not known.
std::string lineText(Place place);

} // namespace strideview::runtime
