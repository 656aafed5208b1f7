#pragma once

#include <cstddef>
#include <cstdint>

namespace strideview {

// Each kind of thing is numbered from 0 in the order in which the trace introduces it.
enum class TypeId : std::uint32_t {};
/// Identifies an allocation or a variable. It has nothing to do with a thread block.
enum class BlockId : std::uint32_t {};
enum class ChunkId : std::uint32_t {};

inline constexpr BlockId noBlock{0xffff'ffff};

template <class Id>
constexpr std::size_t indexOf(Id id) {
    return static_cast<std::size_t>(id);
}

using Address = std::uint64_t;

} // namespace strideview
