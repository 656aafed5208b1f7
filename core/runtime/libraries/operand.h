#pragma once

#include "core/base/sizes.h"
#include "core/runtime/check/report.h"

#include <functional>

namespace strideview::runtime {

/// The memory that one pointer argument of a library call stands for: runs of neighbouring
/// elements, repeated along some axes.
struct LibraryOperand {
    enum class Use : std::uint8_t { Read, Write, Update };

    struct Axis {
        std::size_t count = 1;
        /// It counts elements.
        std::size_t stride = 0;
    };

    /// The parameter's name in the library's documentation.
    std::string name;
    const void* pointer = nullptr;
    Use use = Use::Read;
    std::size_t elementBytes = 1;
    std::size_t run = 1;
    /// The innermost comes first.
    std::vector<Axis> axes{};
    /// What the other arguments make of it, as in "a 6 x 4 matrix with ldc = 8".
    std::string layout{};
    /// For a matrix, the name of its leading dimension, which is the stride of the first axis.
    std::string leading{};
    /// The call may leave parts of it alone, such as one triangle, so they need not be written.
    bool partly = false;

    /// The distance from its first byte to just past its last.
    [[nodiscard]] std::size_t spanBytes() const;
    /// Calls `visit` with each run's distance in bytes from the first, in order.
    void forEachRun(const std::function<void(std::size_t)>& visit) const;
    /// Its bytes within the allocation. With more than one axis, the gaps are included.
    [[nodiscard]] Span spanIn(TrackedAllocation& allocation) const;
};

// These functions word the findings about an operand of the library function `function`.

Report operandIsWild(std::string_view function, const LibraryOperand& operand);
Report operandIsFreed(std::string_view function, const LibraryOperand& operand,
                      TrackedAllocation& allocation);
/// `allocation` is null for host memory that is not tracked.
Report operandIsOnHost(std::string_view function, const LibraryOperand& operand,
                       TrackedAllocation* allocation);
Report operandIsOnDevice(std::string_view function, const LibraryOperand& operand,
                         TrackedAllocation& allocation);
Report operandOverruns(std::string_view function, const LibraryOperand& operand,
                       TrackedAllocation& allocation);
Report operandIgnoresPitch(std::string_view function, const LibraryOperand& operand,
                           TrackedAllocation& allocation);
Report operandIsUnwritten(std::string_view function, const LibraryOperand& operand,
                          TrackedAllocation& allocation, std::size_t offset);

} // namespace strideview::runtime
