#pragma once

#include "app/steps/scene/figure.h"

namespace strideview {

/// Gathers blocks into figures, from their types and the bytes of their pointers alone. Each call
/// takes only blocks that are still free.
class FigureFinder {
public:
    /// The `taken` blocks go into no figure.
    FigureFinder(const Trace& trace, const Forms& forms, std::vector<bool> taken)
        : m_trace(trace), m_forms(forms), m_taken(std::move(taken)) {}

    void addChains();
    void addTables(const Progress& progress);
    void addAlike();
    /// Each block that is left stands alone. In the order in which the figures first appear.
    std::vector<Figure> finish();

private:
    static bool isNode(const BlockForm& form) {
        return form.shape.rank < 2 && form.cells == form.element->parts.size();
    }
    /// "cube[][]" for cube[1][2].
    static std::string stemOf(const std::string& name);

    [[nodiscard]] bool isFree(BlockId block) const { return !m_taken[indexOf(block)]; }
    [[nodiscard]] bool sameSide(BlockId a, BlockId b) const {
        return m_trace.block(a).onDevice() == m_trace.block(b).onDevice();
    }

    bool take(BlockId block) {
        const bool wasFree = isFree(block);
        m_taken[indexOf(block)] = true;
        return wasFree;
    }

    template <class Visit>
    void forEachFree(const Visit& visit) {
        for (std::size_t index = 0; index < m_taken.size(); ++index) {
            if (!m_taken[index]) {
                visit(static_cast<BlockId>(index));
            }
        }
    }

    void add(FigureKind kind, std::vector<BlockId> members);
    void addChain(BlockId head);

    void addTable(BlockId table);
    [[nodiscard]] bool canLead(BlockId table, BytePlace target) const;
    [[nodiscard]] bool fitsBeside(BlockId lead, BytePlace target) const;
    [[nodiscard]] bool holdsSeveralMatrices(BlockId table,
                                            const std::vector<BytePlace>& targets) const;
    [[nodiscard]] std::vector<std::size_t> slabStarts(BlockId slab,
                                                      const std::vector<BytePlace>& targets) const;
    void join(Figure& figure, BlockId table, BlockId lead, const std::vector<BytePlace>& targets);

    const Trace& m_trace;
    const Forms& m_forms;
    std::vector<bool> m_taken;
    std::vector<Figure> m_figures;
    std::map<BlockId, std::size_t> m_byLead;
    std::map<std::string, std::size_t> m_tablesNamed;
};

} // namespace strideview
