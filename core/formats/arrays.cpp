#include "core/formats/arrays.h"

#include <algorithm>
#include <fmt/format.h>

namespace strideview {

std::string ArrayEntry::shapeText() const {
    return fmt::to_string(fmt::join(axes, " × "));
}

std::string problemWithAxes(const std::vector<std::size_t>& axes) {
    return std::ranges::count(axes, 0) > 0
               ? fmt::format("the array is empty: its shape is {}", fmt::join(axes, " × "))
               : "";
}

void requireNoChoice(const std::string& wanted) {
    if (!wanted.empty()) {
        throw Error(fmt::format("there is no array called '{}': --variable is for files with "
                                "named arrays, such as .npz, .mat and .h5",
                                printable(wanted)));
    }
}

std::string printable(std::string name) {
    constexpr std::size_t longest = 100;
    if (name.size() > longest) {
        name.replace(longest, std::string::npos, "…");
    }
    std::ranges::replace_if(name, [](unsigned char c) { return c < ' ' || c == 127; }, '?');
    return name;
}

} // namespace strideview
