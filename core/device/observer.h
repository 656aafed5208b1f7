#pragma once

#include "core/device/device.h"
#include "core/matrix/element_type.h"
#include "core/matrix/shape.h"

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace strideview {

/// One matrix, however many copies of it there are and however they are cut up.
enum class ArrayId : std::uint32_t {};

/// An element of an array, counted along its rows.
struct ArrayElement {
    ArrayId array{};
    std::size_t element = 0;

    bool operator==(const ArrayElement&) const = default;
};

/// What a block is for. It gives the block's size, and its caption in the picture.
struct BlockLabel {
    std::string name;
    ElementType type = ElementType::UInt8;
    Shape shape;
    /// The block holds pointers to `type`, not values.
    bool table = false;
    /// The block's first element.
    std::optional<ArrayElement> origin{};

    [[nodiscard]] Extent extent() const {
        return {shape.columns * (table ? sizeof(void*) : elementBytes(type)), shape.rows,
                shape.slices};
    }
};

enum class Allocator : std::uint8_t { Host, Linear, Pitched, Pitched3D };

struct AllocationCall {
    Allocator allocator;
    const BlockLabel& label;
    void* pointer;
    std::size_t bytes;
    /// Zero unless the allocator is a pitched one.
    std::size_t pitchBytes;
    /// The slot of a host table that the address was stored in, if any.
    void** slot;
};

struct CopyCall {
    /// 1 for cudaMemcpy, 2 for cudaMemcpy2D, 3 for cudaMemcpy3D.
    int dimensions;
    PitchedPointer to;
    PitchedPointer from;
    Extent extent;
    CopyKind kind;
};

struct LaunchCall {
    std::string kernel;
    std::array<unsigned, 3> grid{};
    std::array<unsigned, 3> block{};
    std::vector<const void*> arguments{};
    /// The blocks whose every element the kernel writes.
    std::vector<const void*> written{};
    /// One sentence on what the kernel does.
    std::string purpose{};
    /// More than one when a run of launches is told as one.
    std::size_t repeats = 1;
};

/// Hears of each call that a Runtime has made with success.
class Observer {
public:
    Observer() = default;
    Observer(const Observer&) = delete;
    Observer& operator=(const Observer&) = delete;
    virtual ~Observer() = default;

    virtual void allocated(const AllocationCall& call) = 0;
    virtual void copied(const CopyCall& call) = 0;
    virtual void cleared(const void* pointer, std::size_t bytes) = 0;
    virtual void launched(const LaunchCall& call) = 0;
    /// Comes from destructors.
    virtual void freed(const void* pointer) noexcept = 0;
    /// No call: host code has filled these bytes since the last one.
    virtual void hostWrote(const void* pointer, std::size_t bytes) = 0;
};

} // namespace strideview
