// An answer is a list of sections, each after its length as 64 bits. The first is MessagePack. The
// others are arrays of structures as they lie in memory, because they may have millions of entries.

#include "core/replay/block_replay.h"
#include "core/replay/explanation.h"
#include "core/trace/record_codec.h"

#include <algorithm>
#include <cstring>

namespace strideview {

static_assert(sizeof(BlockStep) == 24 && sizeof(BlockEvent) == 24 && sizeof(ValueNode) == 56 &&
                  sizeof(LoopRound) == 16,
              "saved traces hold these as they lie in memory");

static auto fields(KernelVariable& v) {
    return make_define_array(v.name, v.type, v.pointer, v.parameter, v.file, v.line, v.scope);
}
static auto fields(KernelArray& v) {
    return make_define_array(v.name, v.space, v.block, v.address, v.bytes, v.type, v.columns,
                             v.axes, v.members);
}
static auto fields(KernelSymbols& v) {
    return make_define_array(v.files, v.scopeParents, v.variables, v.arrays);
}
static auto fields(BlockReplay& v) {
    return make_define_array(v.launchStep, v.block, v.threads, v.symbols, v.ending, v.failedThread,
                             v.failedStep);
}
static auto fields(VariableValue& v) {
    return make_define_array(v.variable, v.bits);
}
static auto fields(SourceRange& v) {
    return make_define_array(v.array, v.offset, v.bytes);
}
static auto fields(Explanation& v) {
    return make_define_array(v.launchStep, v.symbols, v.labels, v.variables, v.sources);
}

namespace {

template <class... Sections>
std::string joinSections(const Sections&... sections) {
    std::string bytes;
    bytes.reserve(((sizeof(std::uint64_t) + std::span(sections).size_bytes()) + ...));
    for (const std::span<const std::byte> section : {std::as_bytes(std::span(sections))...}) {
        const std::uint64_t length = section.size();
        bytes.append(reinterpret_cast<const char*>(&length), sizeof length);
        bytes.append(reinterpret_cast<const char*>(section.data()), section.size());
    }
    return bytes;
}

void requireSound(bool holds) {
    if (!holds) {
        throw Error("a replay's answer is damaged");
    }
}

std::span<const std::byte> takeSection(std::span<const std::byte>& bytes) {
    std::uint64_t length = 0;
    requireSound(bytes.size() >= sizeof length);
    std::memcpy(&length, bytes.data(), sizeof length);
    requireSound(length <= bytes.size() - sizeof length);
    return std::exchange(bytes, bytes.subspan(sizeof length + length))
        .subspan(sizeof length, length);
}

template <class Entry>
void takeEntries(std::span<const std::byte>& bytes, std::vector<Entry>& entries) {
    const std::span<const std::byte> section = takeSection(bytes);
    requireSound(section.size() % sizeof(Entry) == 0);
    entries.resize(section.size() / sizeof(Entry));
    std::ranges::copy(section, reinterpret_cast<std::byte*>(entries.data()));
}

bool isSound(const BlockEvent& event, const BlockReplay& replay) {
    const bool assigns = event.kind == BlockEventKind::Assignment;
    return event.kind <= BlockEventKind::Assignment && event.thread < replay.threads &&
           event.bytes <= 8 &&
           event.target <
               (assigns ? replay.symbols.variables.size() : replay.symbols.arrays.size());
}

bool isSound(const ValueNode& node, const Explanation& explanation) {
    const KernelSymbols& symbols = explanation.symbols;
    const std::size_t subjects = node.kind == ValueKind::Constant     ? tooLarge
                                 : node.kind <= ValueKind::Operation  ? explanation.labels.size()
                                 : node.kind == ValueKind::Assignment ? symbols.variables.size()
                                                                      : symbols.arrays.size();
    return node.kind <= ValueKind::Found && node.type <= ElementType::Float64 &&
           node.subject < subjects &&
           (node.round == noIndex || node.round < explanation.rounds.size()) &&
           std::size_t{node.firstOperand} + node.operandCount <= explanation.operands.size();
}

} // namespace

std::string encode(const BlockReplay& replay) {
    return joinSections(encodeRecord(replay), replay.steps, replay.events, replay.activeLanes);
}

BlockReplay decodeBlockReplay(std::span<const std::byte> bytes) {
    auto replay = decodeRecord<BlockReplay>(takeSection(bytes));
    takeEntries(bytes, replay.steps);
    takeEntries(bytes, replay.events);
    takeEntries(bytes, replay.activeLanes);
    replay.symbols.check();
    const std::size_t warps = divideRoundingUp(replay.threads, 32);
    requireSound(replay.threads - 1 < 1024 && replay.ending <= BlockEnding::CutShort &&
                 replay.failedThread < replay.threads && replay.failedStep < replay.steps.size() &&
                 replay.steps.front().firstEvent == 0 &&
                 replay.steps.back().firstEvent <= replay.events.size() &&
                 std::ranges::is_sorted(replay.steps, {}, &BlockStep::firstEvent));
    requireSound(std::ranges::all_of(replay.steps, [&](const BlockStep& step) {
        return step.firstMask + warps <= replay.activeLanes.size();
    }));
    requireSound(std::ranges::all_of(
        replay.events, [&](const BlockEvent& event) { return isSound(event, replay); }));
    return replay;
}

std::string encode(const Explanation& explanation) {
    return joinSections(encodeRecord(explanation), explanation.nodes, explanation.operands,
                        explanation.rounds);
}

Explanation decodeExplanation(std::span<const std::byte> bytes) {
    auto explanation = decodeRecord<Explanation>(takeSection(bytes));
    takeEntries(bytes, explanation.nodes);
    takeEntries(bytes, explanation.operands);
    takeEntries(bytes, explanation.rounds);
    const KernelSymbols& symbols = explanation.symbols;
    symbols.check();
    for (const ValueNode& node : explanation.nodes) {
        requireSound(isSound(node, explanation));
    }
    for (const std::uint32_t operand : explanation.operands) {
        requireSound(operand < explanation.nodes.size());
    }
    for (std::size_t index = 0; index < explanation.rounds.size(); ++index) {
        const LoopRound& round = explanation.rounds[index];
        requireSound(round.variable < symbols.variables.size() &&
                     (round.outer == noIndex || round.outer < index));
    }
    for (const VariableValue& value : explanation.variables) {
        requireSound(value.variable < symbols.variables.size());
    }
    for (const SourceRange& source : explanation.sources) {
        requireSound(source.array < symbols.arrays.size() && source.bytes > 0 &&
                     saturatingAdd(source.offset, source.bytes) <=
                         symbols.arrays[source.array].bytes);
    }
    return explanation;
}

} // namespace strideview
