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
};

/// Follows a pointer as it is. CPU kernels pass one that looks up simulated addresses.
struct DirectReach {
    template <class T>
    SV_HOST_DEVICE T* operator()(T* pointer, std::size_t /*count*/) const {
        return pointer;
    }
};

/// How to find a row, in any layout. It owns nothing, and kernels take it by value.
struct MatrixView {
    Addressing addressing = Addressing::Strided;
    /// The block, or the table.
    void* base = nullptr;
    std::size_t pitchBytes = 0;
    std::size_t slices = 0;
    std::size_t rows = 0;
    std::size_t columns = 0;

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
        }
        return reach(reinterpret_cast<T*>(start), columns);
    }
};

} // namespace strideview
