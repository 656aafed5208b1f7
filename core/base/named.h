#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace strideview {

// Look-ups over a list of enumerators for which nameOf() is defined.

template <class Values>
std::optional<typename Values::value_type> findNamed(const Values& values, std::string_view name) {
    for (const auto value : values) {
        if (nameOf(value) == name) {
            return value;
        }
    }
    return std::nullopt;
}

template <class Values>
std::vector<std::string> namesOf(const Values& values) {
    std::vector<std::string> names;
    names.reserve(values.size());
    for (const auto value : values) {
        names.emplace_back(nameOf(value));
    }
    return names;
}

} // namespace strideview
