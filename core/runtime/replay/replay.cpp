#include "core/runtime/replay/replay.h"

#include "core/replay/cells.h"
#include "core/runtime/replay/block_dependencies.h"
#include "core/runtime/replay/explanation_builder.h"

namespace strideview::runtime {

using channel::ReplayTask;

Replay* Replay::current = nullptr;

Replay::Replay(const TracedProgram& program, const channel::ReplayRequest& request)
    : m_program(program),
      m_request(request),
      m_launch(program, request.step),
      m_tracer(program, m_launch, m_symbols, request.task != ReplayTask::Block) {
    current = this;
    m_memory.watch(request.address);
}

std::set<std::uint64_t> Replay::blocksToTrace() {
    std::optional<std::uint64_t> last = m_request.block;
    if (last &&
        (m_request.independentBlocks || m_request.task == ReplayTask::Block || *last == 0)) {
        return {*last};
    }
    BlockDependencies dependencies;
    const std::uint64_t end = last ? *last + 1 : m_launch.shape().gridBlocks();
    for (std::uint64_t block = 0; block < end && m_launch.runBlock(block, false, &dependencies);) {
        ++block;
    }
    m_launch.restart();
    last = last ? last : dependencies.lastWriter(m_request.address);
    return last ? dependencies.neededBy(*last) : std::set<std::uint64_t>();
}

std::vector<std::uint32_t> Replay::settleSteps(BlockReplay& replay) {
    std::vector<std::uint32_t> stepOfPosition = m_tracer.timeline().makeSteps(replay);
    m_tracer.graph().settleSteps(stepOfPosition);
    return stepOfPosition;
}

bool Replay::runUpTo(const std::set<std::uint64_t>& traced) {
    const std::uint64_t last = *traced.rbegin();
    for (std::uint64_t block = m_request.independentBlocks ? last : 0; block < last; ++block) {
        const bool followed = traced.contains(block);
        if (!m_launch.runBlock(block, followed, followed ? &m_tracer : nullptr)) {
            refuseReplay("this block never ran, because a thread of block " +
                         indexText(m_launch.shape().grid, block) + " had ended the kernel");
        }
        if (followed) {
            BlockReplay unneeded;
            settleSteps(unneeded);
            m_memory.endBlock();
        }
    }
    return m_launch.runBlock(last, true, &m_tracer);
}

std::string Replay::describeBlock(std::uint64_t block, bool finished) {
    BlockReplay replay{.launchStep = m_request.step,
                       .block = block,
                       .threads = static_cast<std::uint32_t>(m_launch.shape().blockThreads()),
                       .symbols = m_symbols.symbols()};
    const BlockTimeline& timeline = m_tracer.timeline();
    const std::vector<std::uint32_t> stepOfPosition = timeline.makeSteps(replay);
    if (replay.steps.empty()) {
        refuseReplay("this kernel has no line in the program's own files");
    }
    const std::vector<ValueId> values = timeline.sortEvents(stepOfPosition, replay);
    if (timeline.cutShort()) {
        replay.ending = BlockEnding::CutShort;
    } else if (!finished) {
        replay.ending = BlockEnding::Failed;
        replay.failedThread = m_tracer.thread();
        const std::uint32_t line = timeline.lastLineOf(replay.failedThread);
        replay.failedStep = line != noIndex ? stepOfPosition[line] : 0;
    } else if (!m_tracer.lacksValues()) {
        m_tracer.graph().spreadMarks();
        for (std::size_t event = 0; event < values.size(); ++event) {
            replay.events[event].unused = replay.events[event].kind != BlockEventKind::Assignment &&
                                          !m_tracer.graph().isEffective(values[event]);
        }
    }
    return encode(replay);
}

std::string Replay::explain() {
    BlockReplay replay;
    const std::vector<std::uint32_t> stepOfPosition = settleSteps(replay);
    Explanation explanation{m_request.step, m_symbols.symbols()};
    ValueId root = 0;
    if (m_request.task == ReplayTask::ExplainEvent) {
        const std::vector<ValueId> values = m_tracer.timeline().sortEvents(stepOfPosition, replay);
        root = m_request.event < values.size() ? values[m_request.event] : 0;
    } else {
        // Of a cell that was written in parts, the part that was written last stands for it.
        for (std::size_t byte = 0; byte < m_request.bytes; ++byte) {
            root = std::max(root, m_memory.valueAt(m_request.address + byte));
        }
        explanation.variables = m_memory.variablesAtWatchedStore();
    }
    if (root != 0) {
        explainValue(m_program, m_tracer.graph(), root, explanation);
    }
    return encode(explanation);
}

std::string Replay::answer() {
    const std::set<std::uint64_t> traced = blocksToTrace();
    if (traced.empty()) {
        return encode(Explanation{m_request.step});
    }
    const bool finished = runUpTo(traced);
    return m_request.task == ReplayTask::Block ? describeBlock(*traced.rbegin(), finished)
                                               : explain();
}

} // namespace strideview::runtime
