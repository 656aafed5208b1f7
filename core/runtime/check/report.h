#pragma once

#include "core/runtime/check/tracked_allocation.h"

namespace strideview::runtime {

/// The kinds of finding. docs/findings.md says when each is raised.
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
    MemsetValue,
    WrongElementType,
    SharedAlias,
    WarpMask,
    ConstantWrite,
    NvccRefuses,
    Texture,
    Graph,
    LibraryArgument,
};

/// Returns the name that users see, such as "table-as-data".
std::string_view nameOf(FindingKind kind);

/// The rows of bytes that a finding points at. The offset is counted from the allocation's start,
/// and the bytes may lie outside the allocation.
struct Span {
    TrackedAllocation* allocation = nullptr;
    std::int64_t offset = 0;
    std::size_t widthBytes = 0;
    std::size_t rows = 1;
    std::size_t pitchBytes = 0;
};

/// A finding as a rule returns it. FindingLog turns it into the trace's Finding, which refers to
/// allocations by their ids.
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
    /// The line of the finding. It is left empty if that is the line of the current call or access.
    Place place{};
    std::vector<std::uint64_t> threads{};
    /// This is set if a pointer has led to an address that is in no allocation.
    std::optional<Address> strayAddress{};
};

/// One of the causes that a kind of finding can have, and what to do about it.
struct Cause {
    std::string title;
    std::string why;
    std::string fix;
};

/// Returns the report with the cause's words in place of its own.
Report withCause(Report report, Cause cause);

// These functions give the phrases that the messages of several rules have in common.

/// Returns the program's name for the allocation, or else a description such as "the memory
/// allocated on line 12".
std::string nameOf(const TrackedAllocation& allocation);

/// Names the element at a byte offset, as in "a[3][1]". The offset may lie outside the allocation.
std::string elementName(const TrackedAllocation& allocation, std::int64_t offset);

/// Gives the allocation's size, as in "60 bytes (15 float values)".
std::string sizeText(const TrackedAllocation& allocation);

/// Says what sort of memory it is, such as "device memory" or "ordinary host memory".
std::string_view memoryText(const TrackedAllocation& allocation);

/// Returns the name of the elements' type, or "element" if the type is not known.
std::string elementTypeName(const TrackedAllocation& allocation);

/// Returns a phrase such as "line 12", or "an earlier line" if the line is not known.
std::string lineText(Place place);

} // namespace strideview::runtime
