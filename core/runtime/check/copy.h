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

/// The pitch that a copy in two dimensions takes. For one row, it may be left at 0.
inline std::size_t pitchOfCopy(std::size_t given, std::size_t width, std::size_t rows) {
    return rows == 1 && given == 0 ? width : given;
}
/// For a memset of one row, any pitch will do.
inline std::size_t pitchOfMemset(std::size_t given, std::size_t width, std::size_t rows) {
    return rows == 1 ? std::max(given, width) : given;
}

/// The source or the destination of a copy, which are called its two ends.
struct CopyEnd {
    Address address = 0;
    std::size_t pitchBytes = 0;
    std::size_t rowsPerSlice = 1;
    /// The allocation that the address is in or narrowly misses. It is null if the address belongs
    /// to no known allocation.
    TrackedAllocation* allocation = nullptr;
    /// These two are set only if there is no allocation. They say whether any memory exists at the
    /// address, and whether it is memory that a real GPU can reach, such as a library's own.
    bool mapped = true;
    bool foreignDevice = false;

    [[nodiscard]] std::int64_t offset() const { return allocation->offsetOf(address); }
    [[nodiscard]] bool inside() const {
        return allocation != nullptr && allocation->holds(address);
    }
    /// The distance from the first byte that the copy touches at this end to just past the last.
    [[nodiscard]] std::size_t spanBytes(Extent extent) const {
        return rules::spanBytes(extent, pitchBytes, rowsPerSlice);
    }
    [[nodiscard]] bool overruns(Extent extent) const {
        return allocation != nullptr && !allocation->holds(address, spanBytes(extent));
    }
    [[nodiscard]] Span span(Extent extent) const;
    /// The type of the scalar or pointer that the copy starts at, or null if it is not known.
    [[nodiscard]] const DataType* leaf() const {
        return inside() ? leafAt(allocation->data.type, address - allocation->address) : nullptr;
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
    /// Whether the call takes pitches, as the 2-D and 3-D forms do.
    bool pitched = false;
    /// The source text of the call. Whether it uses sizeof, and of what, helps to tell a size that
    /// is meant from one that is mistaken.
    std::string_view statement{};
    /// The source text of its size or width, with the names in it replaced by their definitions.
    /// It is empty if it is not known.
    std::string_view sizeSpelling{};
    /// Whether the call is one for CUDA arrays. Any other cannot reach them.
    bool takesArrays = false;

    /// Whether the statement, or a name in its size, uses sizeof.
    [[nodiscard]] bool usesSizeof() const {
        return mentions("sizeof") || sizeSpelling.find("sizeof") != std::string_view::npos;
    }
    /// What stands in the brackets of the size's sizeof, such as "float*", or nothing.
    [[nodiscard]] std::string_view sizeofOperand() const;
    /// Returns the end that is not this one, or null for a memset.
    [[nodiscard]] const CopyEnd* otherThan(const CopyEnd& end) const {
        return &end != &to ? &to : from ? &*from : nullptr;
    }
    [[nodiscard]] bool mentions(std::string_view words) const {
        return statement.find(words) != std::string_view::npos;
    }

    [[nodiscard]] std::size_t rows() const {
        return saturatingMultiply(extent.rows, extent.slices);
    }
    [[nodiscard]] std::size_t bytes() const {
        return saturatingMultiply(extent.widthBytes, rows());
    }
    /// Returns the source, if there is one, and then the destination.
    [[nodiscard]] std::vector<const CopyEnd*> ends() const;
    /// Says what the call does at this end, for a finding's message: "reads" or "writes".
    [[nodiscard]] std::string_view verb(const CopyEnd& end) const {
        return &end == &to ? "writes" : "reads";
    }
    /// Names the call at the start of a sentence: "The copy" or "The memset".
    [[nodiscard]] std::string_view subject() const { return from ? "The copy" : "The memset"; }
    [[nodiscard]] std::vector<Span> spans() const;
    /// Whether the runtime refuses the call for running past an allocation. It checks the bounds of
    /// memory that it has allocated or registered, but not those of ordinary host memory.
    [[nodiscard]] bool refusedForOverrun() const;
};

/// What the rules may ask about the program's memory.
struct CopyContext {
    const MemoryMap& memory;
    /// Reads the eight bytes at an offset within a live allocation, as an address.
    std::function<Address(const TrackedAllocation&, std::size_t)> slotAt;
};

/// A copy that may be too short. Its finding is raised only if the program later uses the bytes
/// that were left out.
struct ShortCopy {
    Report report;
    /// The width that was probably meant.
    std::size_t intendedWidthBytes = 0;
    /// Whether the size is so plainly wrong that using the missing part raises the finding even if
    /// that part holds values from an earlier write.
    bool blatant = false;
};

/// Returns a finding for the first rule that the copy breaks. The rules are tried in an order that
/// reports a cause, such as a wrong pitch, before its symptom, such as an overrun.
std::optional<Report> checkCopy(const Copy& copy, const CopyContext& context);
/// For a copy that breaks no rule, returns a suspicion if its size looks like a mistake all the
/// same.
std::optional<ShortCopy> suspectShortCopy(const Copy& copy);

// The next three return a finding that is raised only if the program goes on to use the bytes.

/// For a memset that seems to be meant to give each element the value `filler`. `spelling` is the
/// source text of that value.
std::optional<Report> suspectMemsetValue(const Copy& copy, int filler, std::string_view spelling);
/// For a copy between arrays of different numbers, such as floats and ints.
std::optional<Report> suspectElementType(const Copy& copy);
/// For an upload of never-written memory over a kernel's results. The bytes are the source's.
std::optional<Report> suspectLostResults(const Copy& copy);
/// Returns the cause if the two ends have as many elements as each other, but of different sizes.
std::optional<Cause> differentElementSizes(const Copy& copy);

/// Reports that `user`, such as "cudaMemcpy", takes the handle of a CUDA array for a pointer.
Report arrayAsPointer(std::string_view user, TrackedAllocation& array, std::string onGpu);

/// Reports that cudaMemcpyToSymbol or cudaMemcpyFromSymbol was refused because `end` is not a
/// device variable.
Report notASymbol(const Copy& copy, const CopyEnd& end);

// These are the families of rules that checkCopy() tries. Each has a source file of its own.
std::optional<Report> checkTableAsData(const Copy& copy, const CopyContext& context);
std::optional<Report> checkDirection(const Copy& copy);
std::optional<Report> checkPitches(const Copy& copy);
std::optional<Report> checkWholeElements(const Copy& copy);

} // namespace strideview::runtime
