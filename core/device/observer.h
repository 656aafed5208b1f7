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
    /// The table's slots are texture objects, not pointers.
    bool textures = false;
    /// A sentence on the block, where its size and type do not say enough.
    std::string purpose{};

    [[nodiscard]] Extent extent() const {
        return {shape.columns * (table ? sizeof(void*) : elementBytes(type)), shape.rows,
                shape.slices};
    }
};

enum class Allocator : std::uint8_t { Host, Linear, Pitched, Pitched3D, LayeredArray };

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

/// The end of a cudaMemcpy3D that is a CUDA array. That end's pointer is the array's handle.
struct ArrayEnd {
    bool isTarget = true;
    std::size_t texelBytes = 1;
    TexelIndex first{};
};

struct CopyCall {
    /// 1 for cudaMemcpy, 2 for cudaMemcpy2D, 3 for cudaMemcpy3D.
    int dimensions;
    PitchedPointer to;
    PitchedPointer from;
    Extent extent;
    CopyKind kind;
    std::optional<ArrayEnd> array{};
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
    /// The arguments after the pointers, as they are written: "angle 30°".
    std::vector<std::string> values{};
    /// A call of a library that launches its own kernels, so that there is no grid to tell.
    bool library = false;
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
    /// `slot`, in a host table, now holds a texture object that reads `array`.
    virtual void textureCreated(const TextureObject* /*slot*/, const void* /*array*/) {}
    /// Comes from destructors.
    virtual void textureDestroyed(TextureObject /*texture*/) noexcept {}
};

} // namespace strideview
