#include "app/steps/scene/table_finder.h"

#include "app/steps/scene/first_filling.h"
#include "app/steps/scene/names.h"

#include <algorithm>

namespace strideview {
namespace {

/// Only this many tables of one name get a figure each, which bounds the length of the picture.
/// Further ones are grouped as repeated allocations.
constexpr std::size_t mostTablesOfOneName = 64;

class TableFinder {
public:
    TableFinder(const Trace& trace, const Forms& forms, UnassignedBlocks& unassigned)
        : m_trace(trace), m_forms(forms), m_unassigned(unassigned) {}

    /// Does nothing unless the allocation turns out to be a table.
    void consider(BlockId table, const std::vector<BytePlace>& targets);
    std::vector<Figure> takeFigures() { return std::move(m_figures); }

private:
    [[nodiscard]] bool sameSide(BlockId a, BlockId b) const {
        return m_trace.block(a).onDevice() == m_trace.block(b).onDevice();
    }
    [[nodiscard]] bool canBeMember(BlockId table, BytePlace target) const;
    [[nodiscard]] bool fitsBeside(BlockId firstMember, BytePlace target) const;
    [[nodiscard]] bool isStructOfMatrices(BlockId table,
                                          const std::vector<BytePlace>& targets) const;
    [[nodiscard]] std::vector<std::size_t> slabStarts(BlockId slab,
                                                      const std::vector<BytePlace>& targets) const;
    void join(Figure& figure, BlockId table, BlockId firstMember,
              const std::vector<BytePlace>& targets);

