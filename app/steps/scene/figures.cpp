#include "app/steps/scene/figures.h"

#include "core/layout/layout.h"
#include "core/trace/narration.h"

#include <algorithm>
#include <cstring>
#include <map>

namespace strideview {
namespace {

/// For each slot, once the table is complete, the block that starts at its address.
std::vector<BlockId> targetsOf(const Trace& trace, BlockId table) {
    const Block& block = trace.block(table);
    const std::optional<std::size_t> step = block.history.lastStep();
    const std::size_t slots = block.shape.elements();
    if (!holdsPointers(trace, block) || !step || block.shape.rank > 1 || slots > maxTableSlots) {
        return {};
    }
    const Contents contents = trace.read(table, 0, slots * sizeof(Address), {*step});
    std::vector<BlockId> targets(slots, noBlock);
    for (std::size_t slot = 0; slot < slots; ++slot) {
        Address address = 0;
        std::memcpy(&address, &contents.bytes[slot * sizeof address], sizeof address);
        const BlockId target = trace.blockAt(address, *step);
        if (target != noBlock && trace.block(target).allocation.address == address) {
            targets[slot] = target;
        }
    }
    return targets;
}

bool alike(const Block& a, const Block& b) {
    return a.type == b.type && a.shape == b.shape && a.onDevice() == b.onDevice() &&
           a.allocation.pitchBytes == b.allocation.pitchBytes;
}

void shapeFigure(const Trace& trace, Figure& figure) {
    const Block& block = trace.block(figure.members.front());
    Shape shape = block.shape;
    figure.pointers = holdsPointers(trace, block);
    if (block.type) {
        const Type& type = trace.type(*block.type);
        if (type.kind == TypeKind::Scalar || figure.pointers) {
            figure.cellBytes = type.bytes;
            figure.scalar = type.scalar;
        } else {
            shape.columns *= type.bytes; // anything else is shown as its bytes
        }
    }
    if (figure.pointers && shape.rank <= 1 && block.allocation.pitchBytes == 0) {
        shape = Shape::matrix(shape.columns, 1);
    }
    figure.rowsPerMember = shape.totalRows();
    figure.grid = shape;
    if (figure.isFamily()) {
        const std::size_t count = figure.members.size();
        figure.grid = shape.rank <= 1 ? Shape::matrix(count, shape.columns)
                                      : Shape::stack(count, shape.rows, shape.columns);
    }
    figure.pitchBytes = std::max(block.allocation.pitchBytes, figure.widthBytes());
}

class FigureFinder {
public:
    explicit FigureFinder(const Trace& trace) : m_trace(trace), m_taken(trace.blockCount()) {}

    void addTable(BlockId table) {
        std::vector<BlockId> targets = targetsOf(m_trace, table);
        if (targets.empty() || targets.front() == noBlock) {
            return;
        }
        const Block& first = m_trace.block(targets.front());
        const bool far = first.onDevice() != m_trace.block(table).onDevice();
        if (holdsPointers(m_trace, first) || first.shape.rank > 2 || (far && !first.onDevice())) {
            return;
        }
        const auto [entry, isNew] = m_byFirstMember.try_emplace(targets.front());
        Figure& figure = entry->second;
        if (isNew && take(targets.front())) {
            for (BlockId& target : std::span(targets).subspan(1)) {
                const bool joins =
                    target != noBlock && alike(first, m_trace.block(target)) && take(target);
                target = joins ? target : noBlock;
            }
            figure.members = targets;
        }
        BlockId& role = far ? figure.farTable : figure.table;
        if (role == noBlock && figure.members == targets) {
            role = table;
            take(table);
        }
    }

    std::vector<Figure> finish() {
        std::vector<std::pair<BlockId, Figure>> found;
        for (auto& [first, figure] : m_byFirstMember) {
            if (!figure.members.empty()) {
                found.emplace_back(firstBlockOf(figure), std::move(figure));
            }
        }
        for (std::size_t index = 0; index < m_taken.size(); ++index) {
            if (const auto id = static_cast<BlockId>(index); take(id)) {
                found.emplace_back(id, Figure()).second.members = {id};
            }
        }
        std::ranges::sort(found, {}, &std::pair<BlockId, Figure>::first);
        std::vector<Figure> figures;
        for (auto& [first, figure] : found) {
            shapeFigure(m_trace, figure);
            figures.push_back(std::move(figure));
        }
        return figures;
    }

private:
    bool take(BlockId block) {
        const bool wasFree = !m_taken[indexOf(block)];
        m_taken[indexOf(block)] = true;
        return wasFree;
    }

    const Trace& m_trace;
    std::vector<bool> m_taken;
    std::map<BlockId, Figure> m_byFirstMember;
};

} // namespace

BlockId firstBlockOf(const Figure& figure) {
    return std::min({figure.table, figure.farTable, figure.members.front()});
}

std::vector<Figure> findFigures(const Trace& trace, const Progress& progress) {
    FigureFinder finder(trace);
    for (std::size_t index = 0; index < trace.blockCount(); ++index) {
        progress.report(index, trace.blockCount());
        finder.addTable(static_cast<BlockId>(index));
    }
    return finder.finish();
}

} // namespace strideview
