#include "core/replay/formula.h"

#include "core/replay/cells.h"

#include <algorithm>
#include <fmt/format.h>

namespace strideview {
namespace {

/// A formula has at most this many operators and calls. The rest of it becomes an operand.
constexpr std::size_t mostOperations = 14;
constexpr int tightest = 9;

/// As in C. It is 0 for a function or a conversion.
int precedenceOf(std::string_view label) {
    static constexpr std::array<std::array<std::string_view, 4>, 8> levels{{{"|"},
                                                                            {"^"},
                                                                            {"&"},
                                                                            {"==", "!="},
                                                                            {"<", "<=", ">", ">="},
                                                                            {"<<", ">>"},
                                                                            {"+", "−"},
                                                                            {"×", "/", "%"}}};
    const auto* level = std::ranges::find_if(levels, [label](const auto& labels) {
        return !label.empty() && std::ranges::count(labels, label) != 0;
    });
    return level != levels.end() ? static_cast<int>(level - levels.begin()) + 1 : 0;
}

} // namespace

std::string Formulas::nameOf(std::uint32_t index) const {
    const ValueNode& value = node(index);
    switch (value.kind) {
    case ValueKind::Constant:
        return valueOf(index);
    case ValueKind::Builtin:
        return m_explanation.labels[value.subject];
    case ValueKind::Operation:
        return "…";
    case ValueKind::Assignment:
        return m_explanation.symbols.variables[value.subject].name;
    case ValueKind::Store:
    case ValueKind::Found:
        break;
    }
    return cellName(m_trace, m_explanation.symbols.arrays[value.subject], value.offset);
}

std::string Formulas::valueOf(std::uint32_t index) const {
    const ValueNode& value = node(index);
    const KernelSymbols& symbols = m_explanation.symbols;
    if (value.kind == ValueKind::Assignment) {
        return variableText(m_trace, m_explanation.launchStep, symbols,
                            symbols.variables[value.subject], value.bits);
    }
    ElementType type = value.type;
    if (value.kind == ValueKind::Store || value.kind == ValueKind::Found) {
        // An instruction knows the size of an integer, but only the array knows its sign.
        const KernelArray& array = symbols.arrays[value.subject];
        const auto offset = static_cast<std::size_t>(value.offset);
        const ElementType declared = array.block != noBlock && offset < array.bytes
                                         ? cellAt(m_trace, array.block, offset).type
                                         : array.type;
        type =
            elementBytes(declared) == elementBytes(type) && kindOf(type) != 'f' ? declared : type;
    }
    return valueText(type, value.bits);
}

bool Formulas::isComputed(std::uint32_t index) const {
    const std::span<const std::uint32_t> operands = m_explanation.operandsOf(node(index));
    return !operands.empty() && (node(index).kind == ValueKind::Operation ||
                                 node(operands[0]).kind == ValueKind::Operation);
}

std::string Formulas::start(Walk& walk) const {
    const std::span<const std::uint32_t> operands = m_explanation.operandsOf(node(walk.root));
    if (operands.empty()) {
        return {};
    }
    return node(walk.root).kind == ValueKind::Operation ? writeOperation(walk.root, 0, walk)
                                                        : write(operands[0], 0, walk);
}

std::string Formulas::write(std::uint32_t index, int precedence, Walk& walk) const {
    const ValueNode& value = node(index);
    if (value.kind == ValueKind::Operation && value.operandCount != 0 &&
        walk.operations < mostOperations) {
        return writeOperation(index, precedence, walk);
    }
    if (value.kind != ValueKind::Constant && std::ranges::count(walk.operands, index) == 0) {
        walk.operands.push_back(index);
    }
    if (!walk.wantsText || index == walk.byValue) {
        return walk.wantsText ? valueOf(index) : "";
    }
    // Only a shuffle brings in a variable of another thread.
    const bool shuffled =
        value.kind == ValueKind::Assignment && value.thread != node(walk.root).thread;
    return shuffled
               ? fmt::format("{} of {}", nameOf(index), threadOf(index, node(walk.root).thread))
               : nameOf(index);
}

std::string Formulas::writeOperation(std::uint32_t index, int precedence, Walk& walk) const {
    ++walk.operations;
    const std::string& label = m_explanation.labels[node(index).subject];
    const std::span<const std::uint32_t> operands = m_explanation.operandsOf(node(index));
    const int own = precedenceOf(label);
    if (own != 0 && operands.size() == 2) {
        const std::string left = write(operands[0], own, walk);
        const std::string text =
            fmt::format("{} {} {}", left, label, write(operands[1], own + 1, walk));
        return own < precedence ? "(" + text + ")" : text;
    }
    if (operands.size() == 1 && (own != 0 || label.starts_with('('))) {
        return label + write(operands[0], tightest, walk);
    }
    std::vector<std::string> arguments;
    for (const std::uint32_t operand : operands) {
        arguments.push_back(write(operand, 0, walk));
    }
    constexpr std::size_t mostArguments = 4;
    if (arguments.size() > mostArguments) {
        arguments.resize(mostArguments);
        arguments.back() = "…";
    }
    return fmt::format("{}({})", label, fmt::join(arguments, ", "));
}

std::string Formulas::formulaOf(std::uint32_t index, std::uint32_t byValue) const {
    Walk walk{.root = index, .byValue = byValue};
    return start(walk);
}

std::vector<std::uint32_t> Formulas::operandsOf(std::uint32_t index) const {
    Walk walk{.root = index, .wantsText = false};
    start(walk);
    return std::move(walk.operands);
}

std::uint32_t Formulas::earlierValueOf(std::uint32_t index) const {
    const ValueNode& value = node(index);
    for (const std::uint32_t operand : operandsOf(index)) {
        const ValueNode& other = node(operand);
        const bool sameVariable = value.kind == ValueKind::Assignment && other.kind == value.kind &&
                                  other.thread == value.thread;
        const bool sameCell = value.kind == ValueKind::Store && other.offset == value.offset &&
                              (other.kind == ValueKind::Store || other.kind == ValueKind::Found);
        if ((sameVariable || sameCell) && other.subject == value.subject) {
            return operand;
        }
    }
    return noIndex;
}

std::string Formulas::roundsOf(std::uint32_t index) const {
    std::string text;
    for (std::uint32_t at = node(index).round; at != noIndex; at = m_explanation.rounds[at].outer) {
        const LoopRound& round = m_explanation.rounds[at];
        const KernelVariable& counter = m_explanation.symbols.variables[round.variable];
        text = fmt::format("{} {}{}{}", counter.name,
                           variableText(m_trace, m_explanation.launchStep, m_explanation.symbols,
                                        counter, round.bits),
                           text.empty() ? "" : ", ", text);
    }
    return text;
}

std::string Formulas::threadOf(std::uint32_t index, std::optional<std::uint64_t> seenFrom) const {
    const std::uint64_t thread = node(index).thread;
    const std::uint64_t threads = std::max<std::uint64_t>(m_launch.blockThreads(), 1);
    return seenFrom && *seenFrom / threads == thread / threads
               ? "thread " + indexText(m_launch.block, thread % threads)
               : gridThreadText(m_launch, thread);
}

} // namespace strideview
