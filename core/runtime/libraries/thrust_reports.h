#pragma once

#include "core/runtime/check/report.h"

#include <algorithm>
#include <array>

namespace strideview::runtime {

/// Names the cause of a host's access to device memory that was made inside a library's code, if
/// the user's `statement` calls one of Thrust's algorithms.
inline Report blameThrust(Report report, std::string_view statement) {
    constexpr std::string_view prefix = "thrust::";
    constexpr std::array<std::string_view, 4> others{"raw_", "device", "make_", "get"};
    for (std::size_t at = statement.find(prefix); at != std::string_view::npos;
         at = statement.find(prefix, at + 1)) {
        const std::string_view rest = statement.substr(at + prefix.size());
        const std::string_view name =
            rest.substr(0, rest.find_first_not_of("abcdefghijklmnopqrstuvwxyz_"));
        if (rest.substr(name.size()).starts_with('(') &&
            std::ranges::none_of(
                others, [name](std::string_view other) { return name.starts_with(other); })) {
            const std::string function = std::string(prefix) + std::string(name);
            return withCause(
                std::move(report),
                {function + " runs on the host, but is given device memory",
                 "Thrust chooses where to run by the types of its arguments, unless it is given a "
                 "policy. It takes a raw pointer for one to host memory.",
                 "Pass thrust::device as the first argument, or wrap each device pointer with "
                 "thrust::device_pointer_cast."});
        }
    }
    return report;
}

} // namespace strideview::runtime
