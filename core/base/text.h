#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace strideview {

/// "1,020"
std::string grouped(std::size_t number);

/// "1 row", "1,020 rows"
std::string counted(std::size_t number, std::string_view noun);

/// Exact while that is easy to read ("2,560 B"), rounded above ("256.1 MiB").
std::string byteSize(std::size_t bytes);

} // namespace strideview
