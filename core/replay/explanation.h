#pragma once

#include "core/replay/symbols.h"

#include <span>

namespace strideview {

enum class ValueKind : std::uint8_t {
    Constant,
    /// threadIdx.x or one of its kin, or the result of a call that no data flows into.
    Builtin,
    /// An operator, a conversion or a library function. The label says which.
    Operation,
    /// A variable or a parameter gets the value of the operand. A kernel's parameter has none.
    Assignment,
    /// A cell of global or shared memory gets the value of the operand.
    Store,
    /// A cell is read that no thread of the launch has written before.
    Found,
};

/// One value that a thread has made on the way to the one that is explained.
struct ValueNode {
    std::uint64_t bits = 0;
    /// For a Store or a Found value, the cell's offset in its array.
    std::int64_t offset = 0;
    /// Numbered as Access::thread is.
    std::uint64_t thread = 0;
    /// An index into Explanation::labels, KernelSymbols::variables or KernelSymbols::arrays.
    std::uint32_t subject = noIndex;
    /// Values that the same instruction has made have the same number here.
    std::uint32_t instruction = 0;
    /// An index into KernelSymbols::files, or noIndex in a library's code.
    std::uint32_t file = noIndex;
    std::uint32_t line = 0;
    /// An index into the BlockReplay::steps of the thread's block, or noIndex beyond their limit.
    std::uint32_t step = noIndex;
    /// An index into Explanation::rounds for the innermost loop around it, or noIndex.
    std::uint32_t round = noIndex;
    /// Where its operands start in Explanation::operands.
    std::uint32_t firstOperand = 0;
    std::uint8_t operandCount = 0;
    ValueKind kind = ValueKind::Constant;
    ElementType type = ElementType::Int32;
    /// It has operands, but the explanation has reached its limit and leaves them out.
    bool cutOff : 1 = false;
    /// It is the Store of an atomic.
    bool atomic : 1 = false;
};

/// The value that a loop's counter has in one round.
struct LoopRound {
    std::uint64_t bits = 0;
    std::uint32_t variable = 0;
    /// The round of the loop around this one, which has a lower index, or noIndex.
    std::uint32_t outer = noIndex;
};

struct VariableValue {
    std::uint32_t variable = 0;
    std::uint64_t bits = 0;
};

/// Neighbouring bytes of an array in global memory.
struct SourceRange {
    /// An index into KernelSymbols::arrays.
    std::uint32_t array = 0;
    std::size_t offset = 0;
    std::size_t bytes = 0;
};

/// How one launch has made one value, as a graph of the values that have flowed into it. Those that
/// only steer an address or a branch are left out.
struct Explanation {
    /// The graph is cut off at about this many values. The sources are complete all the same.
    static constexpr std::size_t mostNodes = 300'000;

    std::size_t launchStep = 0;
    KernelSymbols symbols{};
    /// The first is the value that is explained. There are none if the launch has not written the
    /// cell that was asked about.
    std::vector<ValueNode> nodes{};
    std::vector<std::uint32_t> operands{};
    std::vector<std::string> labels{};
    std::vector<LoopRound> rounds{};
    /// For a cell of global memory, the variables that were in scope at its store and had a value.
    std::vector<VariableValue> variables{};
    /// The cells of global memory, as the launch found them, whose values flow into this one. They
    /// are sorted by array and offset.
    std::vector<SourceRange> sources{};

    [[nodiscard]] std::span<const std::uint32_t> operandsOf(const ValueNode& node) const {
        return std::span(operands).subspan(node.firstOperand, node.operandCount);
    }
};

std::string encode(const Explanation& explanation);
/// Throws an Error if the bytes are damaged. Every index in the result is in range.
Explanation decodeExplanation(std::span<const std::byte> bytes);

} // namespace strideview
