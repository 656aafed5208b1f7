#include "app/steps/scene/bands.h"

#include <algorithm>
#include <numeric>

namespace strideview {
namespace {

constexpr std::size_t noFigure = tooLarge;

/// The indices of two figures, the lower one first.
using FigurePair = std::pair<std::size_t, std::size_t>;

bool onDevice(const Trace& trace, const Figure& figure) {
    return trace.block(figure.firstMember).onDevice();
}

/// Returns the pairs of figures that copies went between, ordered by how many pairs of their
/// allocations were copied. A copy from one declared matrix to another does not count: an
/// iteration may leave its result in the allocation that held its input.
std::vector<FigurePair> copiedPairs(const Trace& trace, const std::vector<Figure>& figures) {
    std::vector<std::size_t> figureOf(trace.blockCount(), noFigure);
    for (std::size_t index = 0; index < figures.size(); ++index) {
        const auto note = [&](BlockId block) {
            if (block != noBlock) {
                figureOf[indexOf(block)] = index;
            }
        };
        std::ranges::for_each(figures[index].members, note);
        note(figures[index].table);
        note(figures[index].hostTable);
    }
    std::map<FigurePair, std::size_t> copies;
    std::vector<FigurePair> pairs;
    for (const auto& [one, other] : trace.copiedBetween()) {
        const FigurePair pair = std::minmax(figureOf[indexOf(one)], figureOf[indexOf(other)]);
        if (pair.second != noFigure && pair.first != pair.second &&
            figures[pair.first].matrix == figures[pair.second].matrix && copies[pair]++ == 0) {
            pairs.push_back(pair);
        }
    }
    std::ranges::sort(pairs, {}, [&](const FigurePair& pair) {
        return std::pair(tooLarge - copies[pair], pair);
    });
    return pairs;
}

/// Returns for each figure the one that stands beside it, or noFigure. Copies decide first. A
/// figure that is left over then pairs with the previous figure of its matrix.
std::vector<std::size_t> findPartners(const Trace& trace, const std::vector<Figure>& figures,
                                      const std::vector<FigurePair>& copied) {
    std::vector<std::size_t> partner(figures.size(), noFigure);
    const auto tryToPair = [&](std::size_t a, std::size_t b) {
        if (partner[a] == noFigure && partner[b] == noFigure &&
            onDevice(trace, figures[a]) != onDevice(trace, figures[b])) {
            partner[a] = b;
            partner[b] = a;
        }
    };
    for (const auto& [a, b] : copied) {
        tryToPair(a, b);
    }
    std::map<ArrayId, std::size_t> latest;
    for (std::size_t index = 0; index < figures.size(); ++index) {
        if (const auto& matrix = figures[index].matrix) {
            const std::size_t previous =
                std::exchange(latest.try_emplace(*matrix, index).first->second, index);
            if (holdSameElements(trace, figures[previous], figures[index])) {
                tryToPair(previous, index);
            }
        }
    }
    return partner;
}

/// Returns the indices of the figures from top to bottom, with partners next to each other. A
/// figure that was copied to or from a pair, and has no partner itself, comes just after that pair.
std::vector<std::size_t> verticalOrder(const std::vector<std::size_t>& partner,
                                       const std::vector<FigurePair>& copied) {
    std::vector<std::pair<std::size_t, bool>> rank(partner.size());
    for (std::size_t index = 0; index < partner.size(); ++index) {
        rank[index] = {std::min(index, partner[index]), false};
    }
    for (const auto& [a, b] : copied) {
        for (const auto& [lone, other] : {std::pair(a, b), std::pair(b, a)}) {
            if (partner[lone] == noFigure && partner[other] != noFigure && !rank[lone].second) {
                rank[lone] = {rank[other].first, true};
            }
        }
    }
    std::vector<std::size_t> order(partner.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t index) { return std::pair(rank[index], index); });
    return order;
}

/// A band of a declared matrix is headed by its section, up to any colon, and the matrix's name:
/// "jagged · input". Any other band is headed "in main" if its section differs from the one above,
/// unless all bands have the same section.
void addHeadings(const Trace& trace, std::vector<Band>& bands) {
    std::string_view above;
    std::size_t changes = 0;
    for (Band& band : bands) {
        const Figure& figure = *band.figures().front();
        const std::size_t step = trace.block(figure.firstBlock()).allocatedAt;
        const std::string& section = trace.groups()[trace.groupOf(step)].section;
        if (figure.matrix) {
            const std::string& name = trace.array(*figure.matrix).name;
            band.heading = section.substr(0, section.find(':')) + " · " + name;
        }
        if (section != above && !section.empty()) {
            band.heading = figure.matrix ? band.heading : "in " + section;
            above = section;
            ++changes;
        }
    }
    for (Band& band : bands) {
        if (changes == 1 && !band.figures().front()->matrix) {
            band.heading.clear();
        }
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

bool holdSameElements(const Trace& trace, const Figure& a, const Figure& b) {
    return a.matrix && trace.block(a.firstMember).origin == trace.block(b.firstMember).origin &&
           a.grid.elements() == b.grid.elements();
}

std::vector<Band> arrangeInBands(const Trace& trace, std::vector<Figure> figures) {
    const std::vector<FigurePair> copied = copiedPairs(trace, figures);
    const std::vector<std::size_t> partner = findPartners(trace, figures, copied);
    std::vector<Band> bands;
    for (const std::size_t index : verticalOrder(partner, copied)) {
        if (partner[index] > index) { // It is the first of a pair, or has no partner.
            bands.emplace_back();
        }
        std::optional<Figure>& side =
            onDevice(trace, figures[index]) ? bands.back().device : bands.back().host;
        side = std::move(figures[index]);
    }
    addHeadings(trace, bands);
    return bands;
}

} // namespace strideview
