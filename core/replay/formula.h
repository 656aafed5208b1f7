#pragma once

#include "core/replay/explanation.h"
#include "core/replay/file_clause.h"
#include "core/trace/trace.h"

namespace strideview {

/// Words the values of one explanation.
class Formulas {
public:
    /// All three must outlive it.
    Formulas(const Trace& trace, const Launch& launch, const Explanation& explanation)
        : m_trace(trace), m_launch(launch), m_explanation(explanation) {}

    [[nodiscard]] const ValueNode& node(std::uint32_t index) const {
        return m_explanation.nodes[index];
    }
    /// "line 12", or "line 12 of kernels.cu" outside the program's first file.
    [[nodiscard]] std::string lineOf(const ValueNode& value) const {
        return "line " + std::to_string(value.line) +
               fileClause(m_trace, m_explanation.symbols.place(value.file, value.line));
    }
    /// "sum", "As[3][2]", "threadIdx.x". It is "…" for a part of a formula that is too long.
    [[nodiscard]] std::string nameOf(std::uint32_t index) const;
    [[nodiscard]] std::string valueOf(std::uint32_t index) const;
    /// Whether an operator or a function has made the value, and it is not just a copy of another.
    [[nodiscard]] bool isComputed(std::uint32_t index) const;
    /// "sum + As[3][2] × Bs[2][5]". The operand `byValue` is given by its value and not by its
    /// name.
    [[nodiscard]] std::string formulaOf(std::uint32_t index, std::uint32_t byValue = noIndex) const;
    /// The values that the formula names, from left to right and each once.
    [[nodiscard]] std::vector<std::uint32_t> operandsOf(std::uint32_t index) const;
    /// The operand that the same variable or cell held before, as in `sum += x`, or noIndex.
    [[nodiscard]] std::uint32_t earlierValueOf(std::uint32_t index) const;
    /// "m 1, k 2" for the counters of the loops around it, or nothing.
    [[nodiscard]] std::string roundsOf(std::uint32_t index) const;
    /// "thread (2, 3)", with its block unless that is the block of the thread `seenFrom`.
    [[nodiscard]] std::string threadOf(std::uint32_t index,
                                       std::optional<std::uint64_t> seenFrom) const;

private:
    struct Walk {
        std::uint32_t root = 0;
        std::uint32_t byValue = noIndex;
        bool wantsText = true;
        std::size_t operations = 0;
        std::vector<std::uint32_t> operands{};
    };

    std::string start(Walk& walk) const;
    /// An operator that binds less tightly than `precedence` gets parentheses.
    std::string write(std::uint32_t index, int precedence, Walk& walk) const;
    std::string writeOperation(std::uint32_t index, int precedence, Walk& walk) const;

    const Trace& m_trace;
    const Launch& m_launch;
    const Explanation& m_explanation;
};

} // namespace strideview
