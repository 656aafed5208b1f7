#pragma once

#include "core/runtime/replay/traced_memory.h"

namespace strideview::runtime {

/// Answers the one question that a replay's process has been started for.
class Replay {
public:
    /// It is null unless this process is a replay.
    static Replay* current;

    Replay(const TracedProgram& program, const channel::ReplayRequest& request);

    /// Returns the encoded answer, or ends the process with a message.
    std::string answer();

    [[nodiscard]] const TracedProgram& program() const { return m_program; }
    [[nodiscard]] ReplayedLaunch& launch() { return m_launch; }
    [[nodiscard]] BlockTracer& tracer() { return m_tracer; }
    [[nodiscard]] TracedMemory& memory() { return m_memory; }

private:
    /// Finds the blocks that have to be traced. The last is the one that is asked about. There are
    /// none if the launch has not written the cell.
    std::set<std::uint64_t> blocksToTrace();
    /// Runs up to the end of the last of these blocks. Returns whether that one has finished.
    bool runUpTo(const std::set<std::uint64_t>& traced);
    /// Makes the steps of the block that has just run, and returns the step of each position.
    std::vector<std::uint32_t> settleSteps(BlockReplay& replay);
    std::string describeBlock(std::uint64_t block, bool finished);
    std::string explain();

    const TracedProgram& m_program;
    channel::ReplayRequest m_request;
    ReplayedLaunch m_launch;
    TracedSymbols m_symbols{m_program, m_launch};
    BlockTracer m_tracer;
    TracedMemory m_memory{m_program, m_launch, m_symbols, m_tracer};
};

} // namespace strideview::runtime
