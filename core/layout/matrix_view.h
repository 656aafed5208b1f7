#pragma once

#include "core/base/host_device.h"

#include <cstddef>
#include <cstdint>

namespace strideview {

enum class Addressing : std::uint8_t {
    /// One block; rows are a pitch apart, and slices follow each other.
    Strided,
    /// A table with a pointer to each row of each slice.
    RowTable,
    /// A table with a pointer to each slice, whose rows are a pitch apart.
    SliceTable,
    /// A table with a texture object for each `layersPerTexture` slices. No pointer leads to a row.
    TextureTable,
    /// On the host only: one block of rows that differ in length, each following the one before.
    PackedRows,
};

inline constexpr std::size_t layersPerTexture = 2'048;

/// Follows a pointer as it is. CPU kernels pass one that looks up simulated addresses.
struct DirectReach {
    template <class T>
    SV_HOST_DEVICE T* operator()(T* pointer, std::size_t /*count*/) const {
        return pointer;
    }
};

/// How to find a row, in any layout but textures. It owns nothing, and kernels take it by value.
struct MatrixView {
    Addressing addressing = Addressing::Strided;
    /// The block, or the table.
    void* base = nullptr;
    std::size_t pitchBytes = 0;
    std::size_t slices = 0;
    std::size_t rows = 0;
    /// Of the longest row.
    std::size_t columns = 0;
    /// A ragged list, which is one slice, has one of these two: on the device each row's length,
    /// on the host the element at which each row starts, and then the end.
    const std::uint32_t* lengths = nullptr;
    const std::size_t* starts = nullptr;

    [[nodiscard]] SV_HOST_DEVICE bool isRagged() const {
        return lengths != nullptr || starts != nullptr;
    }

    template <class Reach = DirectReach>
    [[nodiscard]] SV_HOST_DEVICE std::size_t columnsOf(std::size_t row,
                                                       const Reach& reach = {}) const {
        if (lengths != nullptr) {
            return *reach(lengths + row, 1);
        }
        return starts != nullptr ? starts[row + 1] - starts[row] : columns;
    }

    /// It has columnsOf(row) elements. Null in a table of textures, and perhaps for an empty row.
    template <class T, class Reach = DirectReach>
    [[nodiscard]] SV_HOST_DEVICE T* row(std::size_t slice, std::size_t row,
                                        const Reach& reach = {}) const {
        char** table = static_cast<char**>(base);
        char* start = nullptr;
        switch (addressing) {
        case Addressing::Strided:
            start = static_cast<char*>(base) + (slice * rows + row) * pitchBytes;
            break;
        case Addressing::RowTable:
            start = *reach(table + slice * rows + row, 1);
            break;
        case Addressing::SliceTable:
            start = *reach(table + slice, 1) + row * pitchBytes;
            break;
        case Addressing::PackedRows:
#ifndef __CUDA_ARCH__
            start = static_cast<char*>(base) + starts[row] * (pitchBytes / columns);
#endif
            break;
        case Addressing::TextureTable:
            break;
        }
        return reach(reinterpret_cast<T*>(start), columnsOf(row, reach));
    }
};

} // namespace strideview
