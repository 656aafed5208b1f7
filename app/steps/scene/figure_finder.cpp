#include "app/steps/scene/figure_finder.h"

#include "app/steps/scene/pointers.h"

#include <algorithm>

namespace strideview {
namespace {

/// Fewer like blocks are likelier to be different things that one helper function named.
constexpr std::size_t fewestAlike = 4;

} // namespace

std::string FigureFinder::stemOf(const std::string& name) {
    std::string stem;
    for (const char letter : name) {
        if (!stem.ends_with('[') || letter < '0' || letter > '9') {
            stem += letter;
        }
    }
    return stem;
}

void FigureFinder::add(FigureKind kind, std::vector<BlockId> members) {
    Figure& figure = m_figures.emplace_back();
    figure.kind = kind;
    figure.members = std::move(members);
}

void FigureFinder::addChain(BlockId head) {
    const BlockForm& form = m_forms.of(head);
    if (!isFree(head) || !form.element->hasPointers || !isNode(form)) {
        return;
    }
    std::vector<BlockId> nodes{head};
    take(head);
    for (std::size_t next = 0; next < nodes.size(); ++next) {
        for (const auto& [block, offset] : targetsOf(m_trace, m_forms, nodes[next])) {
            if (block != noBlock && m_forms.of(block).element == form.element &&
                isNode(m_forms.of(block)) && sameSide(head, block) && take(block)) {
                nodes.push_back(block);
            }
        }
    }
    if (nodes.size() > 1) {
        add(FigureKind::Chain, std::move(nodes));
    } else {
        m_taken[indexOf(head)] = false;
    }
}

/// From the nodes that no other points to; what is left is rings.
void FigureFinder::addChains() {
    std::vector<bool> pointedTo(m_taken.size());
    forEachFree([&](BlockId block) {
        if (!isNode(m_forms.of(block))) {
            return;
        }
        for (const BytePlace& target : targetsOf(m_trace, m_forms, block)) {
            if (target.block != noBlock &&
                m_forms.of(target.block).element == m_forms.of(block).element) {
                pointedTo[indexOf(target.block)] = true;
            }
        }
    });
    for (const bool inner : {false, true}) {
        forEachFree([&](BlockId block) {
            if (pointedTo[indexOf(block)] == inner) {
                addChain(block);
            }
        });
    }
}

void FigureFinder::addAlike() {
    using Key = std::tuple<std::string, const ElementForm*, Side, Storage, std::size_t, std::size_t,
                           std::size_t>;
    std::map<Key, std::vector<BlockId>> runs;
    forEachFree([&](BlockId id) {
        const Block& block = m_trace.block(id);
        const BlockForm& form = m_forms.of(id);
        const bool matrix = form.shape.rank == 2 || form.pitchBytes != 0;
        if (form.shape.rank < 3) {
            runs[{stemOf(block.name), form.element, block.allocation.side, block.allocation.storage,
                  form.pitchBytes, matrix ? form.cells : 0, matrix ? form.shape.columns : 0}]
                .push_back(id);
        }
    });
    for (auto& [key, blocks] : runs) {
        if (blocks.size() >= fewestAlike) {
            std::ranges::for_each(blocks, [this](BlockId block) { take(block); });
            add(FigureKind::Alike, std::move(blocks));
        }
    }
}

std::vector<Figure> FigureFinder::finish() {
    forEachFree([this](BlockId block) { add(FigureKind::Single, {block}); });
    for (Figure& figure : m_figures) {
        figure.takeShape(m_forms);
    }
    std::ranges::sort(m_figures, {}, &Figure::firstBlock);
    return std::move(m_figures);
}

} // namespace strideview
