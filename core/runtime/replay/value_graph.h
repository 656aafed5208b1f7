#pragma once

#include "core/replay/explanation.h"
#include "core/runtime/replay/traced_code.h"

namespace strideview::runtime {

/// The values that the traced blocks have made. Each comes after its operands. When a block ends,
/// only those are kept that flow into global memory.
class ValueGraph {
public:
    /// At about 60 bytes each, this is a gigabyte.
    static constexpr std::size_t mostNodes = 16'000'000;

    explicit ValueGraph(const TracedProgram& program);

    [[nodiscard]] bool full() const { return m_nodes.size() + m_rounds.size() >= mostNodes; }
    [[nodiscard]] std::size_t size() const { return m_nodes.size(); }
    [[nodiscard]] const ValueNode& node(ValueId id) const { return m_nodes[id]; }
    [[nodiscard]] std::span<const ValueId> operandsOf(ValueId id) const {
        return std::span(m_operands).subspan(m_nodes[id].firstOperand, m_nodes[id].operandCount);
    }
    [[nodiscard]] const LoopRound& round(std::uint32_t index) const { return m_rounds[index]; }
    [[nodiscard]] bool madeByThisBlock(ValueId id) const { return id >= m_firstOfBlock; }

    ValueId add(const ValueNode& node, std::span<const ValueId> operands);
    std::uint32_t addRound(LoopRound round);

    // A pack stands for a value whose bytes come from several others, as a struct in a register
    // does.

    /// Returns the one value that the bytes come from, or else a pack of them. There are at most
    /// 255.
    ValueId pack(std::span<const ValueId> bytes);
    [[nodiscard]] bool isPack(ValueId id) const {
        return m_nodes[id].kind == ValueKind::Operation && m_nodes[id].instruction == 0;
    }
    /// The value that one byte of a value comes from.
    [[nodiscard]] ValueId byteOf(ValueId id, std::size_t byte) const {
        return !isPack(id) ? id : byte < m_nodes[id].operandCount ? operandsOf(id)[byte] : 0;
    }

    /// The value has had an effect: it is stored in global memory, or it steers something.
    void markEffective(ValueId id) { m_nodes[id].cutOff = true; }
    /// Passes those marks on to the operands in this block. Afterwards, isEffective() tells.
    void spreadMarks();
    [[nodiscard]] bool isEffective(ValueId id) const { return m_nodes[id].cutOff; }

    /// Each of this block's values has had a position in ValueNode::step. This replaces it with its
    /// step.
    void settleSteps(std::span<const std::uint32_t> stepOfPosition);
    /// Ends the block. It drops the values that flow into none of `kept`, and gives those their new
    /// ids.
    void keepOnly(std::span<ValueId> kept);

private:
    std::vector<std::uint32_t> keepRounds();

    /// Within the graph, ValueNode::cutOff serves as the mark of an effective value.
    std::vector<ValueNode> m_nodes;
    std::vector<ValueId> m_operands;
    std::vector<LoopRound> m_rounds;
    ValueId m_firstOfBlock = 0;
    std::size_t m_firstOperandOfBlock = 0;
    std::uint32_t m_firstRoundOfBlock = 0;
};

} // namespace strideview::runtime
