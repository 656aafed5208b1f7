#pragma once

#include "core/check/memory_block.h"

namespace strideview {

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

/// Rows of bytes, counted from a block's start, which may lie outside it.
struct Span {
    MemoryBlock* block = nullptr;
    std::int64_t offset = 0;
    std::size_t widthBytes = 0;
    std::size_t rows = 1;
    std::size_t pitchBytes = 0;
};

/// A finding as a rule words it, before the trace has numbered its blocks.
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

/// The user's name for it, or "the block allocated on line 12".
std::string nameOf(const MemoryBlock& block);

/// "a[3][1]" or "a[7]": the element at a byte offset, which may be outside the block.
std::string elementName(const MemoryBlock& block, std::int64_t offset);

/// "60 bytes (15 float values)"
std::string sizeText(const MemoryBlock& block);

/// "device memory", "ordinary host memory"
std::string_view memoryText(const MemoryBlock& block);

/// "float", or "element" if the type is not known.
std::string elementTypeName(const MemoryBlock& block);

/// "line 12", or "an earlier line" if it is not known.
std::string lineText(Place place);

} // namespace strideview
