#pragma once

#include "core/device/rules/copies.h"
#include "core/runtime/check/memory_map.h"
#include "core/runtime/check/report.h"
#include "core/runtime/include/strideview/runtime_types.h"

#include <algorithm>
#include <functional>

namespace strideview::runtime {

/// The size of one entry of a pointer table.
inline constexpr std::size_t slotBytes = sizeof(Address);

/// Converts the kind that a program has passed. A number that is no cudaMemcpyKind stays invalid.
inline CopyKind copyKindOf(cudaMemcpyKind kind) {
    return static_cast<CopyKind>(std::min<unsigned>(kind, 255));
}

/// The source or the destination of a copy.
struct CopyEnd {
    Address address = 0;
    std::size_t pitchBytes = 0;
    std::size_t rowsPerSlice = 1;
    /// The allocation that it is in or narrowly misses; null in memory that is not known.
    TrackedAllocation* allocation = nullptr;
    /// Without an allocation: whether anything is there at all, and whether the GPU can reach it.
    bool mapped = true;
    bool foreignDevice = false;

    [[nodiscard]] std::int64_t offset() const { return allocation->offsetOf(address); }
    [[nodiscard]] bool inside() const {
        return allocation != nullptr && allocation->holds(address);
    }
    /// From the first byte that the copy touches to just past its last.
    [[nodiscard]] std::size_t spanBytes(Extent extent) const {
        return rules::spanBytes(extent, pitchBytes, rowsPerSlice);
    }
    [[nodiscard]] bool overruns(Extent extent) const {
        return allocation != nullptr && !allocation->holds(address, spanBytes(extent));
    }
    [[nodiscard]] Span span(Extent extent) const;
    /// The scalar or pointer that it starts at.
    [[nodiscard]] const DataType* leaf() const {
        return inside() ? leafAt(allocation->type, address - allocation->address) : nullptr;
    }
    [[nodiscard]] std::string name() const;
    /// Describes this end to the rules by which the runtime refuses or carries out a copy.
    [[nodiscard]] rules::Operand operand() const;
};

/// A cudaMemcpy of any dimension, or a cudaMemset, which has no source.
struct Copy {
    std::string_view function;
    CopyEnd to;
    std::optional<CopyEnd> from;
    Extent extent;
    CopyKind kind = CopyKind::Default;
    /// Its call has pitches.
    bool pitched = false;
    /// The program's own words, which tell a size that is meant from one that is mistaken.
    std::string_view statement{};

    [[nodiscard]] bool mentions(std::string_view words) const {
        return statement.find(words) != std::string_view::npos;
    }

    [[nodiscard]] std::size_t rows() const {
        return saturatingMultiply(extent.rows, extent.slices);
    }
    [[nodiscard]] std::size_t bytes() const {
        return saturatingMultiply(extent.widthBytes, rows());
    }
    /// The source first.
    [[nodiscard]] std::vector<const CopyEnd*> ends() const;
    /// "reads" or "writes"
    [[nodiscard]] std::string_view verb(const CopyEnd& end) const {
        return &end == &to ? "writes" : "reads";
    }
    /// "The copy" or "The memset"
    [[nodiscard]] std::string_view subject() const { return from ? "The copy" : "The memset"; }
    [[nodiscard]] std::vector<Span> spans() const;
    /// The runtime checks the bounds of the memory that it has allocated, and of no other.
    [[nodiscard]] bool refusedForOverrun() const;
};

/// What the rules may ask about the program's memory.
struct CopyContext {
    const MemoryMap& memory;
    /// The eight bytes at an offset within a live allocation.
    std::function<Address(const TrackedAllocation&, std::size_t)> slotAt;
};

/// A copy that may be too short. It is blamed only once `missing` is used.
struct ShortCopy {
    Report report;
    /// The width that was probably meant.
    std::size_t intendedWidthBytes = 0;
    /// The size is so plainly wrong that older values in the missing part count as well.
    bool blatant = false;
};

/// The first rule that the copy breaks, causes before symptoms.
std::optional<Report> checkCopy(const Copy& copy, const CopyContext& context);
/// For a copy that breaks none.
std::optional<ShortCopy> suspectShortCopy(const Copy& copy);

/// For a call that the runtime has refused because `end` is no device variable.
Report notASymbol(const Copy& copy, const CopyEnd& end);

// The families of rules that checkCopy() tries.
std::optional<Report> checkTableAsData(const Copy& copy, const CopyContext& context);
std::optional<Report> checkDirection(const Copy& copy);
std::optional<Report> checkPitches(const Copy& copy);
std::optional<Report> checkWholeElements(const Copy& copy);

} // namespace strideview::runtime