    const Trace& m_trace;
    const Forms& m_forms;
    UnassignedBlocks& m_unassigned;
    std::vector<Figure> m_figures;
    std::map<BlockId, std::size_t> m_figureByFirstMember;
    std::map<std::string, std::size_t> m_tablesByName;
};

void TableFinder::consider(BlockId table, const std::vector<BytePlace>& targets) {
    const auto first = std::ranges::find_if(
        targets, [&](const BytePlace& target) { return canBeMember(table, target); });
    if (first == targets.end()) {
        return;
    }
    if (const auto known = m_figureByFirstMember.find(first->block);
        known != m_figureByFirstMember.end()) {
        join(m_figures[known->second], table, first->block, targets);
    }
    // A table that shares its first rows with another one may still have rows of its own.
    const auto own = std::find_if(first, targets.end(), [&](const BytePlace& target) {
        return canBeMember(table, target) && m_unassigned.contains(target.block);
    });
    if (own != targets.end() && m_unassigned.contains(table) &&
        !isStructOfMatrices(table, targets) &&
        m_tablesByName[withoutIndices(m_trace.block(table).name)]++ < mostTablesOfOneName) {
        m_figureByFirstMember.emplace(own->block, m_figures.size());
        Figure& figure = m_figures.emplace_back();
        figure.starts = slabStarts(own->block, targets);
        figure.kind = figure.starts.empty() ? FigureKind::Table : FigureKind::Slab;
        join(figure, table, own->block, targets);
    }
}

/// A member holds plain values, and the slot points to its start. The picture has no place for a
/// device table beside host rows, so those are drawn apart.
bool TableFinder::canBeMember(BlockId table, BytePlace target) const {
    return target.block != noBlock && target.offset == 0 &&
           !m_forms.of(target.block).element->hasPointers &&
           (m_forms.of(target.block).shape.rank < 3 ||
            m_trace.block(target.block).allocation.opaque) &&
           (m_trace.block(target.block).onDevice() || !m_trace.block(table).onDevice());
}

/// Rows may differ in length and type. Matrices are drawn as slices, so they must all be alike.
bool TableFinder::fitsBeside(BlockId firstMember, BytePlace target) const {
    if (!canBeMember(firstMember, target) || !sameSide(firstMember, target.block)) {
        return false;
    }
    const BlockForm& a = m_forms.of(firstMember);
    const BlockForm& b = m_forms.of(target.block);
    if (a.shape.rank == 3) { // These are CUDA arrays, of which the last may have fewer layers.
        return a.element == b.element && b.shape.rank == 3 && b.shape.slices <= a.shape.slices &&
               b.shape.rows == a.shape.rows && b.shape.columns == a.shape.columns;
    }
    const bool rows = a.shape.rank < 2 && b.shape.rank < 2 && a.pitchBytes + b.pitchBytes == 0;
    return rows || (a.element == b.element && a.shape == b.shape && a.cells == b.cells &&
                    a.pitchBytes == b.pitchBytes);
}

/// A struct that points to several matrices is not treated as a table, because the matrices would
/// become slices, of which only one is open at a time.
bool TableFinder::isStructOfMatrices(BlockId table, const std::vector<BytePlace>& targets) const {
    const auto isMatrix = [this](const BytePlace& target) {
        return target.block != noBlock && m_forms.of(target.block).shape.rank > 1;
    };
    return m_forms.of(table).isOneElement() && std::ranges::count_if(targets, isMatrix) > 1;
}

/// Returns the value for Figure::starts if each slot points further into `slab` than the one
/// before, and to a whole element. Otherwise the result is empty.
std::vector<std::size_t> TableFinder::slabStarts(BlockId slab,
                                                 const std::vector<BytePlace>& targets) const {
    const BlockForm& form = m_forms.of(slab);
    // In a declared matrix a null slot is an empty row. Anywhere else its meaning is not known.
    const bool allowsEmptyRows = m_trace.block(slab).origin.has_value();
    std::vector<std::size_t> starts;
    std::size_t rows = 0;
    for (std::size_t slot = 0; slot < targets.size(); ++slot) {
        const auto& [block, offset] = targets[slot];
        if (block == noBlock && allowsEmptyRows) {
            continue;
        }
        const std::size_t cell = form.element->cellAt(offset);
        if (block != slab || form.pitchBytes != 0 || offset % form.element->bytes != 0 ||
            cell >= form.cells || (!starts.empty() && cell <= starts.back())) {
            return {};
        }
        starts.resize(slot + 1, cell);
        ++rows;
    }
    starts.resize(targets.size() + 1, form.cells);
    return rows > 1 ? starts : std::vector<std::size_t>();
}

/// Adds a table and its targets to a figure, which can have one table on each side. A second table
/// is added only if it agrees with the first in every slot where both point to something.
void TableFinder::join(Figure& figure, BlockId table, BlockId firstMember,
                       const std::vector<BytePlace>& targets) {
    BlockId& role = sameSide(table, firstMember) ? figure.table : figure.hostTable;
    const bool slab = figure.kind == FigureKind::Slab;
    const auto agrees = [](const BytePlace& target, BlockId member) {
        return target.block == noBlock || member == noBlock || target.block == member;
    };
    const std::size_t shared = std::min(targets.size(), figure.members.size());
    if (role != noBlock || (slab && slabStarts(firstMember, targets) != figure.starts) ||
        !std::ranges::equal(std::span(targets).first(shared),
                            std::span(figure.members).first(shared), agrees)) {
        return;
    }
    role = table;
    m_unassigned.take(table);
    figure.members.resize(std::max(figure.members.size(), targets.size()), noBlock);
    for (std::size_t slot = 0; slot < targets.size(); ++slot) {
        const BytePlace& target = targets[slot];
        if ((fitsBeside(firstMember, target) && m_unassigned.take(target.block)) || slab) {
            figure.members[slot] = target.block;
        }
    }
}

} // namespace

std::vector<Figure> findTables(const Trace& trace, const Forms& forms, UnassignedBlocks& unassigned,
                               const Progress& progress) {
    std::vector<std::pair<BlockId, FirstFilling>> tables;
    unassigned.forEach([&](BlockId block) {
        progress.report(indexOf(block), trace.blockCount());
        const BlockForm& form = forms.of(block);
        const bool lonePointer =
            form.cells == 1 && form.shape.rank == 0 && form.element->isPointer();
        if (form.element->hasPointers && form.pitchBytes == 0 && !lonePointer) {
            tables.emplace_back(block, firstFillingOf(trace, forms, block));
        }
    });
    // Of two tables that point to one row, the one that was filled first gets it.
    std::ranges::sort(tables, {}, [](const auto& table) {
        return std::pair(table.second.completed, table.first);
    });
    TableFinder finder(trace, forms, unassigned);
    for (const auto& [table, filling] : tables) {
        finder.consider(table, filling.targets);
    }
    return finder.takeFigures();
}

} // namespace strideview
