#include "core/formats/chosen_array.h"

#include "core/base/text.h"

#include <algorithm>
#include <fmt/format.h>

namespace strideview {
namespace {

bool loads(const ArrayEntry& array) {
    return array.problem.empty();
}

/// "d (5 × 10 float64)"
std::string summaryOf(const ArrayEntry& array) {
    return fmt::format("{} ({}{}{})", printable(array.name), array.shapeText(),
                       array.axes.empty() ? "" : " ", array.type);
}

/// "d (5 × 10 float64), names (cell)", those that can be loaded first.
std::string listOf(const std::vector<ArrayEntry>& arrays, std::size_t mostListed = 50) {
    std::vector<std::string> parts;
    for (const bool loadable : {true, false}) {
        for (const ArrayEntry& array : arrays) {
            if (loads(array) == loadable && parts.size() < mostListed) {
                parts.push_back(summaryOf(array));
            }
        }
    }
    if (arrays.size() > mostListed) {
        parts.push_back(fmt::format("and {} more", grouped(arrays.size() - mostListed)));
    }
    return fmt::to_string(fmt::join(parts, ", "));
}

/// Whether the user is as likely to have meant `other` as `candidate`, which loads.
bool rivals(const ArrayEntry& other, const ArrayEntry& candidate) {
    if (&other == &candidate || other.role == ArrayRole::Description) {
        return false;
    }
    const std::size_t size = elementsOf(other.axes);
    const std::size_t own = elementsOf(candidate.axes);
    return other.role == ArrayRole::Main || size > own ||
           (loads(other) ? candidate.role != ArrayRole::Main : size == own);
}

/// The array to take when none is named.
std::vector<ArrayEntry>::const_iterator likeliestOf(const std::vector<ArrayEntry>& arrays) {
    auto candidate = std::ranges::find_if(
        arrays, [](const auto& array) { return loads(array) && array.role == ArrayRole::Main; });
    if (candidate == arrays.end()) {
        candidate = std::ranges::find_if(arrays, loads);
    }
    if (candidate == arrays.end()) {
        const auto refused = std::ranges::find_if(
            arrays, [](const auto& array) { return array.role != ArrayRole::Description; });
        throw Error("the file holds no matrix of numbers that can be loaded, only " +
                    listOf(arrays) +
                    (refused == arrays.end()
                         ? ""
                         : fmt::format("; '{}': {}", printable(refused->name), refused->problem)));
    }
    const auto rival =
        std::ranges::find_if(arrays, [&](const auto& other) { return rivals(other, *candidate); });
    if (rival == arrays.end()) {
        return candidate;
    }
    if (std::ranges::count_if(arrays, loads) > 1) {
        throw ArrayChoiceNeeded("the file holds several arrays; choose one with --variable NAME: " +
                                    listOf(arrays),
                                arrays);
    }
    throw ArrayChoiceNeeded(fmt::format("{} cannot be loaded: {}. If you mean {}, name it with "
                                        "--variable",
                                        summaryOf(*rival), rival->problem, summaryOf(*candidate)),
                            arrays);
}

std::string prefixOf(const ArrayEntry& array) {
    return array.name.empty() ? "" : fmt::format("'{}': ", printable(array.name));
}

} // namespace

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
    } else if (arrays.size() > 1) {
        chosen = likeliestOf(arrays);
    }
    if (!loads(*chosen)) {
        throw Error(prefixOf(*chosen) + chosen->problem);
    }
    return static_cast<std::size_t>(chosen - arrays.begin());
}

ChosenArray::ChosenArray(std::vector<ArrayEntry> arrays, const ReadOptions& options)
    : m_arrays(std::move(arrays)),
      m_options(options),
      m_number(chooseArray(m_arrays, options.variable)) {
    const ArrayEntry& array = m_arrays[m_number];
    if (array.untyped && !options.bfloat16) {
        throw ArrayChoiceNeeded(
            prefixOf(array) + "the elements are two bytes without a type (V2), which is how "
                              "NumPy stores bfloat16; if they are that, give --dtype bfloat16",
            m_arrays);
    }
    if (const std::size_t open = axesToChoose(array).size(); open > 0 && options.index.empty()) {
        const std::vector<std::size_t> zeros(open);
        throw ArrayChoiceNeeded(
            fmt::format("{}the array has {} axes ({}), and three can be shown; choose a part, as "
                        "--index {} chooses {}",
                        prefixOf(array), array.axes.size(), array.shapeText(),
                        fmt::join(zeros, ","), subscriptsOf(partOf(array, zeros))),
            m_arrays);
    }
    m_part = partOf(array, options.index);
}

Assembly ChosenArray::assembly(ElementType type) const {
    const bool colour = m_options.preferColour && seemsColour(shape(), type);
    return {shape(), type, m_options.sliceAxis.value_or(colour ? 2 : m_arrays[m_number].sliceAxis)};
}

LoadedMatrix ChosenArray::withOrigin(LoadedMatrix loaded) const {
    if (m_arrays.size() > 1 || !m_arrays[0].name.empty()) {
        loaded.origin.arrays = m_arrays;
        loaded.origin.chosen = m_number;
    }
    if (shape().rank < m_part.axes.size()) {
        loaded.origin.part = m_part;
        loaded.notes.push_back(fmt::format("this is {} of an array of {}", subscriptsOf(m_part),
                                           m_arrays[m_number].shapeText()));
    }
    return loaded;
}

void demoteLighter(std::vector<ArrayEntry>& arrays, const std::vector<std::size_t>& weights) {
    std::size_t heaviest = 0;
    for (std::size_t number = 0; number < arrays.size(); ++number) {
        heaviest = std::max(heaviest, loads(arrays[number]) ? weights[number] : 0);
    }
    for (std::size_t number = 0; number < arrays.size(); ++number) {
        ArrayEntry& array = arrays[number];
        if (!loads(array) && array.role == ArrayRole::Main && weights[number] < heaviest) {
            array.role = ArrayRole::Description;
        }
    }
}

std::string noteOnOthers(const std::vector<ArrayEntry>& arrays, std::size_t chosen) {
    std::vector<ArrayEntry> others = arrays;
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(chosen));
    const std::string name = printable(arrays[chosen].name);
    return (std::ranges::any_of(others, loads) ? fmt::format("this is '{}'", name)
                                               : fmt::format("only '{}' can be loaded", name)) +
           "; the file also holds " + listOf(others, 5);
}

} // namespace strideview
