#include "core/runtime/replay/value_graph.h"

#include <algorithm>

namespace strideview::runtime {

ValueGraph::ValueGraph(const TracedProgram& program) {
    // A usual block then never has its values moved, and untouched pages cost nothing.
    constexpr std::size_t usualNodes = std::size_t{1} << 21;
    m_nodes.reserve(usualNodes);
    m_operands.reserve(2 * usualNodes);
    for (const TracedInstruction& constant :
         std::span(program.instructions, program.instructionCount)) {
        m_nodes.push_back(
            {.bits = constant.number, .type = static_cast<ElementType>(constant.type)});
    }
    m_firstOfBlock = static_cast<ValueId>(m_nodes.size());
}

ValueId ValueGraph::add(const ValueNode& node, std::span<const ValueId> operands) {
    ValueNode& added = m_nodes.emplace_back(node);
    added.firstOperand = static_cast<std::uint32_t>(m_operands.size());
    added.operandCount = static_cast<std::uint8_t>(operands.size());
    for (const ValueId operand : operands) {
        m_operands.push_back(operand);
    }
    return static_cast<ValueId>(m_nodes.size() - 1);
}

std::uint32_t ValueGraph::addRound(LoopRound round) {
    m_rounds.push_back(round);
    return static_cast<std::uint32_t>(m_rounds.size() - 1);
}

ValueId ValueGraph::pack(std::span<const ValueId> bytes) {
    const ValueId highest = bytes.empty() ? 0 : std::ranges::max(bytes);
    const bool uniform =
        std::ranges::all_of(bytes, [highest](ValueId id) { return id == 0 || id == highest; });
    return uniform ? highest : add({.kind = ValueKind::Operation}, bytes);
}

void ValueGraph::spreadMarks() {
    for (auto id = static_cast<ValueId>(m_nodes.size()); id-- > m_firstOfBlock;) {
        for (const ValueId operand :
             isEffective(id) ? operandsOf(id) : std::span<const ValueId>()) {
            markEffective(operand);
        }
    }
}

void ValueGraph::settleSteps(std::span<const std::uint32_t> stepOfPosition) {
    for (ValueNode& node : std::span(m_nodes).subspan(m_firstOfBlock)) {
        node.step = node.step != noIndex ? stepOfPosition[node.step] : noIndex;
    }
}

/// Keeps the rounds of the marked values, and returns the new index of each of this block's rounds.
std::vector<std::uint32_t> ValueGraph::keepRounds() {
    std::vector<std::uint32_t> moved(m_rounds.size() - m_firstRoundOfBlock, noIndex);
    for (const ValueNode& node : std::span(m_nodes).subspan(m_firstOfBlock)) {
        for (std::uint32_t round = node.cutOff ? node.round : noIndex;
             round != noIndex && moved[round - m_firstRoundOfBlock] == noIndex;
             round = m_rounds[round].outer) {
            moved[round - m_firstRoundOfBlock] = 0;
        }
    }
    std::uint32_t next = m_firstRoundOfBlock;
    for (std::size_t index = 0; index < moved.size(); ++index) {
        if (moved[index] != noIndex) {
            LoopRound round = m_rounds[m_firstRoundOfBlock + index];
            round.outer =
                round.outer != noIndex ? moved[round.outer - m_firstRoundOfBlock] : noIndex;
            m_rounds[next] = round;
            moved[index] = next++;
        }
    }
    m_rounds.resize(next);
    return moved;
}

void ValueGraph::keepOnly(std::span<ValueId> kept) {
    for (ValueNode& node : std::span(m_nodes).subspan(m_firstOfBlock)) {
        node.cutOff = false;
    }
    for (const ValueId id : kept) {
        markEffective(id);
    }
    spreadMarks();
    const std::vector<std::uint32_t> movedRounds = keepRounds();

    std::vector<ValueId> moved(m_nodes.size() - m_firstOfBlock);
    const auto newIdOf = [&](ValueId id) {
        return madeByThisBlock(id) ? moved[id - m_firstOfBlock] : id;
    };
    ValueId next = m_firstOfBlock;
    std::size_t nextOperand = m_firstOperandOfBlock;
    for (ValueId id = m_firstOfBlock; id < m_nodes.size(); ++id) {
        if (!isEffective(id)) {
            continue;
        }
        ValueNode node = m_nodes[id];
        node.firstOperand = static_cast<std::uint32_t>(nextOperand);
        node.round =
            node.round != noIndex ? movedRounds[node.round - m_firstRoundOfBlock] : noIndex;
        for (const ValueId operand : operandsOf(id)) {
            m_operands[nextOperand++] = newIdOf(operand);
        }
        m_nodes[next] = node;
        moved[id - m_firstOfBlock] = next++;
    }
    std::ranges::transform(kept, kept.begin(), newIdOf);
    m_nodes.resize(next);
    m_operands.resize(nextOperand);
    m_firstOfBlock = next;
    m_firstOperandOfBlock = nextOperand;
    m_firstRoundOfBlock = static_cast<std::uint32_t>(m_rounds.size());
}

} // namespace strideview::runtime
