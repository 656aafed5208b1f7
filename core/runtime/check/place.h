#pragma once

#include <compare>
#include <cstdint>

namespace strideview::runtime {

/// A line of the user's files. Two places in one file have the same pointer to its name.
struct Place {
    const char* file = nullptr;
    std::uint32_t line = 0;

    auto operator<=>(const Place&) const = default;
};

} // namespace strideview::runtime
