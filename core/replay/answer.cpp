#include "core/replay/answer.h"

#include "core/base/text.h"

#include <algorithm>
#include <fmt/format.h>
#include <map>

namespace strideview {

std::vector<SourceElements> sourcesOf(const Trace& trace, const Explanation& explanation) {
    std::map<std::pair<BlockId, std::uint32_t>, SourceElements> arrays;
    for (const SourceRange& range : explanation.sources) {
        const KernelArray& array = explanation.symbols.arrays[range.array];
        const auto elementOf = [&](std::size_t offset) {
            return array.block != noBlock ? elementAt(trace, array.block, offset)
                                          : offset / elementBytes(array.type);
        };
        std::vector<std::size_t>& elements =
            arrays
                .try_emplace({array.block, range.array},
                             SourceElements{arrayName(trace, array), array.block})
                .first->second.elements;
        const std::size_t last = elementOf(range.offset + range.bytes - 1);
        for (std::size_t element = elementOf(range.offset); element <= last; ++element) {
            if (elements.empty() || elements.back() < element) {
                elements.push_back(element);
            }
        }
    }
    std::vector<SourceElements> sources;
    sources.reserve(arrays.size());
    for (auto& [key, source] : arrays) {
        sources.push_back(std::move(source));
    }
    return sources;
}

std::string sourcesText(const Trace& trace, const Answer& answer) {
    if (!answer.explanation) {
        return "No kernel has written it";
    }
    // The rows of a jagged array are counted together.
    std::vector<std::pair<std::string, std::size_t>> counts;
    const std::vector<SourceElements> sources = sourcesOf(trace, *answer.explanation);
    for (const SourceElements& source : sources) {
        const std::string name = source.name.ends_with(']') && sources.size() > 3
                                     ? "the rows of " + source.name.substr(0, source.name.find('['))
                                     : source.name;
        const auto known =
            std::ranges::find(counts, name, &std::pair<std::string, std::size_t>::first);
        (known != counts.end() ? *known : counts.emplace_back(name, 0)).second +=
            source.elements.size();
    }
    if (counts.empty()) {
        return "Made from no cell of global memory";
    }
    std::string text =
        fmt::format("Made from {} of {}", counted(counts[0].second, "cell"), counts[0].first);
    for (std::size_t index = 1; index < counts.size(); ++index) {
        text += fmt::format("{} {} of {}", index + 1 == counts.size() ? " and" : ",",
                            grouped(counts[index].second), counts[index].first);
    }
    return text;
}

} // namespace strideview
