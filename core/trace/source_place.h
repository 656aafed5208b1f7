#pragma once

#include <cstdint>
#include <string>

namespace strideview {

struct SourcePlace {
    std::string file;
    std::uint32_t line = 0;

    bool operator==(const SourcePlace&) const = default;
};

} // namespace strideview
