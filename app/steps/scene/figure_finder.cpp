#include "app/steps/scene/figure_finder.h"

#include "app/steps/scene/names.h"
#include "app/steps/scene/pointers.h"
#include "app/steps/scene/table_finder.h"

#include <algorithm>

namespace strideview {
namespace {

/// Two or three allocations with one name are more likely to be different things that one helper
/// function has allocated than the turns of a loop.
constexpr std::size_t fewestRepeated = 4;

Figure groupOf(FigureKind kind, std::vector<BlockId> members) {
    Figure figure;
    figure.kind = kind;
    figure.members = std::move(members);
    return figure;
}

/// Takes `head` and every node of its type that can be reached from it, in breadth-first order.
std::vector<BlockId> takeNodesFrom(BlockId head, const Trace& trace, const Forms& forms,
                                   UnassignedBlocks& unassigned) {
    std::vector<BlockId> nodes{head};
    unassigned.take(head);
    for (std::size_t next = 0; next < nodes.size(); ++next) {
        for (const auto& [block, offset] : targetsOf(trace, forms, nodes[next])) {
            if (block != noBlock && forms.of(block).element == forms.of(head).element &&
                forms.of(block).isOneElement() &&
                trace.block(block).onDevice() == trace.block(head).onDevice() &&
                unassigned.take(block)) {
                nodes.push_back(block);
            }
        }
    }
    return nodes;
}

/// Finds linked lists and trees.
std::vector<Figure> findChains(const Trace& trace, const Forms& forms,
                               UnassignedBlocks& unassigned) {
    const auto isNode = [&](BlockId block) {
        return forms.of(block).element->hasPointers && forms.of(block).isOneElement();
    };
    std::vector<bool> pointedTo(trace.blockCount());
    unassigned.forEach([&](BlockId block) {
        if (!isNode(block)) {
            return;
        }
        for (const BytePlace& target : targetsOf(trace, forms, block)) {
            if (target.block != noBlock &&
                forms.of(target.block).element == forms.of(block).element) {
                pointedTo[indexOf(target.block)] = true;
            }
        }
    });
    std::vector<Figure> chains;
    const auto follow = [&](BlockId head) {
        std::vector<BlockId> nodes = takeNodesFrom(head, trace, forms, unassigned);
        if (nodes.size() > 1) {
            chains.push_back(groupOf(FigureKind::Chain, std::move(nodes)));
        } else {
            unassigned.putBack(head);
        }
    };
    // The first pass starts at the nodes that no other node points to. A ring has no such node, so
    // the second pass starts at any node that is left.
    for (const bool inRing : {false, true}) {
        unassigned.forEach([&](BlockId block) {
            if (isNode(block) && pointedTo[indexOf(block)] == inRing) {
                follow(block);
            }
        });
    }
    return chains;
}

/// Finds allocations that have the same name, type and kind of memory, as a loop makes them.
std::vector<Figure> findRepeated(const Trace& trace, const Forms& forms,
                                 UnassignedBlocks& unassigned) {
    using Key = std::tuple<std::string, const ElementForm*, Side, Storage, std::size_t, std::size_t,
                           std::size_t>;
    std::map<Key, std::vector<BlockId>> runs;
    unassigned.forEach([&](BlockId id) {
        const Block& block = trace.block(id);
        const BlockForm& form = forms.of(id);
        const bool hasRows = form.shape.rank == 2 || form.pitchBytes != 0;
        // Copies of a declared matrix stay apart, so that each can stand beside its counterpart.
        if (form.shape.rank < 3 && !block.origin) {
            runs[{withoutIndices(block.name), form.element, block.allocation.side,
                  block.allocation.storage, form.pitchBytes, hasRows ? form.cells : 0,
                  hasRows ? form.shape.columns : 0}]
                .push_back(id);
        }
    });
    std::vector<Figure> groups;
    for (auto& [key, blocks] : runs) {
        if (blocks.size() >= fewestRepeated) {
            std::ranges::for_each(blocks, [&](BlockId block) { unassigned.take(block); });
            groups.push_back(groupOf(FigureKind::Repeated, std::move(blocks)));
        }
    }
    return groups;
}

} // namespace

std::vector<Figure> findFigures(const Trace& trace, const Forms& forms, UnassignedBlocks unassigned,
                                const Progress& progress) {
    std::vector<Figure> figures = findChains(trace, forms, unassigned);
    std::ranges::move(findTables(trace, forms, unassigned, progress), std::back_inserter(figures));
    std::ranges::move(findRepeated(trace, forms, unassigned), std::back_inserter(figures));
    unassigned.forEach(
        [&](BlockId block) { figures.push_back(groupOf(FigureKind::Single, {block})); });
    for (Figure& figure : figures) {
        figure.takeShape(forms);
        if (const auto& origin = trace.block(figure.firstMember).origin) {
            figure.matrix = origin->array;
        }
    }
    std::ranges::sort(figures, {}, &Figure::firstBlock);
    return figures;
}

} // namespace strideview
