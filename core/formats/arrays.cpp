#include "core/formats/arrays.h"

#include "core/base/text.h"
#include "core/matrix/matrix.h"

#include <algorithm>
#include <fmt/format.h>

namespace strideview {
namespace {

bool loads(const ArrayEntry& array) {
    return array.problem.empty();
}

/// "d (5 × 10 float64), names (cell)", those that can be loaded first.
std::string listOf(const std::vector<ArrayEntry>& arrays) {
    constexpr std::size_t mostListed = 50;
    std::vector<std::string> parts;
    for (const bool loadable : {true, false}) {
        for (const ArrayEntry& array : arrays) {
            if (loads(array) == loadable && parts.size() < mostListed) {
                parts.push_back(fmt::format("{} ({}{}{})", printable(array.name), array.shapeText(),
                                            array.axes.empty() ? "" : " ", array.type));
            }
        }
    }
    if (arrays.size() > mostListed) {
        parts.push_back(fmt::format("and {} more", grouped(arrays.size() - mostListed)));
    }
    return fmt::to_string(fmt::join(parts, ", "));
}

} // namespace

std::string ArrayEntry::shapeText() const {
    return fmt::to_string(fmt::join(axes, " × "));
}

std::string problemWithAxes(const std::vector<std::size_t>& axes) {
    try {
        const Shape shape = Shape::fromAxes(axes);
        return shape.elements() == 0 ? "the array is empty: its shape is " + shape.text() : "";
    } catch (const Error& error) {
        return error.what();
    }
}

std::size_t chooseArray(const std::vector<ArrayEntry>& arrays, const std::string& wanted) {
    if (arrays.empty()) {
        throw Error("the file holds no array");
    }
    auto chosen = arrays.begin();
    if (!wanted.empty()) {
        chosen = std::ranges::find(arrays, wanted, &ArrayEntry::name);
        if (chosen == arrays.end()) {
            throw Error(fmt::format("there is no array called '{}'; the file holds {}",
                                    printable(wanted), listOf(arrays)));
        }
    } else if (std::ranges::count_if(arrays, loads) > 1) {
        throw ArrayChoiceNeeded("the file holds several arrays; choose one with --variable NAME: " +
                                    listOf(arrays),
                                arrays);
    } else if (arrays.size() > 1) {
        chosen = std::ranges::find_if(arrays, loads);
        if (chosen == arrays.end()) {
            throw Error("the file holds no matrix of numbers, only " + listOf(arrays));
        }
    }
    if (!loads(*chosen)) {
        throw Error(fmt::format("'{}': {}", printable(chosen->name), chosen->problem));
    }
    return static_cast<std::size_t>(chosen - arrays.begin());
}

void requireNoChoice(const std::string& wanted) {
    if (!wanted.empty()) {
        throw Error(fmt::format("there is no array called '{}': --variable is for files with "
                                "named arrays, such as .npz and .mat",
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
