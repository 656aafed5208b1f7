// Tables, and the rows or the slab that they point to.

#include "app/steps/scene/figure_finder.h"
#include "app/steps/scene/pointers.h"

#include <algorithm>

namespace strideview {
namespace {

/// Further tables of one name are drawn as like blocks, so that the picture has an end.
constexpr std::size_t mostLikeTables = 64;

} // namespace

void FigureFinder::addTables(const Progress& progress) {
    forEachFree([&](BlockId block) {
        progress.report(indexOf(block), m_taken.size());
        addTable(block);
    });
}

void FigureFinder::addTable(BlockId table) {
    const BlockForm& form = m_forms.of(table);
    const bool loneVariable = form.cells == 1 && form.shape.rank == 0 && form.element->isPointer();
    if (form.pitchBytes != 0 || loneVariable) {
        return;
    }
    const std::vector<BytePlace> targets = targetsOf(m_trace, m_forms, table);
    const auto first = std::ranges::find_if(
        targets, [&](const BytePlace& target) { return canLead(table, target); });
    if (first == targets.end()) {
        return;
    }
    const BlockId lead = first->block;
    const auto known = m_byLead.find(lead);
    if (known != m_byLead.end()) {
        join(m_figures[known->second], table, lead, targets);
    } else if (isFree(lead) && !holdsSeveralMatrices(table, targets) &&
               m_tablesNamed[stemOf(m_trace.block(table).name)]++ < mostLikeTables) {
        m_byLead.emplace(lead, m_figures.size());
        Figure& figure = m_figures.emplace_back();
        figure.starts = slabStarts(lead, targets);
        figure.kind = figure.starts.empty() ? FigureKind::Table : FigureKind::Slab;
        join(figure, table, lead, targets);
    }
}

/// The picture has no place for a device table of host rows.
bool FigureFinder::canLead(BlockId table, BytePlace target) const {
    return target.block != noBlock && target.offset == 0 &&
           !m_forms.of(target.block).element->hasPointers &&
           (m_forms.of(target.block).shape.rank < 3 ||
            m_trace.block(target.block).allocation.opaque) &&
           (m_trace.block(target.block).onDevice() || !m_trace.block(table).onDevice());
}

bool FigureFinder::fitsBeside(BlockId lead, BytePlace target) const {
    if (!canLead(lead, target) || !sameSide(lead, target.block)) {
        return false;
    }
    const BlockForm& a = m_forms.of(lead);
    const BlockForm& b = m_forms.of(target.block);
    if (a.shape.rank == 3) { // of CUDA arrays, the last may have fewer layers
        return a.element == b.element && b.shape.rank == 3 && b.shape.slices <= a.shape.slices &&
               b.shape.rows == a.shape.rows && b.shape.columns == a.shape.columns;
    }
    const bool rows = a.shape.rank < 2 && b.shape.rank < 2 && a.pitchBytes + b.pitchBytes == 0;
    return rows || (a.element == b.element && a.shape == b.shape && a.cells == b.cells &&
                    a.pitchBytes == b.pitchBytes);
}

/// As slices, a struct's matrices could only be seen one at a time.
bool FigureFinder::holdsSeveralMatrices(BlockId table,
                                        const std::vector<BytePlace>& targets) const {
    const BlockForm& form = m_forms.of(table);
    return isNode(form) && std::ranges::count_if(targets, [this](const BytePlace& target) {
                               return target.block != noBlock &&
                                      m_forms.of(target.block).shape.rank > 1;
                           }) > 1;
}

/// Empty unless the slots point ever further into `slab`, each to a whole element. In a
/// built-in layout, a null slot is an empty row.
std::vector<std::size_t> FigureFinder::slabStarts(BlockId slab,
                                                  const std::vector<BytePlace>& targets) const {
    const BlockForm& form = m_forms.of(slab);
    const bool builtIn = m_trace.block(slab).origin.has_value();
    std::vector<std::size_t> starts;
    std::size_t rows = 0;
    for (std::size_t slot = 0; slot < targets.size(); ++slot) {
        const auto& [block, offset] = targets[slot];
        if (block == noBlock && builtIn) {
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

/// A second table joins if it agrees with the first wherever both lead somewhere.
void FigureFinder::join(Figure& figure, BlockId table, BlockId lead,
                        const std::vector<BytePlace>& targets) {
    BlockId& role = sameSide(table, lead) ? figure.table : figure.farTable;
    const bool slab = figure.kind == FigureKind::Slab;
    const auto agrees = [](const BytePlace& target, BlockId member) {
        return target.block == noBlock || member == noBlock || target.block == member;
    };
    const std::size_t shared = std::min(targets.size(), figure.members.size());
    if (role != noBlock || (slab && slabStarts(lead, targets) != figure.starts) ||
        !std::ranges::equal(std::span(targets).first(shared),
                            std::span(figure.members).first(shared), agrees)) {
        return;
    }
    role = table;
    take(table);
    figure.members.resize(std::max(figure.members.size(), targets.size()), noBlock);
    for (std::size_t slot = 0; slot < targets.size(); ++slot) {
        const BytePlace& target = targets[slot];
        if ((fitsBeside(lead, target) && take(target.block)) || slab) {
            figure.members[slot] = target.block;
        }
    }
}

} // namespace strideview
