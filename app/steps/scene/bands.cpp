#include "app/steps/scene/bands.h"

#include <algorithm>
#include <numeric>

namespace strideview {
namespace {

const std::string& sectionOf(const Trace& trace, BlockId block) {
    return trace.groups()[trace.groupOf(trace.block(block).allocatedAt)].section;
}

/// "jagged · input": the section up to its colon, and the array.
std::string headingOf(const Trace& trace, const Figure& figure) {
    const Block& first = trace.block(figure.lead);
    const std::string& section = sectionOf(trace, figure.lead);
    const std::string heading = section.substr(0, section.find(':'));
    return first.origin ? heading + " · " + trace.array(first.origin->array).name : heading;
}

/// The same array, or else the same shape, on the other side.
bool belongTogether(const Trace& trace, const Figure& a, const Figure& b) {
    const Block& one = trace.block(a.lead);
    const Block& other = trace.block(b.lead);
    return one.onDevice() != other.onDevice() && one.origin == other.origin &&
           a.grid.elements() == b.grid.elements();
}

void put(const Trace& trace, Figure figure, Band& band) {
    std::optional<Figure>& side = trace.block(figure.lead).onDevice() ? band.device : band.host;
    side = std::move(figure);
}

constexpr std::size_t none = tooLarge;

/// The figures that copies went between, those with the most copies between them first.
std::vector<std::pair<std::size_t, std::size_t>> linksOf(const Trace& trace,
                                                         const std::vector<Figure>& figures) {
    std::vector<std::size_t> figureOf(trace.blockCount(), none);
    for (std::size_t index = 0; index < figures.size(); ++index) {
        const auto note = [&](BlockId block) {
            if (block != noBlock) {
                figureOf[indexOf(block)] = index;
            }
        };
        std::ranges::for_each(figures[index].members, note);
        note(figures[index].table);
        note(figures[index].farTable);
    }
    std::map<std::pair<std::size_t, std::size_t>, std::size_t> copies;
    std::vector<std::pair<std::size_t, std::size_t>> links;
    for (const auto& [one, other] : trace.copiedBetween()) {
        const std::pair<std::size_t, std::size_t> link =
            std::minmax(figureOf[indexOf(one)], figureOf[indexOf(other)]);
        if (link.second != none && link.first != link.second && copies[link]++ == 0) {
            links.push_back(link);
        }
    }
    std::ranges::sort(links, {},
                      [&](const auto& link) { return std::pair(none - copies[link], link); });
    return links;
}

/// A function's name stands over the first of its bands, unless one function has them all.
void nameSections(const Trace& trace, std::vector<Band>& bands) {
    std::string_view last;
    std::size_t headings = 0;
    for (Band& band : bands) {
        const std::string& section = sectionOf(trace, band.figures().front()->firstBlock());
        if (section != last && !section.empty()) {
            band.heading = "in " + section;
            last = section;
            ++headings;
        }
    }
    if (headings == 1) {
        std::ranges::for_each(bands, [](Band& band) { band.heading.clear(); });
    }
}

} // namespace

std::vector<const Figure*> Band::figures() const {
    std::vector<const Figure*> both;
    for (const std::optional<Figure>* figure : {&host, &device}) {
        if (*figure) {
            both.push_back(&**figure);
        }
    }
    return both;
}

std::vector<Band> bandsByArray(const Trace& trace, std::vector<Figure> figures) {
    // A figure joins one of the last few bands if that has a partner waiting for it.
    constexpr std::size_t lookBack = 4;
    std::vector<Band> bands;
    for (Figure& figure : figures) {
        std::size_t band = bands.size();
        for (std::size_t index = band - std::min(band, lookBack); index < bands.size(); ++index) {
            const std::vector<const Figure*> there = bands[index].figures();
            if (there.size() == 1 && belongTogether(trace, *there.front(), figure)) {
                band = index;
            }
        }
        if (band == bands.size()) {
            bands.push_back({{}, {}, headingOf(trace, figure)});
        }
        put(trace, std::move(figure), bands[band]);
    }
    return bands;
}

std::vector<Band> bandsByCopies(const Trace& trace, std::vector<Figure> figures) {
    const auto links = linksOf(trace, figures);
    std::vector<std::size_t> partner(figures.size(), none);
    for (const auto& [a, b] : links) {
        if (partner[a] == none && partner[b] == none &&
            trace.block(figures[a].lead).onDevice() != trace.block(figures[b].lead).onDevice()) {
            partner[a] = b;
            partner[b] = a;
        }
    }
    // A figure whose partner is taken stands just under that partner's band.
    std::vector<std::pair<std::size_t, bool>> rank(figures.size());
    for (std::size_t index = 0; index < figures.size(); ++index) {
        rank[index] = {std::min(index, partner[index]), false};
    }
    for (const auto& [a, b] : links) {
        for (const auto& [lone, other] : {std::pair(a, b), std::pair(b, a)}) {
            if (partner[lone] == none && partner[other] != none && !rank[lone].second) {
                rank[lone] = {rank[other].first, true};
            }
        }
    }
    std::vector<std::size_t> order(figures.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t index) { return std::pair(rank[index], index); });

    std::vector<Band> bands;
    for (const std::size_t index : order) {
        if (partner[index] > index) {
            bands.emplace_back();
        }
        put(trace, std::move(figures[index]), bands.back());
    }
    nameSections(trace, bands);
    return bands;
}

} // namespace strideview
