#pragma once

#include "core/runtime/replay/block_timeline.h"
#include "core/runtime/replay/traced_symbols.h"
#include "core/runtime/replay/value_graph.h"

namespace strideview::runtime {

/// Follows the threads of a traced block: where each is, what its variables hold, and which values
/// it makes. TracedMemory adds loads and stores to that.
class BlockTracer final : public Observer {
public:
    /// If `needsValues` is false, a block that makes too many values goes on without them.
    BlockTracer(const TracedProgram& program, ReplayedLaunch& launch, TracedSymbols& symbols,
                bool needsValues);

    [[nodiscard]] ValueGraph& graph() { return m_graph; }
    [[nodiscard]] const BlockTimeline& timeline() const { return m_timeline; }
    /// Whether values have had to be left out, so that the graph is of no use.
    [[nodiscard]] bool lacksValues() const { return m_lacksValues; }
    [[nodiscard]] std::uint32_t thread() const { return m_launch.executor().races.thread(); }

    // The remaining functions are for the running thread.

    /// It starts a loop's round or a call. Returns a handle for that, as `outer` is one. The handle
    /// outside all loops of the kernel is 0.
    std::uint32_t beginRound(std::uint32_t outer, std::uint32_t instruction, std::uint64_t round);
    void reachLine(std::uint32_t round, std::uint32_t instruction);

    /// Adds a value, and fills in who has made it and where.
    ValueId make(ValueNode node, std::span<const ValueId> operands);
    ValueId assign(std::uint32_t instruction, std::uint32_t variable, std::uint64_t bits,
                   ValueId value);
    /// The variable has this value, which is no new one.
    void setVariable(std::uint32_t variable, std::uint64_t bits, ValueId value);
    void addEvent(BlockEvent event, ValueId value);
    /// The variables that are in scope and have a value.
    [[nodiscard]] std::vector<VariableValue> variablesInScope() const;

    /// If its last access has missed an allocation and gone to this address, that allocation.
    [[nodiscard]] const TrackedAllocation* missedAt(Address address) const;
    void endAccess() { m_strays.clear(); }

    /// It brings a value to a shuffle or a vote.
    void offer(ValueId value) { m_threads[thread()].offered = value; }
    /// The value that a lane of its warp has brought to its last one.
    [[nodiscard]] ValueId offeredBy(std::uint32_t lane) const;

    [[nodiscard]] bool followsBlocksFrom(std::uint64_t /*block*/) const override { return true; }
    [[nodiscard]] Detail detail() const override { return Detail::Nothing; }
    void blockBegins(std::uint64_t block) override;
    void strayed(const KernelAccess& access, TrackedAllocation* allocation) override {
        m_strays.push_back({access.address, access.bytes, allocation});
    }
    void lanesMet(std::uint32_t firstThread, std::uint32_t lanes) override;

private:
    struct Round {
        std::uint32_t position = BlockTimeline::kernelPosition;
        /// The innermost of ValueGraph's rounds, which only loops with a counter have.
        std::uint32_t counted = noIndex;
    };
    struct Thread {
        std::uint32_t lineInstruction = 0;
        Round round{};
        ValueId offered = 0;
        ValueId visible = 0;
    };
    struct StrayAccess {
        Address address;
        std::size_t bytes;
        const TrackedAllocation* allocation;
    };
    struct Held {
        std::uint64_t bits;
        /// The number of the block in which it was assigned, plus one.
        std::uint64_t blockNumber;
    };

    [[nodiscard]] Held& held(std::uint32_t variable) const;
    bool keepsValues();

    const TracedProgram& m_program;
    ReplayedLaunch& m_launch;
    TracedSymbols& m_symbols;
    bool m_needsValues;
    bool m_lacksValues = false;
    ValueGraph m_graph;
    /// One Held for each variable of each thread.
    HostBytes m_variables;

    std::uint64_t m_block = 0;
    BlockTimeline m_timeline;
    std::vector<Thread> m_threads;
    std::vector<Round> m_rounds;
    std::vector<StrayAccess> m_strays;
    /// How many lines have been reached since the first thread was cut short.
    std::size_t m_unlistedLines = 0;
};

} // namespace strideview::runtime
