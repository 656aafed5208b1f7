#include "core/runtime/replay/explanation_builder.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <map>
#include <unordered_map>

namespace strideview::runtime {
namespace {

std::vector<SourceRange> sourceRanges(const ValueGraph& graph, ValueId root,
                                      const KernelSymbols& symbols) {
    std::vector<bool> flows(root + 1);
    flows[root] = true;
    std::vector<SourceRange> cells;
    for (ValueId id = root; id > 0; --id) {
        if (!flows[id]) {
            continue;
        }
        for (const ValueId operand : graph.operandsOf(id)) {
            flows[operand] = true;
        }
        const ValueNode& node = graph.node(id);
        const auto offset = static_cast<std::size_t>(node.offset);
        if (node.kind == ValueKind::Found &&
            symbols.arrays[node.subject].space == MemorySpace::Global &&
            offset < symbols.arrays[node.subject].bytes) {
            cells.push_back(
                {node.subject, offset,
                 std::min(elementBytes(node.type), symbols.arrays[node.subject].bytes - offset)});
        }
    }
    std::ranges::sort(cells, {},
                      [](const SourceRange& cell) { return std::pair(cell.array, cell.offset); });
    std::vector<SourceRange> ranges;
    for (const SourceRange& cell : cells) {
        SourceRange* last = ranges.empty() ? nullptr : &ranges.back();
        if (last != nullptr && last->array == cell.array &&
            cell.offset <= last->offset + last->bytes) {
            last->bytes = std::max(last->bytes, cell.offset + cell.bytes - last->offset);
        } else {
            ranges.push_back(cell);
        }
    }
    return ranges;
}

/// Copies the values nearest to the root. Formulas, the earlier rounds of a loop and the way of a
/// NaN count as no distance, so that what the tree shows first is whole.
class NodeCopier {
public:
    NodeCopier(const TracedProgram& program, const ValueGraph& graph, Explanation& explanation)
        : m_program(program), m_graph(graph), m_explanation(explanation) {}

    void run(ValueId root) {
        copyOf(root, 0);
        while (!m_waiting.empty()) {
            const Waiting next = m_waiting.front();
            m_waiting.pop_front();
            const bool inFormula = m_graph.node(next.id).kind == ValueKind::Operation;
            if (m_explanation.nodes.size() < Explanation::mostNodes + (inFormula ? 1000 : 0)) {
                addOperands(next);
            }
        }
    }

private:
    struct Waiting {
        ValueId id;
        /// The instruction of the assignment or store in whose formula it stands.
        std::uint32_t statement;
    };

    void addOperands(const Waiting& waiting) {
        const std::span<const ValueId> all = m_graph.operandsOf(waiting.id);
        std::vector<ValueId> operands(all.begin(), all.end());
        if (m_graph.isPack(waiting.id)) {
            std::erase(operands, 0U);
            operands.erase(std::ranges::unique(operands).begin(), operands.end());
        }
        const auto first = static_cast<std::uint32_t>(m_explanation.operands.size());
        for (const ValueId operand : operands) {
            m_explanation.operands.push_back(copyOf(operand, waiting.statement));
        }
        ValueNode& node = m_explanation.nodes[m_copies.at(waiting.id)];
        node.firstOperand = first;
        node.operandCount = static_cast<std::uint8_t>(operands.size());
        node.cutOff = false;
    }

    std::uint32_t copyOf(ValueId id, std::uint32_t statement) {
        const auto [entry, isNew] =
            m_copies.try_emplace(id, static_cast<std::uint32_t>(m_explanation.nodes.size()));
        if (!isNew) {
            return entry->second;
        }
        ValueNode node = m_graph.node(id);
        const bool formula = node.kind == ValueKind::Operation;
        if (id == 0) {
            node.kind = ValueKind::Builtin;
            node.subject = labelOf("?");
        } else if (formula || node.kind == ValueKind::Builtin) {
            node.subject = labelOf(
                m_graph.isPack(id) ? "bytes" : m_program.instructions[node.instruction].text);
        }
        node.cutOff = node.operandCount != 0;
        node.firstOperand = node.operandCount = 0;
        node.round = roundOf(node.round);
        if (node.cutOff) {
            const bool near = formula || std::isnan(valueOf(node.type, node.bits)) ||
                              (node.instruction == statement &&
                               m_explanation.nodes.size() < Explanation::mostNodes / 2);
            const Waiting waiting{id, formula ? statement : node.instruction};
            near ? m_waiting.push_front(waiting) : m_waiting.push_back(waiting);
        }
        m_explanation.nodes.push_back(node);
        return entry->second;
    }

    std::uint32_t labelOf(std::string_view text) {
        const auto [entry, isNew] =
            m_labels.try_emplace(text, static_cast<std::uint32_t>(m_explanation.labels.size()));
        if (isNew) {
            m_explanation.labels.emplace_back(text);
        }
        return entry->second;
    }

    std::uint32_t roundOf(std::uint32_t index) {
        if (index == noIndex) {
            return noIndex;
        }
        if (const auto known = m_rounds.find(index); known != m_rounds.end()) {
            return known->second;
        }
        LoopRound round = m_graph.round(index);
        round.outer = roundOf(round.outer);
        m_explanation.rounds.push_back(round);
        return m_rounds[index] = static_cast<std::uint32_t>(m_explanation.rounds.size() - 1);
    }

    const TracedProgram& m_program;
    const ValueGraph& m_graph;
    Explanation& m_explanation;
    std::deque<Waiting> m_waiting;
    std::unordered_map<ValueId, std::uint32_t> m_copies;
    std::unordered_map<std::uint32_t, std::uint32_t> m_rounds;
    std::map<std::string_view, std::uint32_t> m_labels;
};

} // namespace

void explainValue(const TracedProgram& program, const ValueGraph& graph, ValueId root,
                  Explanation& explanation) {
    explanation.sources = sourceRanges(graph, root, explanation.symbols);
    NodeCopier(program, graph, explanation).run(root);
}

} // namespace strideview::runtime
