#include "core/runtime/replay/block_tracer.h"

#include "core/base/text.h"

namespace strideview::runtime {
namespace {

/// A block that is only shown is given up after this many lines that it has no room to list. An
/// endless loop thus still shows its first rounds.
constexpr std::size_t mostUnlistedLines = 100'000'000;

} // namespace

BlockTracer::BlockTracer(const TracedProgram& program, ReplayedLaunch& launch,
                         TracedSymbols& symbols, bool needsValues)
    : m_program(program),
      m_launch(launch),
      m_symbols(symbols),
      m_needsValues(needsValues),
      m_graph(program),
      m_variables(allocateShadow((launch.shape().blockThreads() * program.variableCount + 1) *
                                 sizeof(Held))),
      m_timeline(program, symbols.filesOfInstructions(),
                 static_cast<std::uint32_t>(launch.shape().blockThreads())) {}

void BlockTracer::blockBegins(std::uint64_t block) {
    m_block = block;
    m_timeline.beginBlock();
    m_threads.assign(m_launch.shape().blockThreads(), {});
    m_rounds.assign(1, {});
    m_unlistedLines = 0;
}

void BlockTracer::lanesMet(std::uint32_t firstThread, std::uint32_t lanes) {
    for (; lanes != 0; lanes &= lanes - 1) {
        Thread& lane = m_threads[firstThread + static_cast<std::uint32_t>(std::countr_zero(lanes))];
        lane.visible = lane.offered;
    }
}

const TrackedAllocation* BlockTracer::missedAt(Address address) const {
    for (const StrayAccess& stray : m_strays) {
        if (address - stray.address < stray.bytes) {
            return stray.allocation;
        }
    }
    return nullptr;
}

ValueId BlockTracer::offeredBy(std::uint32_t lane) const {
    const std::uint32_t other = thread() / warpLanes * warpLanes + lane % warpLanes;
    return other < m_threads.size() ? m_threads[other].visible : 0;
}

bool BlockTracer::keepsValues() {
    const bool full = m_graph.full() || m_rounds.size() >= 2 * ValueGraph::mostNodes;
    if (full && m_needsValues) {
        refuseReplay("this launch is too large to explain: its threads make more than " +
                     grouped(ValueGraph::mostNodes) +
                     " values on the way to that cell; try smaller sizes");
    }
    m_lacksValues = m_lacksValues || full || (!m_needsValues && m_timeline.cutShort());
    return !m_lacksValues;
}

BlockTracer::Held& BlockTracer::held(std::uint32_t variable) const {
    return reinterpret_cast<Held*>(
        m_variables.get())[thread() * m_program.variableCount + variable];
}

std::uint32_t BlockTracer::beginRound(std::uint32_t outer, std::uint32_t instruction,
                                      std::uint64_t round) {
    Round begun{m_timeline.enter(thread(), m_rounds[outer].position, instruction, round),
                m_rounds[outer].counted};
    const std::uint32_t counter = m_program.instructions[instruction].variable;
    if (!keepsValues() && begun.position == noIndex) {
        return 0;
    }
    if (counter != nothingTraced && !m_lacksValues) {
        begun.counted = m_graph.addRound({held(counter).bits, counter, begun.counted});
    }
    m_rounds.push_back(begun);
    return static_cast<std::uint32_t>(m_rounds.size() - 1);
}

void BlockTracer::reachLine(std::uint32_t round, std::uint32_t instruction) {
    Thread& state = m_threads[thread()];
    state.lineInstruction = instruction;
    state.round = {m_timeline.reachLine(thread(), m_rounds[round].position, instruction),
                   m_rounds[round].counted};
    if (state.round.position == noIndex && !m_needsValues &&
        ++m_unlistedLines > mostUnlistedLines) {
        m_launch.executor().giveUp();
    }
}

ValueId BlockTracer::make(ValueNode node, std::span<const ValueId> operands) {
    if (!keepsValues()) {
        return 0;
    }
    const Thread& state = m_threads[thread()];
    node.thread = m_launch.executor().gridThread();
    node.file = m_symbols.filesOfInstructions()[state.lineInstruction];
    node.line = m_program.instructions[state.lineInstruction].line;
    node.step = state.round.position;
    node.round = state.round.counted;
    return m_graph.add(node, operands);
}

void BlockTracer::addEvent(BlockEvent event, ValueId value) {
    event.thread = static_cast<std::uint16_t>(thread());
    m_timeline.add(event, value);
}

void BlockTracer::setVariable(std::uint32_t variable, std::uint64_t bits, ValueId value) {
    held(variable) = {bits, m_block + 1};
    addEvent({.bits = bits, .target = variable, .kind = BlockEventKind::Assignment}, value);
}

ValueId BlockTracer::assign(std::uint32_t instruction, std::uint32_t variable, std::uint64_t bits,
                            ValueId value) {
    const ValueId assigned =
        make({.bits = bits,
              .subject = variable,
              .instruction = instruction,
              .kind = ValueKind::Assignment,
              .type = static_cast<ElementType>(m_program.variables[variable].type)},
             std::span(&value, value != 0 ? 1 : 0));
    setVariable(variable, bits, assigned);
    return assigned;
}

std::vector<VariableValue> BlockTracer::variablesInScope() const {
    const TracedInstruction& line = m_program.instructions[m_threads[thread()].lineInstruction];
    std::vector<VariableValue> values;
    for (const std::uint32_t variable : m_symbols.symbols().variablesAt(line.scope, line.line)) {
        if (held(variable).blockNumber == m_block + 1) {
            values.push_back({variable, held(variable).bits});
        }
    }
    return values;
}

} // namespace strideview::runtime
